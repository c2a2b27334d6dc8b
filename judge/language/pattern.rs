//! The regular expressions of a languages file.

use std::ops::Deref;
use std::sync::OnceLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use toml::de::{DeTable, DeValue};

/// Every key of a languages file whose value is a [`Pattern`].
const KEYS: &[&str] = &[
    "code",
    "declared-by",
    "defines",
    "entry-point",
    "find",
    "first-if",
    "frame",
    "imports",
    "includes",
    "killed",
    "misfit",
    "mistake",
    "noise",
    "not-code",
    "out-of-memory",
    "only-if",
    "output",
    "placeholder",
    "prototypes",
    "report",
    "retry-if",
    "stderr",
];

/// A regular expression that is compiled when it is first used, because compiling all of them
/// would take longer than a game. Its key must be in [`KEYS`], so that a wrong pattern is refused
/// when the user's file is read, and cannot cause a panic here.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Pattern {
    text: String,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        self.compiled.get_or_init(|| Regex::new(&self.text).expect("the pattern has been checked"))
    }
}

/// Whether there is a pattern, and it matches somewhere in `text`.
pub fn matches(pattern: &Option<Pattern>, text: &str) -> bool {
    pattern.as_ref().is_some_and(|pattern| pattern.is_match(text))
}

/// The first invalid pattern in a parsed languages file: its offset in bytes, and what is wrong.
pub fn first_invalid(table: &DeTable) -> Option<(usize, regex_lite::Error)> {
    table.iter().find_map(|(key, value)| match value.get_ref() {
        DeValue::String(text) if KEYS.contains(&key.get_ref().as_ref()) => {
            Regex::new(text).err().map(|error| (value.span().start, error))
        }
        DeValue::Table(nested) => first_invalid(nested),
        DeValue::Array(items) => {
            items.iter().filter_map(|item| item.get_ref().as_table()).find_map(first_invalid)
        }
        _ => None,
    })
}

/// What a runtime prints as it dies of some cause: a regular expression, or a list of plain phrases.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "a regular expression, or a list of phrases")]
pub enum LastWords {
    Pattern(Pattern),
    Phrases(Vec<String>),
}

impl LastWords {
    /// Whether `stderr` ends with these words. The rest of their line may follow them, and so may a
    /// stack trace of indented lines. Any other line shows that the program lived on.
    pub fn are_at_end_of(&self, stderr: &str) -> bool {
        let end = match self {
            Self::Pattern(pattern) => pattern.find_iter(stderr).last().map(|found| found.end()),
            Self::Phrases(phrases) => {
                phrases.iter().filter_map(|it| Some(stderr.rfind(it)? + it.len())).max()
            }
        };
        let is_in_a_trace = |line: &str| line.is_empty() || line.starts_with(char::is_whitespace);
        end.is_some_and(|end| stderr[end..].lines().skip(1).all(is_in_a_trace))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_phrase_counts_only_at_the_end_of_stderr() {
        let words = LastWords::Phrases(vec!["[FATAL] no memory".into()]);
        assert!(
            words.are_at_end_of("a log\nbot.rb:1: [FATAL] no memory (10 GB)\n\tfrom bot.rb:7\n\n")
        );
        assert!(!words.are_at_end_of("[FATAL] no memory\nbot.rb:1: divided by 0\n"));
    }
}
