//! Groups the games that were not solved, so that a report shows each message only once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{grid, replay};
use crate::results::{Results, TestResult, Verdict};
use crate::text;

/// A short list of messages, replay commands or names has at most this many.
const MAX_EXAMPLES: usize = 3;

/// The games that have the same verdict.
pub struct Failures<'a> {
    pub verdict: Verdict,
    /// The largest group comes first.
    pub groups: Vec<Group<'a>>,
}

/// The games that have the same verdict and the same message. A group is never empty.
pub struct Group<'a>(Vec<&'a TestResult>);

/// Groups a run's lost games, in the order of the verdicts.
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
    /// The verdict and how often it was given, as in `idle in 5 tests`.
    pub fn title(&self) -> String {
        format!("{} in {}", self.verdict, count_tests(&self.groups))
    }

    /// The groups that a report on these results has room for, and a line about any others.
    pub fn listed(&self, results: &Results) -> (&[Group<'_>], Option<String>) {
        let max_groups = if grid::is_large(results) { MAX_EXAMPLES } else { grid::MAX_ROWS };
        let (shown, rest) = self.groups.split_at(self.groups.len().min(max_groups));
        let others = || format!("{} with other messages: see the logs", count_tests(rest));
        (shown, (!rest.is_empty()).then(others))
    }
}

/// A line for each of the solved games that took the most moves.
pub fn worst_secrets(results: &Results) -> Vec<String> {
    let line = |test: &TestResult| {
        format!("{}: {}", text::count(test.guesses.len(), "move"), replay::command(results, test))
    };
    results.longest_solved(MAX_EXAMPLES).into_iter().map(line).collect()
}

fn count_tests(groups: &[Group]) -> String {
    text::count(groups.iter().map(|group| group.0.len()).sum(), "test")
}

impl Group<'_> {
    pub fn message(&self) -> &str {
        &self.0[0].message
    }

    /// The names of the tests, as in `01, 02, 05 and 2 more`.
    pub fn names(&self) -> String {
        let names: Vec<&str> =
            self.0.iter().take(MAX_EXAMPLES).map(|test| test.name.as_str()).collect();
        text::list_of(&names, self.0.len())
    }

    pub fn message_with_replay(&self, results: &Results) -> String {
        let replay = self.replay(results).map(|command| format!("\nReplay: {command}"));
        self.message().to_owned() + &replay.unwrap_or_default()
    }

    /// The command that plays one of these games again. After a compile error there is none.
    pub fn replay(&self, results: &Results) -> Option<String> {
        (self.0[0].verdict != Verdict::CompileError).then(|| replay::command(results, self.0[0]))
    }
}
