//! The rows of the standings before any game: one for each person on the roster, and one for each
//! submission that is not known to be any of theirs.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, bail, ensure};

use super::decisions::Decision;
use super::intake::{Class, Submission};
use super::mark::Mark;
use super::ownership::{Owner, Ownership, Subject, Work};
use super::roster::Roster;
use crate::language::Solution;
use crate::text;

/// How many places a message lists.
const MAX_NAMED: usize = 10;

/// One row of the standings, before any game. Its names and sentences are escaped.
#[derive(Default)]
pub struct Contestant<'a> {
    /// The name to show, unique within the standings.
    pub name: String,
    pub id: Option<String>,
    /// Their index on the roster.
    pub person: Option<usize>,
    /// The members of a team all have the same submission here.
    pub submissions: Vec<&'a Submission>,
    pub doubt: Option<Doubt>,
    pub decided_program: Option<Decided<(&'a Submission, Solution)>>,
    pub decided_mark: Option<Decided<Mark>>,
    pub notes: Vec<String>,
}

/// What is not known about whose work a row has.
pub enum Doubt {
    /// The submission belongs to nobody yet.
    Owner { reason: String, question: String },
    /// The person has no submission for certain, but the one of this name may be theirs.
    MayOwn(String),
    /// The group of this name may have members who seem to be absent.
    Members(String),
}

/// An answer from the decisions file.
pub struct Decided<T> {
    pub value: T,
    /// The file and the line that it comes from, as in `decisions.csv:3`.
    pub place: String,
}

#[derive(Default)]
pub struct Contestants<'a> {
    pub rows: Vec<Contestant<'a>>,
    /// A sentence for each file that got no row.
    pub skipped: Vec<String>,
    /// Each submission and person that only a decision connects.
    pub assigned: Vec<(&'a Submission, usize)>,
    /// The places of the decisions that are about submissions of other runs.
    unused_decisions: Vec<String>,
    /// For each submission and each person, the indexes of the rows that they appear in.
    rows_of: HashMap<Subject, Vec<usize>>,
    names: HashSet<String>,
}

impl<'a> Contestants<'a> {
    pub fn new(
        class: &'a Class,
        roster: Option<&Roster>,
        decisions: &[Decision],
    ) -> anyhow::Result<Self> {
        let mut contestants = Self::default();
        let mut ownership = Ownership::new(class, roster);
        let mut understood = Vec::new();
        for decision in decisions {
            let person = ownership.person_of(decision)?;
            match ownership.subject_of(decision) {
                Some(subject) if ownership.decide(subject, person) => {
                    understood.push((decision, subject, person));
                }
                _ => contestants.record_unused(decision, class)?,
            }
        }
        ownership.note_likenesses(class);
        contestants.assigned = ownership.assigned();
        contestants.add_rows(roster, &ownership);
        for (decision, subject, person) in understood {
            contestants.apply(decision, subject, person, class, &ownership)?;
        }
        // A group's unknown members matter only if someone would otherwise be called absent.
        let is_anyone_absent = contestants.rows.iter().any(Contestant::is_absent);
        for row in &mut contestants.rows {
            row.doubt.take_if(|doubt| matches!(doubt, Doubt::Members(_)) && !is_anyone_absent);
        }
        Ok(contestants)
    }

    /// Gives the Program and the Mark of a decision to its Person, or else to all whom it is about.
    fn apply(
        &mut self,
        decision: &Decision,
        subject: Subject,
        person: Option<usize>,
        class: &Class,
        ownership: &Ownership<'a, '_>,
    ) -> anyhow::Result<()> {
        let target = person.map_or(subject, Subject::Person);
        let Some(rows) = self.rows_of.get(&target).cloned() else {
            // Only someone whom --exclude leaves out has no row.
            self.unused_decisions.push(decision.place.clone());
            return Ok(());
        };
        let has_work = rows.iter().any(|&row| !self.rows[row].submissions.is_empty());
        if decision.program.is_some() && !has_work {
            return self.record_unused(decision, class);
        }
        let named_submission = match subject {
            Subject::Work(work) => Some(ownership.works[work].submission),
            Subject::Person(_) => None,
        };
        for row in rows {
            self.rows[row].apply(decision, named_submission).context(decision.place.clone())?;
        }
        Ok(())
    }

