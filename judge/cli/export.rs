//! `cowjudge export`

use std::path::PathBuf;

use super::exit::{Outcome, Status};
use super::flags::{PickFlags, SettingsFlags};
use super::print;
use crate::export::{ContestSystem, Package};
use crate::language::Catalogue;
use crate::results::Blame;
use crate::suite::{Suite, SuiteRequest};
use crate::text;

#[derive(clap::Args)]
#[command(mut_arg("adversary", |flag| flag.hide(true)))]
#[command(after_help = "Examples:
  cowjudge export bullsandcows tests
  cowjudge export bullsandcows.zip tests --for domjudge
  cowjudge export mastermind --for cms --all --digits 1-6 --repeats")]
pub struct Export {
    /// A new or empty folder, best named in lower-case letters and digits; for DOMjudge, a new zip
    place: PathBuf,

    /// A folder or a zip of tests, or one test file [default: the built-in tests]
    tests: Option<PathBuf>,

    /// The contest system that will judge
    #[arg(long = "for", value_name = "SYSTEM", default_value = "kattis", ignore_case = true)]
    system: ContestSystem,

    #[command(flatten)]
    picks: PickFlags,
    #[command(flatten)]
    settings: SettingsFlags,
}

impl Export {
    pub fn execute(self) -> Outcome {
        let request = SuiteRequest {
            languages: &Catalogue::default(),
            tests: self.tests.as_deref(),
            picks: self.picks.picks(),
            flags: self.settings.settings(),
            out: None,
        };
        let suite = Suite::load(&request)?;
        suite.warnings.iter().for_each(print::warning);
        let package = Package::of(&suite, self.system).bad_input()?;
        package.write(&self.place)?;
        package.warnings(&self.place).iter().for_each(print::warning);

        print::stdout(|out| {
            let (place, tests) = (text::path(&self.place), text::count(suite.tests.len(), "test"));
            let best = &package.best_score;
            if self.system == ContestSystem::Domjudge {
                writeln!(out, "Wrote {place}: {tests}.\n\nThe reference submissions must:")?;
            } else {
                writeln!(out, "Wrote {place}: {tests}, with a best score of {best}.")?;
                writeln!(out, "\nThe reference submissions must score:")?;
            }
            let results = package.references.iter().map(|reference| reference.result.len());
            let width = results.fold(best.len(), usize::max);
            for reference in &package.references {
                writeln!(out, "  {:>width$}  {}", reference.result, reference.path)?;
            }
            write!(out, "\n{}", package.notes)
        })?;
        Ok(Status::Passed)
    }
}
