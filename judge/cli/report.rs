//! `cowjudge report`

use std::path::PathBuf;

use anyhow::anyhow;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::exit::Outcome;
use super::gates::{self, GateFlags};
use super::reporting::ReportFlags;
use crate::plan::Plan;
use crate::results::{Blame, TestResult};
use crate::store::json::{self, Saved};
use crate::store::{self, parts};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cowjudge report results --report results.html
  cowjudge report part-*/results.json --min-score 100")]
pub struct Report {
    /// A results.json or its folder; or one for each part that --shard made
    #[arg(required = true, value_parser = PathBufValueParser::new().map(store::results_file))]
    results: Vec<PathBuf>,

    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    gates: GateFlags,
}

impl Report {
    pub fn execute(self) -> Outcome {
        let also_read = self.results.iter().map(PathBuf::as_path).chain(self.gates.baseline());
        self.reports.check(&Plan { also_read: also_read.collect(), ..Plan::default() })?;

        let mut runs = Vec::new();
        for file in &self.results {
            let name = text::path(file);
            match json::read(file).bad_input()? {
                Saved::Run(results) => runs.push((name, results)),
                Saved::Standings(_) if self.results.len() > 1 => {
                    return Err(anyhow!("{name} holds standings, which cannot be joined"))
                        .bad_input();
                }
                Saved::Standings(standings) => {
                    let gates = self.gates.class_gates(standings.rules, &standings.tests)?;
                    return gates::conclude_class(&standings, &gates, &self.reports);
                }
            }
        }
        let results = parts::join(runs).bad_input()?;
        let tests: Vec<_> = results.tests.iter().map(TestResult::test).collect();
        let gates = self.gates.gates(results.rules, &tests, None)?;
        gates::conclude(&results, &gates, &self.reports)
    }
}
