//! The tests of a run, with the rules, the limits and the points that go with them.

mod builtin;
mod discovery;
pub mod generate;
mod names;
pub mod settings;
mod test_file;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::files::archive::{self, Allowance, Origins, Unpacker};
use crate::files::{self, FileError};
use crate::interactor::candidates::TooLarge;
use crate::interactor::{Candidates, Code, Points, Rules, Secret};
use crate::language::Catalogue;
use crate::results::standings::Column;
use crate::results::{Blame, Failure, Limits, MAX_TESTS, Test};
use crate::system::interrupt;
use crate::text;
use settings::{ContestFile, Settings};

/// What the tests share when nothing says what each is worth.
pub const DEFAULT_TOTAL: u64 = 100;

/// Games to play in place of test files.
#[derive(Clone, Debug, Default)]
pub struct SecretSelection {
    pub secrets: Vec<String>,
    pub all: bool,
    pub sample: Option<usize>,
    pub adversary: bool,
}

#[derive(Clone, Debug)]
pub struct SuiteRequest<'a> {
    /// A file, a folder or a zip; without it, the built-in set.
    pub tests: Option<&'a Path>,
    pub picks: SecretSelection,
    /// From the command line. They win over contest.toml.
    pub flags: Settings,
    /// The output folder, in which no tests are looked for.
    pub out: Option<&'a Path>,
    /// A source in one of these is refused as a test.
    pub languages: &'a Catalogue,
}

#[derive(Debug, Default)]
pub struct Suite {
    pub rules: Rules,
    pub limits: Limits,
    /// In natural order; never empty.
    pub tests: Vec<Test>,
    /// Every file that was read, which no output may overwrite: any contest.toml, and then the tests.
    pub files: Vec<PathBuf>,
    /// Files and folders that together hold all the secrets.
    pub places: Vec<PathBuf>,
    /// Those of `--secret`, which name their tests.
    pub given_secrets: Vec<String>,
    /// The contest.toml that applies, if it was found above a single test file.
    pub settings_from_above: Option<PathBuf>,
    pub warnings: Vec<String>,
}

impl Suite {
    pub fn load(request: &SuiteRequest) -> Result<Self, Failure> {
        let Some(zip) = request.tests.filter(|path| archive::is_zip(path)) else {
            return Self::read(request).bad_input();
        };
        interrupt::deferred(|| Self::unzip(zip, request))
    }

    /// The unpacked tests are gone again before any solution starts.
    fn unzip(zip: &Path, request: &SuiteRequest) -> Result<Self, Failure> {
        let (mut unpacker, mut origins) = (Unpacker::default(), Origins::default());
        let folder = unpacker.unpack(
            zip,
            Allowance::WHOLE,
            |path, _| files::is_hidden(path),
            &mut origins,
        )?;
        let folder = archive::wrapper_in(&folder, zip).unwrap_or(folder);
        let suite = Self::read(&SuiteRequest { tests: Some(&folder), ..request.clone() });
        let suite = suite.bad_input().map_err(|failure| origins.restore_in(failure))?;
        let warnings = suite.warnings.iter().map(|warning| origins.restore(warning)).collect();
        Ok(Self { files: vec![zip.to_owned()], places: vec![zip.to_owned()], warnings, ..suite })
    }

    /// The tests as the standings show them.
    pub fn columns(&self) -> Vec<Column> {
        let column = |test: &Test| Column { name: test.name.clone(), points: test.points.clone() };
        self.tests.iter().map(column).collect()
    }

    fn read(request: &SuiteRequest) -> anyhow::Result<Self> {
        if let Some(path) = request.tests {
            test_file::refuse_program(path, request.languages)?;
        }
        let contest = match request.tests {
            Some(path) if path.metadata().with_context(|| text::path(path))?.is_dir() => {
                ContestFile::in_folder(path)?
            }
            Some(file) => ContestFile::nearest_above(file)?,
            None => ContestFile::default(),
        };
        let settings = request.flags.clone().or(contest.settings.clone());
        let rules = settings.rules().with_context(|| match &contest.file {
            Some(file) if request.flags.rules().is_ok() => {
                format!("{}: impossible rules", text::path(file))
            }
            _ => "impossible rules".to_owned(),
        })?;
        let mut suite = Self { rules, limits: settings.limits(), ..Self::default() };
        suite.given_secrets.clone_from(&request.picks.secrets);
        suite.files.extend(contest.file.clone());
        if contest.lone_test.is_some() {
            suite.settings_from_above.clone_from(&contest.file);
        }
        suite.places.extend(request.tests.map(Path::to_owned));

        let picked = request.picks.games(rules)?;
        let has_own_names = picked.is_empty();
        let games = match request.tests {
            Some(path) if has_own_names => suite.read_files(path, request.out)?,
            None if has_own_names => builtin::games(rules)?,
            _ => picked,
        };
        let worth = settings
            .points
            .clone()
            .unwrap_or_else(|| Points::whole(DEFAULT_TOTAL).share(games.len()));
        suite.tests = games
            .into_iter()
            .map(|(name, secret)| Test { name, secret, points: worth.clone() })
            .collect();
        if has_own_names && request.flags.points.is_none() {
            let listed = contest.apply_test_points(&mut suite.tests)?;
            if settings.points.is_none() && (1..suite.tests.len()).contains(&listed) {
                suite.warnings.push(format!("the tests that [test-points] does not list are worth {worth} each; set `points` to choose"));
            }
        }
        Ok(suite)
    }

