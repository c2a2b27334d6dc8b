//! `cowjudge gen`

use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::exit::{Outcome, Status};
use super::flags::RulesFlags;
use super::print;
use crate::files;
use crate::interactor::{Code, Rules};
use crate::results::{Blame, MAX_TESTS};
use crate::suite::{SecretSelection, generate};
use crate::text;

const USUAL_COUNT: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cowjudge gen tests --count 50 --seed 7
  cowjudge gen tests --secret 6394 --secret 9876 --count 10")]
pub struct Generate {
    /// Where they go; nothing in it is overwritten
    dir: PathBuf,

    /// How many tests in all, each with another secret [default: 20, or just those of --secret]
    #[arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=MAX_TESTS as u64))]
    count: Option<usize>,

    /// The same seed gives the same tests, in every release [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Put this secret first; may be given many times
    #[arg(long = "secret", value_name = "CODE")]
    secrets: Vec<String>,

    /// Every secret
    #[arg(long, conflicts_with_all = ["count", "seed", "secrets"])]
    all: bool,

    #[command(flatten)]
    rules: RulesFlags,
}

impl Generate {
    pub fn execute(self) -> Outcome {
        let rules = self.rules.rules().bad_input()?;
        let (secrets, seed) = self.secrets(rules).bad_input()?;
        let within = |(path, content)| (self.dir.join(path), content);
        let tests: Vec<(PathBuf, String)> =
            generate::files(&secrets, rules).into_iter().map(within).collect();
        files::create_all(&tests)?;

        let (count, dir) = (text::count(secrets.len(), "test"), text::path(&self.dir));
        let seed = seed.map(|seed| format!(" with --seed {seed}")).unwrap_or_default();
        print::stdout(|out| writeln!(out, "Wrote {count} to {dir}{seed}."))?;
        Ok(Status::Passed)
    }

    /// Also returns the seed, if chance had a part.
    fn secrets(&self, rules: Rules) -> anyhow::Result<(Vec<Code>, Option<u64>)> {
        let mut secrets = SecretSelection {
            secrets: self.secrets.clone(),
            all: self.all,
            ..SecretSelection::default()
        }
        .codes(rules)?;
        let count = self.count.unwrap_or(if secrets.is_empty() {
            USUAL_COUNT.min(rules.count())
        } else {
            secrets.len()
        });
        ensure!(
            count >= secrets.len(),
            "--count {count} is fewer than the {} secrets given",
            secrets.len()
        );
        if count == secrets.len() {
            return Ok((secrets, None));
        } else if count > rules.count() {
            bail!(
                "--count {count} is more than the {} different secrets that there are; --all writes those",
                rules.count()
            );
        }
        let seed = generate::seed_or_random(self.seed)?;
        generate::fill(&mut secrets, count, rules, seed);
        Ok((secrets, Some(seed)))
    }
}
