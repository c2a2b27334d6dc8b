//! Points, limits and rules, from flags or from contest.toml. The file may come from a stranger, so
//! it can set nothing else.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Context;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::all_or_nothing;
use super::names::{self, Role};
use crate::files::{self, FileError};
use crate::interactor::rules::{Digits, RulesError};
use crate::interactor::{Points, Rules};
use crate::results::{Limits, MemoryLimit, MoveLimit, Test, TimeLimit};
use crate::text;

pub const FILE_NAME: &str = "contest.toml";
const MAX_BYTES: u64 = 8 << 20;

/// Each is `None` where nothing was said.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub points: Option<Points>,
    pub time_limit: Option<TimeLimit>,
    pub memory_limit: Option<MemoryLimit>,
    pub max_moves: Option<MoveLimit>,
    pub length: Option<usize>,
    pub digits: Option<Digits>,
    pub repeats: Option<bool>,
}

impl Settings {
    pub fn or(self, weaker: Self) -> Self {
        Self {
            points: self.points.or(weaker.points),
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            max_moves: self.max_moves.or(weaker.max_moves),
            length: self.length.or(weaker.length),
            digits: self.digits.or(weaker.digits),
            repeats: self.repeats.or(weaker.repeats),
        }
    }

    pub fn rules(&self) -> Result<Rules, RulesError> {
        let usual = Rules::OLYMPIAD;
        Rules::new(
            self.length.unwrap_or(usual.length()),
            self.digits.unwrap_or(usual.digits()),
            self.repeats.unwrap_or(usual.repeats()),
        )
    }

    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.unwrap_or(usual.memory),
            max_moves: self.max_moves.unwrap_or(usual.max_moves),
        }
    }
}

#[derive(Default)]
pub struct ContestFile {
    pub file: Option<PathBuf>,
    pub settings: Settings,
    /// If only one test file of this contest is played, its path from the contest's folder.
    pub lone_test: Option<PathBuf>,
    /// Each test's name, the offset at which it is written, and its points.
    test_points: Vec<(String, usize, Points)>,
    text: String,
}

type RawValue = Option<Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct ContestKeys {
    points: RawValue,
    time_limit: RawValue,
    memory_limit: RawValue,
    max_moves: RawValue,
    length: RawValue,
    digits: RawValue,
    repeats: RawValue,
    #[serde(default)]
    test_points: BTreeMap<String, Spanned<Value>>,
}

impl ContestFile {
    pub fn in_folder(folder: &Path) -> anyhow::Result<Self> {
        match files::find_any_case(folder, FILE_NAME)? {
            Some(file) => Self::parse(files::read_text(&file, MAX_BYTES)?, file),
            None => Ok(Self::default()),
        }
    }

    /// Finds the contest.toml nearest above one test file, so that the test is judged as it would be
    /// in a run of its whole folder.
    pub fn nearest_above(test: &Path) -> anyhow::Result<Self> {
        let test = absolute_without_parents(test).with_context(|| text::path(test))?;
        let current_folder = std::env::current_dir().unwrap_or_default();
        for folder in test.ancestors().skip(1) {
            // A home folder's parent often cannot be listed, and that is no reason to stop.
            if folder.read_dir().is_err() && !folder.join(FILE_NAME).exists() {
                continue;
            }
            let Some(file) = files::find_any_case(folder, FILE_NAME)? else { continue };
            let file = file.strip_prefix(&current_folder).unwrap_or(&file).to_owned();
            let contest = Self::parse(files::read_text(&file, MAX_BYTES)?, file)?;
            return Ok(Self { lone_test: Some(test.strip_prefix(folder)?.to_owned()), ..contest });
        }
        Ok(Self::default())
    }

    fn parse(text: String, file: PathBuf) -> anyhow::Result<Self> {
        // Text pasted from a web page comes with no-break spaces.
        let text = text.replace('\u{a0}', " ");
        let mut contest = Self { file: Some(file), text, ..Self::default() };
        let document: ContestKeys = toml::from_str(&contest.text).map_err(|error| {
            contest.fault(
                error.span().map_or(0, |span| span.start),
                text::escape(error.message().replace("unknown field", "unknown key")),
            )
        })?;
        let mut faults = Vec::new();
        let settings = Settings {
            points: contest.value("points", document.points, &mut faults),
            time_limit: contest.value("time-limit", document.time_limit, &mut faults),
            memory_limit: contest.value("memory-limit", document.memory_limit, &mut faults),
            max_moves: contest.value("max-moves", document.max_moves, &mut faults),
            length: contest.value("length", document.length, &mut faults),
            digits: contest.value("digits", document.digits, &mut faults),
            repeats: contest.value("repeats", document.repeats, &mut faults),
        };
        let test_points = document.test_points.into_iter().filter_map(|(name, entry)| {
            let offset = entry.span().start;
            contest
                .value(&text::quote(&name), Some(entry), &mut faults)
                .map(|points| (name, offset, points))
        });
        (contest.settings, contest.test_points) = (settings, test_points.collect());
        all_or_nothing(faults).map(|()| contest)
    }

