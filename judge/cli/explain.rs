//! `cowjudge explain`: shows where a graded solution loses moves against best play.

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::exit::{Outcome, Status};
use super::flags::{JobsFlag, TableOrJson};
use super::{optimize, print};
use crate::coach::Explanation;
use crate::report::explanation;
use crate::results::Blame;
use crate::store::{self, json, parts};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cowjudge run guess.c --all && cowjudge explain
  cowjudge explain other-results --format json

The run must have solved every secret, and the same answers must always have led to the same guess.")]
pub struct Explain {
    /// The results.json of a run with --all, or its folder. After --shard, name one for each part
    #[arg(default_value = "results", value_parser = PathBufValueParser::new().map(store::results_file))]
    results: Vec<PathBuf>,

    /// How many positions the table lists, the costliest first. The JSON has them all
    #[arg(long, value_name = "N", default_value = "10")]
    top: usize,

    /// The format of the output
    #[arg(long, value_enum, default_value_t = TableOrJson::Table)]
    format: TableOrJson,

    #[command(flatten)]
    jobs: JobsFlag,
}

impl Explain {
    pub fn execute(self) -> Outcome {
        let read = |file: &PathBuf| Ok((text::path(file), json::read_run(file)?));
        let runs = self.results.iter().map(read).collect::<anyhow::Result<_>>();
        let results = runs.and_then(parts::join).bad_input()?;
        let explained =
            optimize::search(self.jobs, |progress| Explanation::of(&results, None, progress))?;
        let explained = explained
            .with_context(|| format!("cannot explain the run of {}", results.solution))
            .bad_input()?;
        print::stdout(|out| match self.format {
            TableOrJson::Table => explanation::write_table(out, &explained, self.top),
            TableOrJson::Json => explanation::write_json(out, &results, &explained),
        })?;
        Ok(Status::Passed)
    }
}
