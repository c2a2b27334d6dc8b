//! `cowjudge publish`

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::exit::{Outcome, Status};
use super::print;
use crate::standings::publish::{self, PAGES, TABLE};
use crate::store;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cowjudge publish results feedback
  cowjudge publish results feedback --reveal

Without --reveal, no page holds a secret, a guess, or anything that a program printed.")]
pub struct Publish {
    /// The output folder of `cowjudge standings`, or its results.json
    #[arg(value_parser = PathBufValueParser::new().map(store::results_file))]
    results: PathBuf,

    /// Where the pages go; those that an earlier `publish` wrote there are replaced
    dir: PathBuf,

    /// Add each contestant's own games to their page, secrets and all: for after the contest
    #[arg(long)]
    reveal: bool,
}

impl Publish {
    pub fn execute(self) -> Outcome {
        let pages = text::count(publish::publish(&self.results, &self.dir, self.reveal)?, "page");
        let [table, folder] = [TABLE, PAGES].map(|name| text::path(&self.dir.join(name)));
        let secrets = if self.reveal { "They show the secrets." } else { "They show no secret." };
        print::stdout(|out| {
            writeln!(out, "The table for everyone is {table}.")?;
            writeln!(out, "{folder} has {pages}, each for one person. {secrets}")
        })?;
        Ok(Status::Passed)
    }
}
