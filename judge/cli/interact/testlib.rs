//! Handles the arguments that other judges add to an interactor's command line. testlib adds
//! `[ANSWER [REPORT [-appes]]]`, and ejudge adds `[ANSWER] [PID] [INFO]`.

use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::cli::exit;
use crate::files;
use crate::results::Failure;
use crate::text;

/// The exit code for bad usage. ejudge takes the usual code, 2, for the contestant's mistake.
pub fn bad_usage_code() -> u8 {
    if under_ejudge() { exit::JUDGE_FAILED } else { exit::BAD_USAGE }
}

/// Whether ejudge has started this process as its interactor.
fn under_ejudge() -> bool {
    std::env::var_os("EJUDGE").is_some()
}

#[derive(clap::Args)]
pub struct TestlibArguments {
    /// The answer file that testlib passes; it is ignored
    answer: Option<PathBuf>,

    /// The file that testlib wants the verdict in. A number is ejudge's process id, and is ignored
    report: Option<PathBuf>,

    /// Write REPORT in testlib's XML
    #[arg(value_name = "-appes", allow_hyphen_values = true)]
    last: Option<PathBuf>,
}

impl TestlibArguments {
    fn wants_xml(&self) -> bool {
        self.last.as_ref().is_some_and(|last| last.as_os_str().eq_ignore_ascii_case("-appes"))
    }

    /// True if the arguments are ejudge's. Then no report may be written, because the argument in
    /// REPORT's position may name one of the test's files.
    fn are_from_ejudge(&self) -> bool {
        let is_number =
            |word: &PathBuf| word.to_str().is_some_and(|word| word.parse::<u32>().is_ok());
        let has_process_id = self.answer.iter().chain(&self.report).any(is_number);
        !self.wants_xml() && (under_ejudge() || has_process_id)
    }

    pub fn check(&self) -> anyhow::Result<()> {
        match &self.last {
            Some(last) if !self.wants_xml() && !self.are_from_ejudge() => {
                bail!("only -appes may follow REPORT, and {} is not that", text::path(last))
            }
            _ => Ok(()),
        }
    }

    /// Writes REPORT if one is wanted, unless it is one of the `protected` files. `game` holds
    /// whether the game was won, and its summary.
    pub fn report<'a>(
        &'a self,
        game: &Result<(bool, String), Failure>,
        protected: impl Iterator<Item = &'a Path>,
    ) -> anyhow::Result<()> {
        let Some(report) = self.report.as_ref().filter(|_| !self.are_from_ejudge()) else {
            return Ok(());
        };
        let (outcome, message) = match game {
            Ok((true, summary)) => ("accepted", summary.clone()),
            Ok((false, summary)) => ("wrong-answer", summary.clone()),
            Err(Failure::BadInput(error) | Failure::CannotStart(error) | Failure::Judge(error)) => {
                ("fail", text::escape_lines(format!("{error:#}")))
            }
            Err(Failure::Interrupted) => return Ok(()),
        };
        let content = if self.wants_xml() { xml(outcome, &message) } else { message };
        files::check_output(report, protected.chain(self.answer.as_deref()))?;
        files::replace(report, |out| writeln!(out, "{content}"))
    }
}

/// Writes the report in ASCII, with testlib's exact spacing, because some readers only match text.
fn xml(outcome: &str, message: &str) -> String {
    let escaped = String::from_iter(message.chars().map(|character| match character {
        '<' | '>' | '&' | '"' | '\u{7f}'.. => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    }));
    let declaration = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    format!(r#"{declaration}<result outcome = "{outcome}">{escaped}</result>"#)
}
