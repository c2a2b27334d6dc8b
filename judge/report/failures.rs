//! The games that were not solved, grouped so that one fault is told once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{grid, replay};
use crate::results::{Results, TestResult, Verdict};
use crate::text;

/// How many messages, replay commands or names a short list holds.
const MOST_EXAMPLES: usize = 3;

/// The games with one verdict.
pub struct Failures<'a> {
    pub verdict: Verdict,
    /// The commonest first.
    pub groups: Vec<Group<'a>>,
}

/// The games with one message; at least one.
pub struct Group<'a>(Vec<&'a TestResult>);

pub fn of(results: &Results) -> impl Iterator<Item = Failures<'_>> {
    let mut failures: BTreeMap<Verdict, BTreeMap<&str, Vec<&TestResult>>> = BTreeMap::new();
    for test in results.tests.iter().filter(|test| !test.is_solved()) {
        failures.entry(test.verdict).or_default().entry(&test.message).or_default().push(test);
    }
    failures.into_iter().map(|(verdict, by_message)| {
        let mut groups: Vec<Group> = by_message.into_values().map(Group).collect();
        groups.sort_by_key(|group| Reverse(group.0.len()));
        Failures { verdict, groups }
    })
}

impl Failures<'_> {
    /// As in `idle in 5 tests`.
    pub fn title(&self) -> String {
        format!("{} in {}", self.verdict, count(&self.groups))
    }

    /// The groups that a report on these results has room for, and a line about any others.
    pub fn listed(&self, results: &Results) -> (&[Group<'_>], Option<String>) {
        let most = if grid::is_large(results) { MOST_EXAMPLES } else { grid::MOST_ROWS };
        let (shown, rest) = self.groups.split_at(self.groups.len().min(most));
        let others = || format!("{} with other messages: see the logs", count(rest));
        (shown, (!rest.is_empty()).then(others))
    }
}

/// A line for each of the solved games that took the most moves.
pub fn worst_secrets(results: &Results) -> Vec<String> {
    let line = |test: &TestResult| {
        format!("{}: {}", text::count(test.guesses.len(), "move"), replay::command(results, test))
    };
    results.longest_solved(MOST_EXAMPLES).into_iter().map(line).collect()
}

fn count(groups: &[Group]) -> String {
    text::count(groups.iter().map(|group| group.0.len()).sum(), "test")
}

impl Group<'_> {
    pub fn message(&self) -> &str {
        &self.0[0].message
    }

    /// As in `01, 02, 05 and 2 more`.
    pub fn names(&self) -> String {
        let names: Vec<&str> =
            self.0.iter().take(MOST_EXAMPLES).map(|test| test.name.as_str()).collect();
        text::list_of(&names, self.0.len())
    }

    pub fn message_with_replay(&self, results: &Results) -> String {
        let replay = self.replay(results).map(|command| format!("\nReplay: {command}"));
        self.message().to_owned() + &replay.unwrap_or_default()
    }

    /// The command that plays one of them again, if they were played at all.
    pub fn replay(&self, results: &Results) -> Option<String> {
        (self.0[0].verdict != Verdict::CompileError).then(|| replay::command(results, self.0[0]))
    }
}
