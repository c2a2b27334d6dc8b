//! The gates of the standings: each row must pass as a run would.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::gate::{self, MOST_LISTED, ScoreSummary};
use crate::interactor::{Points, Rules};
use crate::results::Ruling;
use crate::results::standings::{Column, Row, Standings};
use crate::store::json::{self, Saved};
use crate::text;

pub struct ClassGates {
    min_score: Option<Points>,
    baseline: Option<Standings>,
}

impl ClassGates {
    /// For standings on these tests.
    pub fn new(
        min_score: Option<Points>,
        baseline: Option<&Path>,
        rules: Rules,
        tests: &[Column],
    ) -> anyhow::Result<Self> {
        let baseline = baseline.map(|file| read_baseline(file, rules, tests)).transpose();
        Ok(Self { min_score, baseline: baseline.context("--baseline")? })
    }

    /// One for each gate.
    pub fn rule_on(&self, standings: &Standings) -> Vec<Ruling> {
        let min_score = self.min_score.as_ref().map(|least| {
            let rows = standings.rows.iter().map(|row| (row, Some(row)));
            ruling("--min-score", rows, |_, row| gate::reaches(&row.score, least))
        });
        let baseline = self.baseline.as_ref().map(|earlier| {
            let today: HashMap<&str, &Row> =
                standings.rows.iter().map(|row| (&*row.entry.name, row)).collect();
            let names: Vec<&str> = standings.tests.iter().map(|test| &*test.name).collect();
            let showing = |row: &Row| ScoreSummary {
                score: row.score.clone(),
                games: row.entry.games.clone(),
            };
            let rows = earlier.rows.iter().map(|was| (was, today.get(&*was.entry.name).copied()));
            ruling("--baseline", rows, |was, is| {
                showing(was).compare_to_baseline(&showing(is), &names)
            })
        });
        min_score.into_iter().chain(baseline).collect()
    }
}

/// `rows` are those that must pass, each with its state today.
fn ruling<'a>(
    flag: &str,
    rows: impl ExactSizeIterator<Item = (&'a Row, Option<&'a Row>)>,
    judge: impl Fn(&Row, &Row) -> (bool, String),
) -> Ruling {
    let count = text::count(rows.len(), "row");
    let failure = |(was, is): (&Row, Option<&Row>)| {
        let (passed, reason) = match is {
            None => (false, "has no row any more".to_owned()),
            // A baseline may well hold a solution that is meant to be caught.
            Some(is)
                if is.entry.is_disqualified()
                    && (std::ptr::eq(was, is) || !was.entry.is_disqualified()) =>
            {
                (false, "is disqualified".to_owned())
            }
            Some(is) => judge(was, is),
        };
        (!passed).then(|| format!("\n{}: {}", was.entry.name, reason.replace('\n', "\n  ")))
    };
    let failures: Vec<String> = rows.filter_map(failure).collect();
    let mut reason = format!("{flag}: {} of {count} failed", failures.len());
    reason.extend(failures.iter().take(MOST_LISTED).map(String::as_str));
    if failures.len() > MOST_LISTED {
        reason += &format!("\nand {} more", failures.len() - MOST_LISTED);
    }
    Ruling { passed: failures.is_empty(), reason }
}

fn read_baseline(file: &Path, rules: Rules, tests: &[Column]) -> anyhow::Result<Standings> {
    let (name, advice) = (text::path(file), "Save a new baseline with these tests and rules");
    let Saved::Standings(earlier) = json::read(file)? else {
        bail!("{name} holds one run: name earlier standings");
    };
    ensure!(earlier.rules == rules, "{name} is from other rules: {}. {advice}", earlier.rules);
    let same_names =
        earlier.tests.iter().map(|test| &test.name).eq(tests.iter().map(|test| &test.name));
    ensure!(same_names, "{name} is from other tests. {advice}");
    ensure!(earlier.tests == tests, "{name} has other points. {advice}");
    Ok(earlier)
}
