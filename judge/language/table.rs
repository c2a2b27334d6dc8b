//! What a languages file says of a language. docs/languages.md explains each key.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::Path;

use indexmap::IndexMap;
use regex_lite::Regex;
use serde::Deserialize;

use crate::files;

use crate::system::programs;
use crate::text;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    /// As `--language` and `init` take it.
    #[serde(skip)]
    pub name: String,
    /// The flags of ours that made it what it is.
    #[serde(skip)]
    pub arguments: Vec<String>,
    pub title: String,
    pub extensions: Vec<String>,
    pub(super) companions: Vec<String>,
    pub(super) like: Option<String>,
    pub(super) on: BTreeMap<String, Language>,

    pub tool: String,
    pub(super) other_names: Vec<String>,
    pub install: Option<String>,
    pub(super) host: Option<String>,
    pub(super) ask: Words,
    pub(super) always_ask: bool,
    pub(super) placeholder: Option<Pattern>,
    pub(super) settings: Vec<String>,
    pub(super) parts: Vec<String>,

    pub(super) source: Option<String>,
    pub(super) source_folder: Option<String>,
    pub(super) needs_utf8: bool,
    pub(super) compile: Words,
    pub(super) flags: Words,
    pub(super) compiler_environment: BTreeMap<String, String>,
    pub(super) library: Vec<SuppliedFile>,
    pub(super) stand_ins: Vec<SuppliedFile>,
    pub(super) rewrite: Vec<Rewrite>,
    /// Never empty once the table is read.
    pub dialects: IndexMap<String, Dialect>,
    /// The only one to try.
    pub(super) dialect: Option<String>,
    pub(super) misfit: Option<Pattern>,
    pub(super) noise: Option<Pattern>,
    pub(super) hints: Vec<Hint>,
    pub not_code: Option<Pattern>,
    pub(super) entry_point: Option<Pattern>,
    pub imports: Option<Pattern>,

    pub(super) run: Words,
    pub(super) runtime: Option<String>,
    pub(super) runtime_flags: Words,
    pub(super) environment: BTreeMap<String, String>,
    pub out_of_memory: Vec<String>,
    pub flush: String,
    pub file_habit: String,
    /// What `init` writes; the first is the solution.
    pub starter: Vec<SuppliedFile>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Dialect {
    pub title: String,
    pub(super) like: Option<String>,
    pub(super) source: Option<String>,
    pub(super) flags: Words,
    pub(super) optional_flags: Words,
    pub(super) rewrite: Vec<Rewrite>,
    pub(super) declared_by: Option<Pattern>,
    pub(super) first_if: Option<Pattern>,
    pub(super) note: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rewrite {
    pub find: Pattern,
    pub put: Option<String>,
    #[serde(default)]
    pub names_a_file: bool,
}

/// What to add to the messages of a source that does not compile.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub code: Option<Pattern>,
    pub output: Option<Pattern>,
    pub say: String,
}

/// The table names it, and its text is fetched afterwards.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct SuppliedFile {
    pub name: String,
    #[serde(skip)]
    pub text: String,
}

/// Split as by a shell, with nothing expanded.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Words(pub Vec<String>);

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(Regex);

impl Language {
    /// Whether the program of this name runs it. An interpreter may go by any of its names.
    pub(super) fn has_runtime(&self, name: &str) -> bool {
        let is_other_name = self.run[0] == "{tool}" && self.other_names.iter().any(|it| it == name);
        self.runtime.as_ref().is_some_and(|runtime| runtime == name || is_other_name)
    }

    /// Whether a file that is no source of its own, such as a header, may be part of a program.
    pub fn is_companion(&self, file: &Path) -> bool {
        let file = files::without_txt(file);
        let mut names = [file.extension(), file.file_name()].into_iter().flatten();
        names.any(|name| self.companions.iter().any(|known| name.eq_ignore_ascii_case(known)))
    }

    /// The source with a space for each comment and literal.
    pub fn code_of(&self, source: &str) -> String {
        self.not_code.as_ref().map_or(source.into(), |rest| rest.replace_all(source, " ").into())
    }

    /// Its name, with the dialect if that is fixed: what two machines must agree on.
    pub fn variety(&self) -> String {
        self.dialect.iter().fold(self.name.clone(), |name, dialect| format!("{name} {dialect}"))
    }

    /// The name of the dialect that has this name or title.
    pub(super) fn dialect_called(&self, wanted: &str) -> Option<&String> {
        let is_it = |own: &str| !own.is_empty() && own.eq_ignore_ascii_case(wanted);
        let found =
            self.dialects.iter().find(|(name, dialect)| is_it(name) || is_it(&dialect.title));
        found.map(|(name, _)| name)
    }

    pub(super) fn dialect_names(&self) -> String {
        text::escape(Vec::from_iter(self.dialects.keys().map(String::as_str)).join(", "))
    }

    pub(super) fn has_extension(&self, file: &Path) -> bool {
        let extension = file.extension().unwrap_or_default();
        self.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    pub(super) fn supplies(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default();
        self.library.iter().any(|ours| name.eq_ignore_ascii_case(&ours.name))
    }

    /// Whether what it builds is started by another program.
    pub(super) fn is_interpreted(&self) -> bool {
        !self.run[0].starts_with("{build}")
    }

    /// The dialects to try on this code, likeliest first.
    pub(super) fn dialects_for(&self, code: &str, fixed: Option<&str>) -> Vec<&Dialect> {
        let declared = self.dialects.values().find(|dialect| finds(&dialect.declared_by, code));
        if let Some(only) = declared.or_else(|| self.dialects.get(fixed?)) {
            return vec![only];
        }
        let mut dialects = Vec::from_iter(self.dialects.values());
        dialects.sort_by_cached_key(|dialect| !finds(&dialect.first_if, code));
        dialects
    }
}

pub fn finds(pattern: &Option<Pattern>, text: &str) -> bool {
    pattern.as_ref().is_some_and(|pattern| pattern.is_match(text))
}

impl Words {
    pub fn mention(&self, placeholder: &str) -> bool {
        self.iter().any(|word| word.contains(placeholder))
    }
}

impl TryFrom<String> for Words {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        programs::split_command(&line).map(Self).ok_or("a quote is not closed")
    }
}

impl Deref for Words {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        Regex::new(&pattern).map(Self)
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}
