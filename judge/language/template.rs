//! Filling in the commands of the language table.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Context;

use crate::results::Limits;
use crate::system::Program;
use crate::text;

pub struct Values(Vec<(&'static str, OsString)>);

impl Values {
    pub fn new() -> Self {
        Self(Vec::new()).with("exe", env::consts::EXE_SUFFIX)
    }

    /// With sizes for a runtime that manages its own memory.
    pub fn for_limits(limits: Limits) -> Self {
        /// What such a runtime keeps resident besides its heap.
        const RUNTIME_MIB: u64 = 48;
        let limit = limits.memory.kib() / 1024;
        // A heap that fits the limit makes the collector run before garbage can pass it.
        let heap = limit.saturating_sub(RUNTIME_MIB).max(16);
        // Starting small makes it run before the heap grows, too, which leaves room for a deep stack.
        let initial = (heap / 6).max(4);
        // One large array must fit in what the young generation leaves.
        let young = (heap / 32).max(2);
        let sizes =
            [("stack", limit.min(1024)), ("heap", heap), ("initial", initial), ("young", young)];
        sizes
            .into_iter()
            .fold(Self::new(), |values, (name, size)| values.with(name, size.to_string()))
    }

    pub fn with(self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.with_each(name, [value])
    }

    pub fn with_each(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.0.extend(values.into_iter().map(|value| (name, value.into())));
        self
    }

    pub fn fill<'a>(&self, words: impl IntoIterator<Item = &'a String>) -> Vec<OsString> {
        words.into_iter().flat_map(|word| self.fill_word(word)).collect()
    }

    /// A first word with no folder is looked for on PATH.
    pub fn program<'a>(
        &self,
        words: impl IntoIterator<Item = &'a String>,
    ) -> anyhow::Result<Program> {
        let mut words = self.fill(words).into_iter();
        let mut path = PathBuf::from(words.next().unwrap_or_default());
        if path.iter().count() == 1 {
            path = which::which(&path).ok().with_context(|| {
                format!("the language file names `{}`, which is not on PATH", text::path(&path))
            })?;
        }
        Ok(Program::new(path, words))
    }

    pub fn fill_variables(
        &self,
        variables: &'static BTreeMap<String, String>,
    ) -> impl Iterator<Item = (&'static str, OsString)> {
        variables.iter().map(|(name, value)| (name.as_str(), self.fill_word(value).swap_remove(0)))
    }

    /// Replaces each `{name}`, and repeats the word for a name with several values. What is put in
    /// is not looked at again, so a path may hold braces.
    fn fill_word(&self, word: &str) -> Vec<OsString> {
        let Some((before, (name, after))) =
            word.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        else {
            return vec![word.into()];
        };
        let known = self.0.iter().filter(|(known, _)| *known == name);
        let mut values: Vec<OsString> = known.map(|(_, value)| value.clone()).collect();
        if values.is_empty() {
            values.push(format!("{{{name}}}").into());
        }
        let ends = self.fill_word(after);
        let join = |value: &OsString, end: &OsString| {
            [before.as_ref(), &**value, end].into_iter().collect()
        };
        values.iter().flat_map(|value| ends.iter().map(move |end| join(value, end))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_repeats_its_word_and_other_braces_stay() {
        let values = Values::new().with("build", "/{a}").with_each("folders", ["x", "y"]);
        let words = ["-I{build}/{folders}!", "{}", "{other}", "{"].map(String::from);
        assert_eq!(values.fill(&words), ["-I/{a}/x!", "-I/{a}/y!", "{}", "{other}", "{"]);
    }
}