    /// Records a decision about a submission that is not in this run. That is an error, unless
    /// `--exclude` leaves the submission out, or an earlier run asked about it.
    fn record_unused(&mut self, decision: &Decision, class: &Class) -> anyhow::Result<()> {
        let is_left_out = class.left_out.iter().any(|(name, _)| *name == decision.submission);
        ensure!(
            decision.was_asked || is_left_out,
            "{}: there is no submission called {}: write the name that the standings show",
            decision.place,
            text::quote(&decision.submission)
        );
        self.unused_decisions.push(decision.place.clone());
        Ok(())
    }

    fn add_rows(&mut self, roster: Option<&Roster>, ownership: &Ownership<'a, '_>) {
        let gets_a_row = ownership.which_get_a_row();
        let mut may_own = HashMap::new();
        for (index, work) in ownership.works.iter().enumerate() {
            if !gets_a_row[index] {
                self.skipped.extend(work.submission.obstacle.as_ref().map(ToString::to_string));
                continue;
            }
            if let Owner::Ambiguous(people) = &work.owner {
                may_own.extend(people.iter().map(|&person| (person, &work.submission.name)));
            }
            if !matches!(work.owner, Owner::People(_)) {
                self.push(Contestant::for_work(work, roster), [Subject::Work(index)]);
            }
        }

        let Some(roster) = roster else { return };
        for (person, mut indexes) in ownership.works_by_person().into_iter().enumerate() {
            indexes.retain(|&index| gets_a_row[index]);
            if indexes.is_empty() && ownership.excluded.contains(&person) {
                continue;
            }
            let works: Vec<&Work> = indexes.iter().map(|&index| &ownership.works[index]).collect();
            let mut row = Contestant::for_person(person, &works, roster, ownership);
            if works.is_empty() {
                row.doubt = may_own.get(&person).map(|&name| Doubt::MayOwn(name.clone()));
            }
            self.push(row, indexes.into_iter().map(Subject::Work).chain([Subject::Person(person)]));
        }
    }

    fn push(&mut self, mut row: Contestant<'a>, subjects: impl IntoIterator<Item = Subject>) {
        // A name with a detail in brackets may by chance be another row's whole name.
        while !self.names.insert(row.name.clone()) {
            row.name += " (again)";
        }
        for subject in subjects {
            self.rows_of.entry(subject).or_default().push(self.rows.len());
        }
        self.rows.push(row);
    }

    pub fn unused_decisions_warning(&self) -> Option<String> {
        let lines = &self.unused_decisions;
        (!lines.is_empty()).then(|| {
            let first = text::list_of(&lines[..lines.len().min(MAX_NAMED)], lines.len());
            format!("this run has no submission for the decision in {first}")
        })
    }

    /// The names of the submissions that may be the work of someone who seems to be absent.
    pub fn unowned(&self) -> Vec<String> {
        let names = self.rows.iter().filter_map(|row| match &row.doubt {
            Some(Doubt::Owner { .. }) => Some(row.name.clone()),
            Some(Doubt::Members(group)) => Some(group.clone()),
            Some(Doubt::MayOwn(_)) | None => None,
        });
        names.collect()
    }
}

impl<'a> Contestant<'a> {
    /// The row of a submission that is not known to belong to anyone on a roster.
    fn for_work(work: &Work<'a>, roster: Option<&Roster>) -> Self {
        Self {
            name: work.submission.name.clone(),
            id: work.submission.id.clone(),
            submissions: vec![work.submission],
            doubt: roster.and_then(|roster| doubt_about(work, roster)),
            notes: work.notes.clone(),
            ..Self::default()
        }
    }

