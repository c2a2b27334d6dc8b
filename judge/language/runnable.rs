//! A solution that is ready to be started.

use std::ffi::OsString;

use super::cache::Build;
use super::copies::Aliases;
use super::table::{Dialect, Language};
use crate::builtin::Builtin;
use crate::interactor::Rules;
use crate::results::{Blame, Failure};
use crate::system::programs::{self, NOWHERE, SYSTEM_PATH};
use crate::system::{Grants, Program};
use crate::text;

pub enum Prepared {
    Runnable(Box<Runnable>),
    CompileError(String),
}

impl Prepared {
    /// The title of the dialect that it was built in, where its language has several.
    pub fn dialect(&self) -> Option<String> {
        let Self::Runnable(runnable) = self else { return None };
        Some(runnable.dialect?.title.clone())
    }
}

#[derive(Debug)]
pub struct Runnable {
    pub program: Program,
    pub grants: Grants,
    /// Its language, where we know it.
    pub language: Option<&'static Language>,
    pub(super) dialect: Option<&'static Dialect>,
    pub(super) aliases: Aliases,
    pub(super) build: Option<Build>,
}

impl Runnable {
    pub fn new(program: Program, grants: Grants, language: Option<&'static Language>) -> Self {
        Self { program, grants, language, dialect: None, aliases: Aliases::default(), build: None }
    }

    pub fn builtin(builtin: Builtin, rules: Rules) -> Self {
        let arguments = ["solve".to_owned(), builtin.name()].into_iter().chain(rules.flags());
        let grants = Grants { readable: vec![programs::own_executable()], ..Grants::default() };
        Self::new(Program::new(programs::own_executable(), arguments), grants, None)
    }

    /// Puts the user's own file name into what the program or its runtime printed.
    pub fn in_users_terms(&self, text: String) -> String {
        self.aliases.apply(&text)
    }

    /// Adds the dialect to a failure's message, where another might have fared better.
    pub fn with_dialect(&self, message: String) -> String {
        match (self.dialect, self.language) {
            (Some(Dialect { title, note: Some(note), .. }), Some(language))
                if !message.is_empty() =>
            {
                let (note, names) = (text::escape(note), language.dialect_names());
                format!(
                    "{message}\nIt was built as {title}, where {note}; --dialect picks from {names}"
                )
            }
            _ => message,
        }
    }

    /// Games count only if the program was there for all of them.
    pub fn ensure_intact(&self) -> Result<(), Failure> {
        self.build.as_ref().map_or(Ok(()), Build::ensure_intact).judge_failure()
    }
}

/// All that a solution finds in its environment.
pub fn environment(rules: Rules) -> Vec<(&'static str, OsString)> {
    let mut variables: Vec<(&str, OsString)> = [
        ("PATH", SYSTEM_PATH),
        ("HOME", NOWHERE),
        ("LANG", "C.UTF-8"),
        ("ONLINE_JUDGE", "true"),
        ("COWJUDGE_PROTOCOL", "1"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        // The leak checker needs ptrace, and would fail every exit.
        ("ASAN_OPTIONS", "detect_leaks=0"),
    ]
    .map(|(name, value)| (name, value.into()))
    .into();
    // The Pascal unit takes guesses as numbers, and has to spell them.
    if rules.length() != Rules::OLYMPIAD.length() {
        variables.push(("COWJUDGE_LENGTH", rules.length().to_string().into()));
    }
    if rules.digits().contains(0) {
        variables.push(("COWJUDGE_ZERO", "1".into()));
    }
    variables
}
