//! The gates `--min-score` and `--baseline`, which say what results must reach for CI to pass.
//!
//! A run is treated as standings with a single row. Gates go by scores alone, whatever the status
//! of a row, and every attempt in a row must pass.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::scorecard::{Finding, MAX_LISTED, Scorecard};
use crate::interactor::{Points, Rules};
use crate::report::Subject;
use crate::results::standings::{Column, Row, Standings};
use crate::results::{Results, Ruling, Test, TestResult};
use crate::store::json::{self, Saved};
use crate::text;

const SAVE_AGAIN: &str = "Save a new baseline with these tests and rules";

pub struct Gates {
    min_score: Option<Points>,
    baseline: Option<Vec<Entrant>>,
}

/// The rules and tests of the results that will be judged. A baseline must have the same.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Run(Rules, &'a [Test]),
    Class(Rules, &'a [Column]),
}

/// The solution of a run, or one row of the standings.
struct Entrant {
    /// It is empty for a run.
    name: String,
    /// The attempt that counts.
    counted: Scorecard,
    others: Vec<Scorecard>,
}

/// What one gate found for each attempt of one entrant, with the attempt's file if it has one.
type Findings<'a> = Vec<(Option<&'a str>, Finding)>;

impl Gates {
    /// Reads the baseline, so that one which does not fit is refused before any game.
    pub fn new(
        min_score: Option<Points>,
        baseline: Option<&Path>,
        scope: Scope,
    ) -> anyhow::Result<Self> {
        let baseline = baseline.map(|file| read_baseline(file, scope)).transpose();
        Ok(Self { min_score, baseline: baseline.context("--baseline")? })
    }

    /// Returns whether the subject passes, and how each gate came out. With no gates, a run passes
    /// if every game is solved, and standings always pass.
    pub fn rule_on(&self, subject: Subject) -> (bool, Vec<Ruling>) {
        if self.min_score.is_none() && self.baseline.is_none() {
            let passed = match subject {
                Subject::Run(results) => results.all_solved(),
                Subject::Standings(_) => true,
            };
            return (passed, Vec::new());
        }
        let (entrants, tests) = match subject {
            Subject::Run(results) => (vec![Entrant::of_run(results)], columns_of(results)),
            Subject::Standings(standings) => (Entrant::all_of(standings), standings.tests.clone()),
        };
        let mut rulings = Vec::new();
        if let Some(min_score) = &self.min_score {
            let max_score = tests.iter().map(|test| &test.points).sum();
            let findings =
                entrants.iter().map(|entrant| (entrant, entrant.reaches(min_score, &max_score)));
            rulings.push(ruling("--min-score", subject, &Vec::from_iter(findings)));
        }
        if let Some(baseline) = &self.baseline {
            let by_name: HashMap<&str, &Entrant> =
                entrants.iter().map(|entrant| (entrant.name.as_str(), entrant)).collect();
            let findings =
                baseline.iter().map(|earlier| match by_name.get(earlier.name.as_str()) {
                    Some(entrant) => (earlier, entrant.compare_to_baseline(earlier, &tests)),
                    None => (earlier, vec![(None, Finding::failed("has no row any more"))]),
                });
            rulings.push(ruling("--baseline", subject, &Vec::from_iter(findings)));
        }
        (rulings.iter().all(|ruling| ruling.passed), rulings)
    }
}

impl Entrant {
    fn of_run(results: &Results) -> Self {
        let games = results.tests.iter().map(TestResult::outcome).collect();
        let counted = Scorecard::new(None, games, &columns_of(results));
        Self { name: String::new(), counted, others: Vec::new() }
    }

    fn all_of(standings: &Standings) -> Vec<Self> {
        let tests = &standings.tests;
        let of_row = |Row { entry, .. }: &Row| {
            let others = entry.other_attempts.iter().map(|attempt| {
                Scorecard::new(Some(attempt.solution.clone()), attempt.games.clone(), tests)
            });
            Self {
                name: entry.name.clone(),
                counted: Scorecard::new(entry.solution.clone(), entry.games.clone(), tests),
                others: others.collect(),
            }
        };
        standings.rows.iter().map(of_row).collect()
    }

    fn attempts(&self) -> impl Iterator<Item = &Scorecard> {
        [&self.counted].into_iter().chain(&self.others)
    }