    fn for_person(
        person: usize,
        works: &[&Work<'a>],
        roster: &Roster,
        ownership: &Ownership,
    ) -> Self {
        let listed_id = roster.people[person].id.clone();
        let id = if roster.columns.platform.has_ids_in_downloads() {
            listed_id
        } else {
            // The id of a team's submission is not that of each member.
            let mut own = works.iter().filter(|work| work.owner == Owner::People(vec![person]));
            own.find_map(|work| work.submission.id.clone()).or(listed_id)
        };
        let group = works.iter().find(|work| ownership.lacks_members(work));
        let notes =
            works.iter().flat_map(|work| origin_note(work).into_iter().chain(work.notes.clone()));
        Self {
            name: ownership.row_name(roster, person),
            id,
            person: Some(person),
            submissions: works.iter().map(|work| work.submission).collect(),
            doubt: group.map(|group| Doubt::Members(group.submission.name.clone())),
            notes: notes.collect(),
            ..Self::default()
        }
    }

    pub fn is_absent(&self) -> bool {
        self.submissions.is_empty() && self.doubt.is_none() && self.decided_mark.is_none()
    }

    /// Takes the Program and the Mark of a decision. If the decision names one submission, the
    /// Program is looked for only there.
    fn apply(
        &mut self,
        decision: &Decision,
        named_submission: Option<&'a Submission>,
    ) -> anyhow::Result<()> {
        let place = decision.place.clone();
        let name = text::quote(&self.name);
        if let Some(value) = decision.mark {
            if let Some(other) = self.decided_mark.as_ref().filter(|other| other.value != value) {
                bail!("{name} has another Mark in {}: keep one of them", other.place);
            }
            self.decided_mark = Some(Decided { value, place: place.clone() });
        }
        if let Some(wanted) = &decision.program {
            let submissions = match named_submission {
                Some(submission) => vec![submission],
                None => self.submissions.clone(),
            };
            let value = find_program(&submissions, wanted)?;
            let differs =
                |other: &&Decided<(_, Solution)>| other.value.1.files() != value.1.files();
            if let Some(other) = self.decided_program.as_ref().filter(differs) {
                bail!("{name} has another Program in {}: keep one of them", other.place);
            }
            self.decided_program = Some(Decided { value, place });
        }
        Ok(())
    }
}

fn find_program<'a>(
    submissions: &[&'a Submission],
    wanted: &str,
) -> anyhow::Result<(&'a Submission, Solution)> {
    let mut found = Vec::new();
    let mut errors = Vec::new();
    for &submission in submissions {
        match submission.program_named(wanted) {
            Ok(solution) => found.push((submission, solution)),
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    let paths: Vec<String> =
        found.iter().map(|(owner, solution)| owner.name_of(solution)).collect();
    ensure!(
        paths.len() <= 1,
        "{} may be {}: write its path",
        text::quote(wanted),
        paths.join(" or ")
    );
    found.pop().with_context(|| errors.join("\n"))
}

fn doubt_about(work: &Work, roster: &Roster) -> Option<Doubt> {
    let file = &roster.sheet.file;
    let (reason, candidates) = match &work.owner {
        Owner::NotLookedUp | Owner::People(_) => return None,
        Owner::Ambiguous(people) if people.len() == 1 => {
            (format!("a submission with another id matches the same person in {file}"), people)
        }
        Owner::Ambiguous(people) => {
            (format!("it matches {} people in {file}", people.len()), people)
        }
        Owner::Unknown(people) => (format!("it matches nobody in {file}"), people),
    };
    let question = match &candidates[..] {
        [] => "Whose is this?".to_owned(),
        people => format!("Is this {}?", roster.list_with_or(people)),
    };
    Some(Doubt::Owner { reason, question })
}

/// A note for work that a person got through a team or a decision, and not by their own name.
fn origin_note(work: &Work) -> Option<String> {
    let name = text::quote(&work.submission.name);
    match &work.owner {
        Owner::People(team) if team.len() > 1 => {
            Some(format!("{name} was handed in by a team of {}", team.len()))
        }
        _ => work.is_decided.then(|| format!("{name} is theirs by a decision")),
    }
}
