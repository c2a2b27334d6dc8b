//! `cowjudge init`

use std::path::PathBuf;

use anyhow::Context;

use super::exit::{Outcome, Status};
use super::flags::LanguageFileFlag;
use super::print;
use crate::files;
use crate::language::{Catalogue, Solution, Source};
use crate::results::Blame;
use crate::system::programs;
use crate::text;

const INPUT: (&str, &str) = ("Input.txt", "4271\n");

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cowjudge init pascal
  cowjudge init python my-guesser")]
pub struct Init {
    /// pascal, c, cpp, rust, python, pypy, java, javascript, csharp, go or kotlin
    language: String,

    /// Where they go; nothing in it is overwritten [default: here]
    dir: Option<PathBuf>,

    #[command(flatten)]
    language_file: LanguageFileFlag,
}

impl Init {
    pub fn execute(self) -> Outcome {
        // The commands that it prints are for the new folder.
        let file = self.language_file.path.map(std::path::absolute).transpose().bad_input()?;
        let languages = Catalogue::load(file.as_deref(), &[]).bad_input()?;
        let language = languages.named(&self.language).bad_input()?;
        let no_starter = || format!("the language file gives {} no `starter`", language.title);
        let starter = language.starter.first().with_context(no_starter).bad_input()?;

        let dir = self.dir.clone().unwrap_or_default();
        let has_input = !matches!(files::find_any_case(&dir.join("."), INPUT.0), Ok(None))
            && dir.join(".").is_dir();
        let kit = language.starter.iter().map(|file| (&*file.name, &*file.text));
        let kit = kit.chain((!has_input).then_some(INPUT));
        let kit: Vec<(&str, &str)> = kit.collect();
        files::create_files(self.dir.as_deref().unwrap_or(".".as_ref()), &kit)?;

        print::stdout(|out| {
            let names: Vec<String> =
                kit.iter().map(|(name, _)| text::path(&dir.join(name))).collect();
            writeln!(out, "Wrote {}. Next:", names.join(", "))?;
            if self.dir.is_some() {
                writeln!(out, "  cd {}", programs::command_line(&[text::path(&dir)]))?;
            }
            let solution = Solution::Source(Source::single((&starter.name).into(), language));
            let solution = programs::command_line(&solution.arguments());
            writeln!(
                out,
                "  cowjudge debug {solution}      # the game in Input.txt, move by move"
            )?;
            writeln!(out, "  cowjudge run {solution}        # the score on the built-in tests")?;
            writeln!(out, "  cowjudge run {solution} --all  # every secret")
        })?;
        Ok(Status::Passed)
    }
}
