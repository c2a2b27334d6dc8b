//! `cowjudge debug`

mod feed;
mod json;
mod screen;

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, anyhow};

use super::exit::{Outcome, Status};
use super::flags::{SandboxFlags, SettingsFlags, SolutionFlags, TableOrJson};
use super::print;
use super::setup::{Games, Setup, SetupRequest};
use crate::coach::Coach;
use crate::files;
use crate::grade::{Grader, Played};
use crate::interactor::Secret;
use crate::language::Solution;
use crate::plan::CommandFiles;
use crate::results::{Blame, Failure, Test};
use crate::suite::SecretSelection;
use crate::text;
use feed::{Detail, Feed};
use screen::Screen;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cowjudge debug guess.pas
  cowjudge debug guess.c tests/07/Input.txt
  cowjudge debug guess.py --secret 6394 --format json")]
pub struct Debug {
    /// An executable, a source file, or builtin:NAME (see `cowjudge solve --help`)
    #[arg(required_unless_present = "command")]
    solution: Option<PathBuf>,

    /// The file that holds the secret [default: Input.txt, in any letter case]
    input: Option<PathBuf>,

    /// Play this secret, and read no INPUT
    #[arg(long, value_name = "CODE", allow_negative_numbers = true)]
    secret: Option<String>,

    /// Fix no secret, and always give the least helpful answer
    #[arg(long, conflicts_with = "secret")]
    adversary: bool,

    /// Where the log goes
    #[arg(long, value_name = "FILE", default_value = "Output.txt")]
    output: PathBuf,

    /// What stdout carries
    #[arg(long, default_value = "table")]
    format: TableOrJson,

    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    settings: SettingsFlags,
    #[command(flatten)]
    solution_flags: SolutionFlags,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl Debug {
    pub fn execute(self) -> Outcome {
        let languages = self.solution_flags.catalogue().bad_input()?;
        let (solution, input) = self
            .solution_flags
            .solution(&languages, self.solution.as_deref(), self.input.as_deref())
            .bad_input()?;
        let secrets = Vec::from_iter(self.secret.clone());
        let picks =
            SecretSelection { secrets, adversary: self.adversary, ..SecretSelection::default() };
        let mut setup = Setup::new(SetupRequest {
            games: Games::One(input, picks),
            settings: self.settings.settings(),
            languages,
            sandbox: &self.sandbox,
            files: CommandFiles {
                also_read: Vec::from_iter(input.map(Path::to_owned)),
                out: None,
                written: vec![self.output.clone()],
            },
        })?;
        let conditions = setup.conditions_for(&[&solution])?;
        setup.plan.check_output(&self.output).bad_input()?;
        let suite = &setup.suite;
        let grader = Grader::prepare(&solution, &conditions)?;
        let (test, mut coach) = (&suite.tests[0], Coach::new(suite.rules));

        let played = match self.format {
            TableOrJson::Table => {
                let title = title(&solution, test, suite.files.last().map(PathBuf::as_path));
                print::stdout(|out| writeln!(out, "{title}"))?;
                let mut screen = Screen::new(&grader, coach.follow(), suite.rules, self.detail);
                let played = self.watch(&grader, test, &mut screen)?;
                self.keep_log(&played)?;
                print::stdout(|out| screen.conclude(out, &played, &self.output))?;
                played
            }
            TableOrJson::Json => {
                let played = grader.play(test, &mut ())?;
                self.keep_log(&played)?;
                let results = grader.results(vec![played.result.clone()]);
                print::stdout(|out| json::write(out, &results, &played, &mut coach))?;
                played
            }
        };
        Ok(Status::passed_if(played.result.is_solved()))
    }

    /// The game has a thread of its own, so that neither the advice nor the terminal holds it up.
    fn watch(&self, grader: &Grader, test: &Test, screen: &mut Screen) -> Result<Played, Failure> {
        let (sender, events) = mpsc::channel();
        let mut feed = Feed::new(sender, self.detail);
        let play = move || {
            let played = grader.play(test, &mut feed);
            feed.finish();
            played
        };
        thread::scope(|scope| {
            let game = thread::Builder::new().spawn_scoped(scope, play);
            let game = game.context("cannot start the game").judge_failure()?;
            print::stdout(|out| {
                events.into_iter().try_for_each(|event| {
                    screen.show(out, event)?;
                    out.flush()
                })
            })?;
            game.join().map_err(|_| anyhow!("the game's thread panicked")).judge_failure()?
        })
    }

    fn keep_log(&self, played: &Played) -> Result<(), Failure> {
        files::replace(&self.output, |out| out.write_all(&played.result.log())).judge_failure()
    }
}

fn title(solution: &Solution, test: &Test, input: Option<&Path>) -> String {
    let opponent = match (test.secret, input) {
        (Secret::Adversary, _) => "the adversary, which fixes no secret".to_owned(),
        (Secret::Fixed(code), None) => format!("the secret {code}"),
        (Secret::Fixed(code), Some(file)) => {
            format!("the secret {code}, from {}", text::path(file))
        }
    };
    format!("Playing {} against {opponent}.", solution.name())
}
