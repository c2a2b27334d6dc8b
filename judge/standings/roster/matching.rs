//! Finds whose a submission is. A name counts only if it fits exactly one person. Anything looser
//! is a suggestion, for the organiser to confirm.

use std::collections::{BTreeSet, HashMap};

use super::columns::{self, Columns, Platform};
use super::{Roster, names};
use crate::standings::intake::Submission;

/// Who a name or an id fits. People are given by their indexes on the roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match {
    /// One person, or the members of a group that the roster lists.
    Certain(Vec<usize>),
    /// The name fits these people, but does not show which of them it is.
    Ambiguous(Vec<usize>),
    Nobody,
}

#[derive(Default)]
struct Index(HashMap<String, BTreeSet<usize>>);

impl Index {
    fn add(&mut self, key: String, person: usize) {
        if !key.is_empty() {
            self.0.entry(key).or_default().insert(person);
        }
    }

    fn get(&self, key: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.0.get(key).into_iter().flatten().copied()
    }
}

/// The people of a roster, by everything that their submissions may be called.
pub struct Directory<'a> {
    roster: &'a Roster,
    /// The words of each person's name.
    words: Vec<Vec<String>>,
    by_label: Index,
    by_id: Index,
    by_name: Index,
    /// By login, address, the part of an address before its `@`, and id.
    by_login: Index,
    by_word: Index,
    by_team: Index,
    /// Whether the ids in the download are people's ids. In a Moodle download of group work they are
    /// the groups' ids, which may equal some person's by chance. So Moodle's ids are trusted only if a
    /// submission has both the id and the name of one person, or the worksheet has nothing but ids.
    trusts_ids: bool,
}

impl<'a> Directory<'a> {
    pub fn new(roster: &'a Roster, submissions: &[Submission]) -> Self {
        let mut directory = Self {
            roster,
            words: roster.people.iter().map(|person| names::words(&person.name)).collect(),
            by_label: Index::default(),
            by_id: Index::default(),
            by_name: Index::default(),
            by_login: Index::default(),
            by_word: Index::default(),
            by_team: Index::default(),
            trusts_ids: roster.columns.platform == Platform::Canvas,
        };
        for person in 0..roster.people.len() {
            directory.add(person);
        }
        if roster.columns.platform.is_moodle() {
            let Columns { platform, name, team, .. } = &roster.columns;
            let has_only_ids = *platform == Platform::Moodle && name.is_empty() && team.is_none();
            directory.trusts_ids = has_only_ids
                || submissions.iter().any(|submission| directory.has_id_and_name(submission));
        }
        directory
    }

    fn add(&mut self, index: usize) {
        let Roster { people, columns, .. } = self.roster;
        let person = &people[index];
        let line = self.roster.line_of(index);
        self.by_label.add(person.label.clone(), index);
        self.by_name.add(names::sorted_key(&person.name), index);
        for key in names::rotated_keys(&person.name) {
            self.by_name.add(key, index);
        }
        for word in &self.words[index] {
            self.by_word.add(word.clone(), index);
        }
        for login in columns.logins.iter().map(|&column| line.cell(column)) {
            self.by_login.add(names::key(login), index);
            if let Some((mailbox, _)) = login.split_once('@') {
                self.by_login.add(names::key(mailbox), index);
            }
        }
        if let Some(id) = &person.id {
            self.by_id.add(id.clone(), index);
            self.by_login.add(names::key(id), index);
        }
        if let Some(column) = columns.team {
            self.by_team.add(names::key(line.cell(column)), index);
        }
    }

    /// Whether one person has both the submission's id and its name. Under blind marking every
    /// submission is named with the word from `Participant 501`, so that word counts as the name.
    fn has_id_and_name(&self, submission: &Submission) -> bool {
        let given = names::words(&submission.own_name);
        let is_given = |words: &[String]| words.iter().all(|word| given.contains(word));
        let mut people = submission.id.iter().flat_map(|id| self.by_id.get(id));
        people.any(|person| {
            let identifier = self.roster.columns.id.map(|id| self.roster.line_of(person).cell(id));
            let word = identifier.and_then(columns::split_identifier).map(|(word, _)| word);
            is_given(&self.words[person])
                || word.is_some_and(|word| names::key(word) == given.concat())
        })
    }

    /// Whose the submission with this name and id is.
    pub fn find(&self, name: &str, id: Option<&str>) -> Match {
        let platform = self.roster.columns.platform;
        let team: Vec<usize> = self.by_team.get(&names::key(name)).collect();
        match id.filter(|_| platform.has_ids_in_downloads()) {
            Some(id) if self.trusts_ids => one_of(self.by_id.get(id).collect()),
            Some(_) if team.is_empty() => Match::Nobody,
            Some(_) => Match::Certain(team),
            None => match self.find_name(name) {
                Match::Nobody if !team.is_empty() => Match::Certain(team),
                Match::Certain(person) if !team.is_empty() && team != person => {
                    one_of(team.into_iter().chain(person).collect())
                }
                found => found,
            },
        }
    }

    fn find_name(&self, name: &str) -> Match {
        // A repository is named after a login, even if that is someone else's name.
        if self.roster.columns.platform == Platform::GitHub {
            let people: BTreeSet<usize> = self.by_login.get(&names::key(name)).collect();
            if !people.is_empty() {
                return one_of(people);
            }
        }
        let mut people = BTreeSet::new();
        for spelling in [name].into_iter().chain(names::without_copy_number(name)) {
            let key = names::key(spelling);
            people.extend(self.by_name.get(&key));
            people.extend(self.by_name.get(&names::sorted_key(spelling)));
            // `anna.py` may come from any Anna, and not only from the one whose login is `anna`.
            if self.by_login.get(&key).next().is_some() {
                people.extend(self.by_login.get(&key).chain(self.by_word.get(&key)));
            }
        }
        one_of(people)
    }

    /// The person whom the organiser has named in a decision.
    pub fn find_person(&self, name: &str) -> Match {
        let labelled: BTreeSet<usize> = self.by_label.get(name).collect();
        if labelled.is_empty() { self.find_name(name) } else { one_of(labelled) }
    }

    /// Whether the name is the person's own, and not that of a group, for example.
    pub fn is_name_of(&self, person: usize, name: &str) -> bool {
        match self.find_name(name) {
            Match::Certain(people) | Match::Ambiguous(people) => people.contains(&person),
            Match::Nobody => false,
        }
    }

    /// The people whose names are most like this one, if any is like it at all.
    pub fn suggest(&self, name: &str) -> Vec<usize> {
        let given = names::words(name);
        let likeness: Vec<usize> =
            self.words.iter().map(|listed| names::likeness(listed, &given)).collect();
        let best = likeness.iter().max().filter(|&&best| best > 0);
        (0..likeness.len()).filter(|&person| Some(&likeness[person]) == best).collect()
    }
}

fn one_of(people: BTreeSet<usize>) -> Match {
    match people.len() {
        0 => Match::Nobody,
        1 => Match::Certain(people.into_iter().collect()),
        _ => Match::Ambiguous(people.into_iter().collect()),
    }
}
