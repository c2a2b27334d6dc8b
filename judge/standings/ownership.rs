//! Whose each submission is: first by the roster, and then by the organiser's decisions.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, bail};

use super::decisions::{Decision, as_cell};
use super::intake::{Class, Submission};
use super::likeness;
use super::roster::columns::Platform;
use super::roster::matching::{Directory, Match};
use super::roster::{Roster, names};
use crate::text;

/// Whose a submission is. People are given by their indexes on the roster.
#[derive(Clone, PartialEq)]
pub enum Owner {
    /// No owner is looked for, as when there is no roster.
    NotLookedUp,
    /// One person, or the members of a team.
    People(Vec<usize>),
    /// The name fits these people, but does not show whose the work is.
    Ambiguous(Vec<usize>),
    /// The name fits nobody, although it is like these people's.
    Unknown(Vec<usize>),
}

impl Owner {
    fn people(&self) -> &[usize] {
        match self {
            Self::NotLookedUp => &[],
            Self::People(people) | Self::Ambiguous(people) | Self::Unknown(people) => people,
        }
    }

    fn is_in_doubt(&self) -> bool {
        matches!(self, Self::Ambiguous(_) | Self::Unknown(_))
    }

    pub fn includes(&self, person: usize) -> bool {
        matches!(self, Self::People(people) if people.contains(&person))
    }
}

/// A submission or a stray file, with its owner.
pub struct Work<'a> {
    pub submission: &'a Submission,
    pub owner: Owner,
    /// Notes for the organiser, which go in the row of whoever turns out to be the owner.
    pub notes: Vec<String>,
    /// Whether a decision has named its owner.
    pub is_decided: bool,
    /// Whether it is a loose file that is no program, and that no decision is about.
    is_stray: bool,
}

/// What the Submission of a decision names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// An index into [`Ownership::works`].
    Work(usize),
    Person(usize),
}

pub struct Ownership<'a, 'r> {
    /// The class's submissions in their order, and then its stray files.
    pub works: Vec<Work<'a>>,
    /// The people whom `--exclude` leaves out.
    pub excluded: HashSet<usize>,
    roster: Option<(&'r Roster, Directory<'r>)>,
    /// What each name in the Submission column refers to, with [`as_cell`] applied to the names. It
    /// is filled before any decision is applied, so that one decision cannot change another's meaning.
    subjects: HashMap<String, Subject>,
    /// For each person, the indexes of the works that were theirs before any decision.
    matched: Vec<Vec<usize>>,
}

impl<'a, 'r> Ownership<'a, 'r> {
    pub fn new(class: &'a Class, roster: Option<&'r Roster>) -> Self {
        let directory = roster.map(|roster| Directory::new(roster, &class.submissions));
        let work = |submission: &'a Submission| Work {
            submission,
            owner: directory
                .as_ref()
                .map_or(Owner::NotLookedUp, |directory| owner_of(submission, directory)),
            notes: submission.notes.clone(),
            is_decided: false,
            is_stray: false,
        };
        let mut works: Vec<Work> = class.submissions.iter().map(work).collect();
        let mut taken: HashSet<&str> = class
            .submissions
            .iter()
            .flat_map(|submission| [&*submission.name, &*submission.own_name])
            .collect();
        for stray in &class.strays {
            let mut stray_work = Work { is_stray: true, ..work(stray) };
            // A file such as `anna.pdf` beside `anna.py` needs no owner of its own.
            if !taken.insert(&stray.name) {
                stray_work.owner = Owner::NotLookedUp;
            }
            works.push(stray_work);
        }