    /// One game: the pick if there is one, or else `input`, or else Input.txt in the current folder.
    pub fn single(
        input: Option<&Path>,
        picks: SecretSelection,
        flags: Settings,
        languages: &Catalogue,
    ) -> anyhow::Result<Self> {
        let file = match input {
            _ if picks.adversary || !picks.secrets.is_empty() => None,
            Some(folder) if folder.is_dir() => bail!("{} is a folder: name one test file", text::path(folder)),
            Some(zip) if archive::is_zip(zip) => bail!("{} is a zip: name one test file", text::path(zip)),
            Some(code) if !code.exists() && Code::from_ascii(code.as_os_str().as_encoded_bytes()).is_some() => {
                bail!("there is no file {0}: to play that secret, use --secret {0}", text::path(code))
            }
            Some(file) => Some(file.to_owned()),
            None => Some(files::find_any_case(Path::new("."), "Input.txt")?.context(
                "there is no Input.txt in this folder: write a secret in one, name another file, or use --secret",
            )?),
        };
        Self::read(&SuiteRequest { tests: file.as_deref(), picks, flags, out: None, languages })
    }

    fn read_files(
        &mut self,
        path: &Path,
        out: Option<&Path>,
    ) -> anyhow::Result<Vec<(String, Secret)>> {
        let found = discovery::find(path, out)?;
        let (mut games, mut faults) = (Vec::new(), found.faults);
        for (name, file) in found.tests {
            match test_file::read_secret(&file, self.rules) {
                Ok(secret) => games.push((name, Secret::Fixed(secret))),
                Err(fault) => faults.push(fault),
            }
            self.files.push(file);
        }
        all_or_nothing(faults)?;
        self.places.extend(found.linked);

        let strays =
            found.others.iter().filter(|file| test_file::holds_just_a_secret(file, self.rules));
        self.warnings.extend(strays.map(|file| {
            format!("{} holds a secret but is not named like a test, so it is not played: rename it to end in .in", text::path(file))
        }));
        let is_settings = |file: &&PathBuf| {
            file.file_name().is_some_and(|name| {
                name.to_string_lossy().to_lowercase().starts_with(settings::FILE_NAME)
            })
        };
        let unread =
            found.others.iter().filter(is_settings).filter(|file| !self.files.contains(file));
        self.warnings.extend(unread.map(|file| {
            format!(
                "{} is not read: settings count only in {}",
                text::path(file),
                text::path(&path.join(settings::FILE_NAME))
            )
        }));
        if games.is_empty() {
            let hints =
                self.warnings.iter().map(|warning| format!("\n{warning}")).collect::<String>();
            bail!(
                "{} has no tests. A test is named like 01/Input.txt, 01.in or input01.txt; `cowjudge gen` writes a set{hints}",
                text::path(path)
            );
        }
        Ok(games)
    }
}

/// Lists every fault in one error.
fn all_or_nothing(mut faults: Vec<FileError>) -> anyhow::Result<()> {
    match faults.len() {
        0 => Ok(()),
        1 => Err(faults.remove(0).into()),
        count => {
            let list: Vec<String> = faults.iter().map(FileError::to_string).collect();
            bail!("{count} faults in the tests:\n{}", list.join("\n"))
        }
    }
}

impl SecretSelection {
    pub fn codes(&self, rules: Rules) -> anyhow::Result<Vec<Code>> {
        if self.all {
            TooLarge::check(rules, MAX_TESTS, "--all")?;
            return Ok(rules.codes().collect());
        } else if let Some(count) = self.sample {
            let most = rules.count().min(MAX_TESTS);
            ensure!(
                (1..=most).contains(&count),
                "--sample takes from 1 to {most} secrets here, not {count}"
            );
            let mut sample = Vec::new();
            generate::fill(&mut sample, count, rules, 0);
            sample.sort_unstable();
            return Ok(sample);
        }
        let parse = |secret: &String| {
            rules
                .parse_code(secret)
                .with_context(|| format!("--secret {} is not a legal secret", text::quote(secret)))
        };
        self.secrets.iter().map(parse).collect()
    }

    /// Each is named by its secret; a secret given again is `1234-2`, and so on.
    fn games(&self, rules: Rules) -> anyhow::Result<Vec<(String, Secret)>> {
        let mut seen: HashMap<Code, usize> = HashMap::new();
        let name = |code| match *seen.entry(code).and_modify(|times| *times += 1).or_insert(1) {
            1 => (format!("{code}"), Secret::Fixed(code)),
            times => (format!("{code}-{times}"), Secret::Fixed(code)),
        };
        let mut games: Vec<_> = self.codes(rules)?.into_iter().map(name).collect();
        if self.adversary {
            TooLarge::check(rules, Candidates::LIMIT, "--adversary")?;
            games.push(("adversary".to_owned(), Secret::Adversary));
        }
        Ok(games)
    }
}