    /// Reads a value as its flag would be read. A number is taken as it is written, so 0.1 is exact.
    fn value<T: FromStr<Err: Display>>(
        &self,
        key: &str,
        entry: RawValue,
        faults: &mut Vec<FileError>,
    ) -> Option<T> {
        let entry = entry?;
        let written = match entry.get_ref() {
            Value::String(text) => text.clone(),
            _ => self
                .text
                .get(entry.span())
                .unwrap_or_default()
                .trim_start_matches('+')
                .replace('_', ""),
        };
        let fault = |cause| {
            self.fault(
                entry.span().start,
                format!("{key} cannot be {}: {cause}", text::quote(&written)),
            )
        };
        written.parse().map_err(|cause| faults.push(fault(cause))).ok()
    }

    fn fault(&self, offset: usize, cause: String) -> FileError {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        FileError::new(self.file.as_deref().unwrap_or(FILE_NAME.as_ref()), Some(line), cause)
    }

    /// Gives the tests that `[test-points]` lists their points, and returns how many those are.
    pub fn apply_test_points(&self, tests: &mut [Test]) -> anyhow::Result<usize> {
        if self.test_points.is_empty() {
            return Ok(0);
        }
        if let Some(path) = &self.lone_test {
            let Some(points) = self.points_of(path) else { return Ok(0) };
            tests[0].points = points.clone();
            return Ok(1);
        }
        let named = || tests.iter().enumerate();
        let any_case = named().map(|(index, test)| (test.name.to_lowercase(), index));
        let indices: HashMap<String, usize> =
            any_case.chain(named().map(|(index, test)| (test.name.clone(), index))).collect();
        let mut faults = Vec::new();
        for (name, offset, points) in &self.test_points {
            match indices.get(name).or_else(|| indices.get(&name.to_lowercase())) {
                Some(&index) => tests[index].points = points.clone(),
                None => {
                    let (name, first) = (text::quote(name), text::quote(&tests[0].name));
                    faults.push(self.fault(
                        *offset,
                        format!("no test is called {name}; their names are like {first}"),
                    ));
                }
            }
        }
        all_or_nothing(faults).map(|()| self.test_points.len())
    }

    /// The points that `[test-points]` gives to the test at this path from the contest's folder.
    fn points_of(&self, path: &Path) -> Option<&Points> {
        let Role::Test(test) = names::role_of(path) else { return None };
        let listed = || self.test_points.iter();
        let in_any_case = || listed().find(|(name, ..)| name.to_lowercase() == test.to_lowercase());
        let (_, _, points) = listed().find(|(name, ..)| *name == test).or_else(in_any_case)?;
        Some(points)
    }
}

/// Makes a path absolute and resolves its `..`. Links after the last `..` stay, because a folder of
/// tests may hold a link to a test that is kept elsewhere.
fn absolute_without_parents(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let Some(start) = path.ancestors().find(|start| start.ends_with("..")) else { return Ok(path) };
    let rest = path.strip_prefix(start).expect("an ancestor is a prefix");
    Ok(dunce::canonicalize(start)?.join(rest))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::interactor::seeded;

    fn parse(text: &str) -> Result<ContestFile, String> {
        ContestFile::parse(text.into(), FILE_NAME.into()).map_err(|error| error.to_string())
    }

    #[test]
    fn values_are_read_as_flags_are_with_or_without_quotes() {
        let settings = parse("points =\u{a0}0.1\ntime-limit = 2\nmemory-limit = '64MiB'\nmax-moves = 1_000\ndigits = '1-6'\nrepeats = true").unwrap().settings;
        assert_eq!(settings.points.as_ref().unwrap().exact(), "1/10");
        assert_eq!(
            settings.limits().flags().join(" "),
            "--time-limit 2s --memory-limit 64MiB --max-moves 1000"
        );
        assert_eq!(settings.rules().unwrap().count(), 1296);
    }

    #[test]
    fn a_fault_names_its_line() {
        for (text, fault) in [
            ("\nsandbox = 'off'", "contest.toml:2: unknown key `sandbox`"),
            ("points = -5", "contest.toml:1: points cannot be \"-5\""),
            ("points = 5\n[test-points]\n07 = 'many'", "contest.toml:3: \"07\" cannot be \"many\""),
            ("points = 5\ntime-limit = 1s", "contest.toml:2: "),
        ] {
            let error = parse(text).err().unwrap();
            assert!(error.starts_with(fault), "{error}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_text_is_read_or_refused_by_name(text in "(points|digits|\\[test-points\\]|[ =\n.\"0-9é\\[\\]{}-]){0,14}|\\PC*") {
            if let Err(error) = parse(&text) {
                prop_assert!(error.contains(FILE_NAME));
            }
        }
    }
}