        let mut excluded = HashSet::new();
        if let Some(directory) = &directory {
            for (name, id) in &class.left_out {
                if let Match::Certain(people) | Match::Ambiguous(people) =
                    directory.find(name, id.as_deref())
                {
                    excluded.extend(people);
                }
            }
        }
        let mut ownership = Self {
            works,
            excluded,
            roster: roster.zip(directory),
            subjects: HashMap::new(),
            matched: Vec::new(),
        };
        ownership.doubt_namesakes();
        ownership.matched = ownership.works_by_person();
        ownership.name_subjects();
        ownership
    }

    /// Adds the notes on copied work, once the owners are known. A note names the other work by its
    /// owner's row, unless it is a team's or its owner has several.
    pub fn note_likenesses(&mut self, class: &Class) {
        let mut names = Vec::from_iter(self.works.iter().map(|work| work.submission.name.clone()));
        if let Some((roster, _)) = &self.roster {
            for (person, works) in self.works_by_person().into_iter().enumerate() {
                let [work] = works[..] else { continue };
                if self.works[work].owner.people() == [person] {
                    names[work] = self.row_name(roster, person);
                }
            }
        }
        for (work, notes) in self.works.iter_mut().zip(likeness::notes(class, &names)) {
            work.notes.extend(notes);
        }
    }

    /// For each person on the roster, the indexes of their works.
    pub fn works_by_person(&self) -> Vec<Vec<usize>> {
        let count = self.roster.as_ref().map_or(0, |(roster, _)| roster.people.len());
        let mut works = vec![Vec::new(); count];
        for (index, work) in self.works.iter().enumerate() {
            if let Owner::People(people) = &work.owner {
                people.iter().for_each(|&person| works[person].push(index));
            }
        }
        works
    }

    /// Submissions with different ids come from different people, even if one name fits them all.
    fn doubt_namesakes(&mut self) {
        for works in self.works_by_person() {
            let ids: HashSet<&String> = works
                .iter()
                .filter_map(|&index| self.works[index].submission.id.as_ref())
                .collect();
            if ids.len() > 1 {
                for index in works {
                    let owner = &mut self.works[index].owner;
                    *owner = Owner::Ambiguous(owner.people().to_vec());
                }
            }
        }
    }

    /// Fills `subjects`. If a name could mean several things, it means the one that the standings
    /// show under it: first a work whose owner is in doubt, then a person, and then any other work.
    fn name_subjects(&mut self) {
        let works = self.works.iter().enumerate();
        let named =
            |(index, work): (usize, &Work)| (work.submission.name.clone(), Subject::Work(index));
        let mut all: Vec<(String, Subject)> =
            works.clone().filter(|(_, work)| work.owner.is_in_doubt()).map(named).collect();
        if let Some((roster, _)) = &self.roster {
            for (index, person) in roster.people.iter().enumerate() {
                all.push((person.label.clone(), Subject::Person(index)));
                all.push((long_label(roster, index), Subject::Person(index)));
            }
        }
        all.extend(works.map(named));
        for (name, subject) in all {
            self.subjects.entry(as_cell(&name)).or_insert(subject);
        }
    }

    /// The name of a person's row. It is their label, unless someone else's work has that name.
    pub fn row_name(&self, roster: &Roster, person: usize) -> String {
        let label = &roster.people[person].label;
        match self.subjects.get(&as_cell(label)) {
            Some(&Subject::Work(work)) if !self.works[work].owner.includes(person) => {
                long_label(roster, person)
            }
            _ => label.clone(),
        }
    }

    /// What a decision is about. Case, punctuation, accents and word order do not count here
    /// either, as long as only one name fits.
    pub fn subject_of(&self, decision: &Decision) -> Option<Subject> {
        if let Some(&subject) = self.subjects.get(&as_cell(&decision.submission)) {
            return Some(subject);
        }
        let key = names::sorted_key(&decision.submission);
        let fitting: Vec<Subject> = self
            .subjects
            .iter()
            .filter(|(name, _)| !key.is_empty() && names::sorted_key(name) == key)
            .map(|(_, &subject)| subject)
            .collect();
        // A name that fits both a person and that person's own works means the person.
        let covers = |subject: Subject, other: Subject| match (subject, other) {
            (Subject::Person(person), Subject::Work(work)) => self.matched[person].contains(&work),
            _ => subject == other,
        };
        fitting.iter().copied().find(|&subject| fitting.iter().all(|&other| covers(subject, other)))
    }

    /// The person whom a decision names, if it names one.
    pub fn person_of(&self, decision: &Decision) -> anyhow::Result<Option<usize>> {
        let Some(name) = &decision.person else { return Ok(None) };
        let place = &decision.place;
        let (roster, directory) = self
            .roster
            .as_ref()
            .with_context(|| format!("{place}: a Person needs a list of people: add --roster"))?;
        let file = &roster.sheet.file;
        let quoted = text::quote(name);
        match (directory.find_person(name), self.subjects.get(&as_cell(name))) {
            (Match::Certain(people), _) => Ok(Some(people[0])),
            (_, Some(&Subject::Person(person))) => Ok(Some(person)),
            (Match::Ambiguous(people), _) => {
                bail!(
                    "{place}: {quoted} fits several people in {file}: write {}",
                    roster.list_with_or(&people)
                )
            }
            (Match::Nobody, _) => {
                let advice = match &directory.suggest(name)[..] {
                    [] => "write one person's name as it is there".to_owned(),
                    people => format!("did you mean {}?", roster.list_with_or(people)),
                };
                bail!(
                    "{place}: nobody in {file} is called {quoted}: {advice}\n\
                     For a team, copy the line once for each member"
                )
            }
        }
    }

    /// Applies the Person of a decision, which replaces whatever the roster gave. Returns false if
    /// this run has nothing that could be given to them.
    pub fn decide(&mut self, subject: Subject, person: Option<usize>) -> bool {
        let works = match subject {
            Subject::Work(work) => vec![work],
            Subject::Person(listed) => self.matched[listed].clone(),
        };
        for &index in &works {
            let work = &mut self.works[index];
            if subject == Subject::Work(index) || person.is_some() {
                work.is_stray = false;
            }
            let Some(person) = person else { continue };
            let mut people =
                if work.is_decided { work.owner.people().to_vec() } else { Vec::new() };
            if !people.contains(&person) {
                people.push(person);
            }
            work.owner = Owner::People(people);
            work.is_decided = true;
        }
        let names_another_owner = person.is_some_and(|person| subject != Subject::Person(person));
        !works.is_empty() || !names_another_owner
    }

    /// Each submission and person that only a decision connects.
    pub fn assigned(&self) -> Vec<(&'a Submission, usize)> {
        let mut assigned = Vec::new();
        for (person, works) in self.works_by_person().into_iter().enumerate() {
            let by_decision = works.into_iter().filter(|work| !self.matched[person].contains(work));
            assigned.extend(by_decision.map(|work| (self.works[work].submission, person)));
        }
        assigned
    }

    /// For each work, whether it gets a row. A stray file does only if it may be all that someone
    /// handed in, since they would otherwise be called absent.
    pub fn which_get_a_row(&self) -> Vec<bool> {
        let works_by_person = self.works_by_person();
        let has_nothing_else =
            |&person: &usize| works_by_person[person].iter().all(|&work| self.works[work].is_stray);
        let counts =
            |work: &Work| !work.is_stray || work.owner.people().iter().any(has_nothing_else);
        self.works.iter().map(counts).collect()
    }

    /// Whether the work is a group's whose other members are unknown. Canvas files it under the
    /// group's name and the id of one member, and does not say who the others are.
    pub fn lacks_members(&self, work: &Work) -> bool {
        let Some((roster, directory)) = &self.roster else { return false };
        let is_named_otherwise =
            |&person: &usize| !directory.is_name_of(person, &work.submission.own_name);
        roster.columns.platform == Platform::Canvas
            && !work.is_decided
            && work.owner.people().iter().any(is_named_otherwise)
    }
}

fn owner_of(submission: &Submission, directory: &Directory) -> Owner {
    match directory.find(&submission.own_name, submission.id.as_deref()) {
        Match::Certain(people) => Owner::People(people),
        Match::Ambiguous(people) => Owner::Ambiguous(people),
        Match::Nobody => Owner::Unknown(directory.suggest(&submission.own_name)),
    }
}

/// A label that tells a person apart from a submission that has their name but may not be theirs.
fn long_label(roster: &Roster, person: usize) -> String {
    let person = &roster.people[person];
    format!("{} ({})", person.label, person.id.as_deref().unwrap_or("on the roster"))
}
