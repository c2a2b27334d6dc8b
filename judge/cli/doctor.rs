//! `cowjudge doctor`

use std::fs;

use super::exit::{Outcome, Status};
use super::flags::LanguageFileFlag;
use super::print;
use crate::grade::Grader;
use crate::interactor::{Points, Rules, Secret};
use crate::language::{self, Conditions, Language, Solution, Source, Toolchain};
use crate::results::{Blame, Failure, Test, TestResult};
use crate::system::{Sandbox, Support, interrupt, scratch};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Exits with 1 if a toolchain is installed but does not work.

Example:
  cowjudge doctor")]
pub struct Doctor {
    #[command(flatten)]
    language_file: LanguageFileFlag,
}

impl Doctor {
    pub fn execute(self) -> Outcome {
        language::customise(self.language_file.path.as_deref(), &[]).bad_input()?;
        let support = Support::probe();
        print::stdout(|out| {
            writeln!(out, "Sandbox: {}", support.level().name())?;
            for (part, finding) in support.parts() {
                writeln!(out, "  {part:<20}  {finding}")?;
            }
            writeln!(out, "\nLanguages:")
        })?;
        support.shortfall().inspect(|shortfall| print::warning(shortfall));

        let conditions = Conditions { sandbox: Sandbox::new(support), ..Conditions::default() };
        let mut all_work = true;
        for language in language::all() {
            let finding = if !Toolchain::is_installed(language) {
                format!(
                    "missing  {}",
                    text::escape(language.install.as_ref().unwrap_or(&language.tool))
                )
            } else if language.starter.is_empty() {
                "found    it has no starter to play".into()
            } else {
                let (works, detail) = examine(language, &conditions)?;
                all_work &= works;
                format!(
                    "{}  {}",
                    if works { "ok     " } else { "BROKEN " },
                    detail.replace('\n', "\n    | ")
                )
            };
            print::stdout(|out| writeln!(out, "  {:<10}  {finding}", language.title))?;
        }
        Ok(Status::passed_if(all_work))
    }
}

fn examine(
    language: &'static Language,
    conditions: &Conditions,
) -> Result<(bool, String), Failure> {
    let played = Toolchain::find(language)
        .bad_input()
        .and_then(|toolchain| Ok((toolchain, play_starter(language, conditions)?)));
    match played {
        Ok((toolchain, game)) if game.is_solved() => Ok((
            true,
            format!("{:>4} ms  {}", game.usage.cpu.as_millis(), text::path(&toolchain.program)),
        )),
        Ok((_, game)) => {
            Ok((false, format!("its starter got `{}`:\n{}", game.verdict, game.message)))
        }
        Err(Failure::BadInput(error) | Failure::CannotStart(error) | Failure::Judge(error)) => {
            Ok((false, text::escape_lines(format!("{error:#}"))))
        }
        Err(Failure::Interrupted) => Err(Failure::Interrupted),
    }
}

fn play_starter(
    language: &'static Language,
    conditions: &Conditions,
) -> Result<TestResult, Failure> {
    interrupt::deferred(|| {
        let (folder, starter) = (scratch::folder().judge_failure()?, &language.starter[0]);
        let file = folder.path().join(&starter.name);
        fs::write(&file, &starter.text).judge_failure()?;
        let last_code = Rules::OLYMPIAD.nth_code(Rules::OLYMPIAD.count() - 1);
        let test = Test {
            name: "doctor".into(),
            secret: Secret::Fixed(last_code),
            points: Points::default(),
        };
        Ok(Grader::prepare(&Solution::Source(Source::single(file, language)), conditions)?
            .play(&test, &mut ())?
            .result)
    })
}