    fn reaches(&self, min_score: &Points, max_score: &Points) -> Findings<'_> {
        self.attempts()
            .map(|attempt| (attempt.file.as_deref(), attempt.reaches(min_score, max_score)))
            .collect()
    }

    /// The attempt that counts is compared with the one that counted. Each other attempt is compared
    /// with its own earlier result, or if it has none, with the one that counted.
    fn compare_to_baseline(&self, earlier: &Self, tests: &[Column]) -> Findings<'_> {
        let counted = (&self.counted, &earlier.counted);
        let others = self.others.iter().map(|attempt| {
            let same_file = earlier.attempts().find(|before| before.file == attempt.file);
            (attempt, same_file.unwrap_or(&earlier.counted))
        });
        let pairs = [counted].into_iter().chain(others);
        pairs
            .map(|(now, then)| (now.file.as_deref(), now.compare_to_baseline(then, tests)))
            .collect()
    }
}

/// Sums up one gate. A run gets its one finding, and a class gets a list of those that failed.
fn ruling(flag: &str, subject: Subject, findings: &[(&Entrant, Findings)]) -> Ruling {
    let Subject::Run(results) = subject else { return list_failures(flag, findings) };
    if let Some(test) = results.disqualification() {
        let reason = format!(
            "{flag}: the solution is disqualified, as it touched a file in test {}",
            test.name
        );
        return Ruling { passed: false, reason };
    }
    let mut all = findings.iter().flat_map(|(_, attempts)| attempts);
    let (_, finding) = all.next().expect("a run is one entrant with one attempt");
    Ruling { passed: finding.passed, reason: format!("{flag}: {}", finding.reason) }
}

fn list_failures(flag: &str, findings: &[(&Entrant, Findings)]) -> Ruling {
    let mut lines = Vec::new();
    let mut failed_rows = 0;
    for (entrant, attempts) in findings {
        let failures = Vec::from_iter(attempts.iter().filter(|(_, finding)| !finding.passed));
        if !failures.is_empty() {
            failed_rows += 1;
        }
        for (file, finding) in failures {
            let file = file.map(|file| format!("{file}, from ")).unwrap_or_default();
            let reason = finding.reason.replace('\n', "\n  ");
            lines.push(format!("\n{file}{}: {reason}", entrant.name));
        }
    }
    let rows = text::count(findings.len(), "row");
    let mut reason = format!("{flag}: {failed_rows} of {rows} failed");
    reason.extend(lines.iter().take(MAX_LISTED).map(String::as_str));
    if lines.len() > MAX_LISTED {
        reason += &format!("\nand {} more", lines.len() - MAX_LISTED);
    }
    Ruling { passed: failed_rows == 0, reason }
}

fn columns_of(results: &Results) -> Vec<Column> {
    results.tests.iter().map(|played| played.test().column()).collect()
}

fn read_baseline(file: &Path, scope: Scope) -> anyhow::Result<Vec<Entrant>> {
    let name = text::path(file);
    match scope {
        Scope::Run(rules, tests) => {
            let earlier = json::read_run(file)?;
            if let Some(part) = &earlier.part {
                let shard = part.shard();
                bail!(
                    "{name} is only part {shard} of a run: join the parts with `cowjudge report`"
                );
            }
            check_same_tests(
                &name,
                (earlier.rules, &columns_of(&earlier)),
                (rules, &Vec::from_iter(tests.iter().map(Test::column))),
            )?;
            for (theirs, ours) in earlier.tests.iter().zip(tests) {
                ensure!(
                    theirs.test().secret == ours.secret,
                    "{name} is from other tests: its test {} has another secret. {SAVE_AGAIN}",
                    text::quote(&theirs.name)
                );
            }
            Ok(vec![Entrant::of_run(&earlier)])
        }
        Scope::Class(rules, tests) => {
            let Saved::Standings(earlier) = json::read(file)? else {
                bail!("{name} holds one run: name earlier standings");
            };
            check_same_tests(&name, (earlier.rules, &earlier.tests), (rules, tests))?;
            Ok(Entrant::all_of(&earlier))
        }
    }
}

/// Refuses the baseline called `name` unless its rules, and its tests' names and points, are ours.
fn check_same_tests(
    name: &str,
    (their_rules, their_tests): (Rules, &[Column]),
    (our_rules, our_tests): (Rules, &[Column]),
) -> anyhow::Result<()> {
    ensure!(their_rules == our_rules, "{name} is from other rules: {their_rules}. {SAVE_AGAIN}");
    ensure!(
        their_tests.len() == our_tests.len(),
        "{name} is from other tests: it has {}, not {}. {SAVE_AGAIN}",
        text::count(their_tests.len(), "test"),
        our_tests.len()
    );
    for (theirs, ours) in their_tests.iter().zip(our_tests) {
        ensure!(
            theirs.name == ours.name,
            "{name} is from other tests: it has {} in place of {}. {SAVE_AGAIN}",
            text::quote(&theirs.name),
            text::quote(&ours.name)
        );
        ensure!(
            theirs.points == ours.points,
            "{name} has other points for the test {}. {SAVE_AGAIN}",
            text::quote(&theirs.name)
        );
    }
    Ok(())
}
