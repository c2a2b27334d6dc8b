//! Whose each submission is, by the roster. Nothing is guessed.

use std::collections::{HashMap, HashSet};

use super::columns::Platform;
use super::{Member, Roster, names};
use crate::standings::people::{Class, Contestant, Stray};
use crate::text;

/// For each person on the roster, their place among the contestants, unless that is in doubt.
pub struct Enrolment(pub(super) Vec<Option<usize>>);

impl Roster {
    /// Gives contestants their listed names, adds the absent, and warns of all that is in doubt.
    pub fn enrol(&self, class: &mut Class) -> Enrolment {
        let index = Directory::of(self, &class.contestants);
        let mut claims = vec![Vec::new(); self.people.len()];
        let left_out = class.left_out.iter().flat_map(|(name, id)| index.find(name, id.as_deref()));
        let mut not_absent: HashSet<usize> = left_out.copied().collect();
        for (number, contestant) in class.contestants.iter().enumerate() {
            let name = text::quote(&contestant.name);
            match index.find(&contestant.own_name, contestant.id.as_deref()) {
                [] => class.warnings.push(format!("{name} matches nobody in {}", self.file)),
                people if people.len() == 1 || index.is_of_teams => {
                    people.iter().for_each(|&person| claims[person].push(number));
                }
                people => {
                    let lines: Vec<String> = people
                        .iter()
                        .take(10)
                        .map(|&person| self.line_of(person).number.to_string())
                        .collect();
                    class.warnings.push(format!(
                        "{name} matches {} people in {}, on lines {}, so none of them gets its mark",
                        people.len(),
                        self.file,
                        lines.join(", ")
                    ));
                    not_absent.extend(people.iter().copied());
                }
            }
        }

        let mut owners = Vec::new();
        for (number, (Member { name, id, .. }, claims)) in
            self.people.iter().zip(claims).enumerate()
        {
            owners.push(match claims[..] {
                [] if not_absent.contains(&number) => None,
                [] => {
                    let is_theirs = |stray: &Stray| index.find(&stray.name, None) == [number];
                    let stray = class.strays.iter().position(is_theirs).map(|at| class.strays.remove(at));
                    class.contestants.push(Contestant::listed(name, id.clone(), stray));
                    Some(class.contestants.len() - 1)
                }
                [own] if index.is_of_teams => Some(own),
                [own] => {
                    class.contestants[own].call(name, id.clone());
                    Some(own)
                }
                [first, second, ..] => {
                    let [first, second] = [first, second].map(|at| text::quote(&class.contestants[at].name));
                    class.warnings.push(format!(
                        "{}:{}: both {first} and {second} match {}, who gets neither mark: leave one out with --exclude",
                        self.file,
                        self.line_of(number).number,
                        text::quote(name)
                    ));
                    None
                }
            });
        }
        class.tell_namesakes_apart();
        Enrolment(owners)
    }
}

/// The people by all that a submission of theirs may be called.
#[derive(Default)]
struct Directory {
    by_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
    by_other_name: HashMap<String, Vec<usize>>,
    /// Then the numbers of the submissions are those of groups, and say nothing about a person.
    is_of_teams: bool,
}

impl Directory {
    fn of(roster: &Roster, contestants: &[Contestant]) -> Self {
        let add = |map: &mut HashMap<String, Vec<usize>>, key: String, person| {
            let people = map.entry(key).or_default();
            if people.last() != Some(&person) {
                people.push(person);
            }
        };
        let (mut index, mut teams) = (Self::default(), HashMap::new());
        for (number, Member { name, id, .. }) in roster.people.iter().enumerate() {
            let line = roster.line_of(number);
            for &column in &roster.columns.teams {
                add(&mut teams, names::key(line.cell(column)), number);
            }
            if let Some(id) = id.clone().filter(|_| roster.has_the_platforms_ids()) {
                add(&mut index.by_id, id, number);
            }
            let logins = roster.columns.logins.iter().map(|&column| line.cell(column));
            // A repository is named after a login, even if that is someone else's name.
            let own = (roster.columns.platform != Platform::GitHub).then_some(name.as_str());
            for exact in logins.clone().chain(own) {
                add(&mut index.by_name, names::key(exact), number);
            }
            let mailboxes = logins.filter_map(|login| Some(login.split_once('@')?.0));
            let others = mailboxes.chain(id.as_deref()).map(names::key);
            for key in names::keys_in_any_order(name).into_iter().chain(others) {
                add(&mut index.by_other_name, key, number);
            }
        }
        for map in [&mut teams, &mut index.by_name, &mut index.by_other_name] {
            map.remove("");
        }
        // Where the headings cannot be read, a column of logins may pass for one of groups.
        let is_a_person = |one: &Contestant| {
            let (by_id, by_name) = (
                one.id.as_ref().and_then(|id| index.by_id.get(id)),
                index.find(&one.own_name, None),
            );
            by_id.is_some_and(|people| by_name.contains(&people[0]))
        };
        let is_a_team = |one: &Contestant| teams.contains_key(&names::key(&one.own_name));
        match contestants.iter().any(is_a_team) && !contestants.iter().any(is_a_person) {
            true => Self { by_name: teams, is_of_teams: true, ..Self::default() },
            false => index,
        }
    }

    fn find(&self, name: &str, id: Option<&str>) -> &[usize] {
        let key = names::key(name);
        let found = match id {
            Some(id) if !self.by_id.is_empty() => self.by_id.get(id),
            _ => self.by_name.get(&key).or_else(|| self.by_other_name.get(&key)),
        };
        found.map_or(&[], Vec::as_slice)
    }
}
