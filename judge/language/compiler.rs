//! Running a compiler on a copy of the source, confined, in each dialect until one builds.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, anyhow};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::bounded::{self, Finished};
use super::cache::{self, Cache};
use super::definition::{CompilerInputs, Dialect, Language};
use super::rejection::Rejection;
use super::source::SourceText;
use super::template::Values;
use super::toolchain::Toolchain;
use super::{copies, java};
use crate::files::digest;
use crate::results::{Blame, Failure};
use crate::system::{Exit, Launch, Pace, Sandbox, programs};
use crate::text;

/// The compiler's home and temporary folder, within the build's.
const SCRATCH: &str = ".tmp";

/// What a build is to be started with.
#[derive(Serialize, Deserialize)]
pub struct Product {
    /// Where the copies of the user's files are.
    pub places: Vec<String>,
    /// Java's main class.
    pub class: String,
    /// Its title.
    pub dialect: String,
}

pub struct Built {
    pub draft: TempDir,
    pub product: Product,
    /// How often the compiler warned that the source does not suit the dialect.
    misfits: usize,
}

pub struct Compiler<'a> {
    pub language: &'a Language,
    /// The only one to try, unless the source declares its own.
    pub dialect: Option<&'a str>,
    pub toolchain: &'a Toolchain,
    pub cache: &'a Cache,
    pub sandbox: &'a Sandbox,
}

type Attempt = Result<Built, Rejection>;

impl Compiler<'_> {
    /// A stray source in the folder must not spoil a program, so fewer are tried if all of them
    /// fail: those beside the entry point, and then that alone.
    pub fn compile(&self, texts: &[SourceText]) -> Result<Attempt, Failure> {
        let is_listed = |&index: &usize| {
            self.language.compile.inputs == CompilerInputs::AllSources
                && self.language.has_extension(&texts[index].place)
        };
        let all: Vec<usize> = [0].into_iter().chain((1..texts.len()).filter(is_listed)).collect();
        let mut beside = all.clone();
        beside.retain(|&index| texts[index].place.parent() == texts[0].place.parent());
        let mut selections = vec![all, beside, vec![0]];
        selections.dedup();

        let mut best = self.in_best_dialect(texts, &selections[0])?;
        for fewer in &selections[1..] {
            let Err(rejection @ Rejection { mishap: None, .. }) = &best else { break };
            let attempt = self.in_best_dialect(texts, fewer)?;
            if attempt.is_ok() || rejection.spares_the_source() {
                best = attempt;
            }
        }
        Ok(best)
    }

    fn in_best_dialect(&self, texts: &[SourceText], listed: &[usize]) -> Result<Attempt, Failure> {
        let code: String = texts.iter().map(|file| self.language.code_of(&file.text)).collect();
        let (mut builds, mut rejections) = (Vec::new(), Vec::new());
        for dialect in self.language.compile.dialects_for(&code, self.dialect) {
            let mut attempt = self.attempt(texts, listed, dialect, &dialect.optional_flags)?;
            if !dialect.optional_flags.is_empty()
                && attempt.as_ref().is_err_and(Rejection::spares_the_source)
            {
                attempt = self.attempt(texts, listed, dialect, &[])?;
            }
            match attempt {
                Ok(built) if built.misfits > 0 => builds.push(built),
                Err(rejection) if rejection.mishap.is_none() || !builds.is_empty() => {
                    rejections.push(rejection)
                }
                settled => return Ok(settled),
            }
        }
        let best = builds.into_iter().min_by_key(|built| built.misfits);
        Ok(best.ok_or_else(|| Rejection::furthest(rejections).expect("a language has a dialect")))
    }

    fn attempt(
        &self,
        texts: &[SourceText],
        listed: &[usize],
        dialect: &Dialect,
        optional_flags: &[String],
    ) -> Result<Attempt, Failure> {
        let language = self.language;
        let lay_out = || {
            let draft = self.cache.draft()?;
            fs::create_dir(draft.path().join(SCRATCH))?;
            copies::write(draft.path(), texts, language, dialect).map(|places| (draft, places))
        };
        let (draft, places) =
            lay_out().context("cannot make a folder to build in").judge_failure()?;
        let folder = draft.path();

        let folders = places.iter().filter_map(|place| Some(place.rsplit_once('/')?.0));
        let values = Values::new()
            .with("source", &places[0])
            .with_each("sources", listed.iter().map(|&index| &places[index]))
            .with_each("folders", BTreeSet::from_iter(folders));
        let flags = [&dialect.flags, optional_flags, &language.compile.flags].concat();
        let Finished { output, ending } = self.run(folder, values, &flags)?;
        let output = text::escape_lines(output)
            .replace(&text::escape(folder.join("").as_os_str().as_encoded_bytes()), "");
        self.cache.ensure_sound(&folder.join(&places[0]), &output).judge_failure()?;
        _ = fs::remove_dir_all(folder.join(SCRATCH));

        let stem = Path::new(&places[0]).file_stem().unwrap_or_default();
        let class = if language.run.starts_main_class {
            java::main_class(folder, stem)
        } else {
            Some(String::new())
        };
        let mishap = match (ending, class) {
            (Ok(Exit::Code(0)), _) if !self.has_all_to_run(folder, &places[0]) => {
                Some("made no program".into())
            }
            (Ok(Exit::Code(0)), None) => Some("found no `main` method".into()),
            (Ok(Exit::Code(0)), Some(class)) => {
                let misfits = language
                    .compile
                    .misfit
                    .iter()
                    .flat_map(|misfit| misfit.find_iter(&output))
                    .count();
                let product = Product { places, class, dialect: dialect.title.clone() };
                return Ok(Ok(Built { draft, product, misfits }));
            }
            (Ok(Exit::Code(_)), _) => None,
            (Ok(signal), _) => Some(signal.to_string()),
            (Err(limit), _) => Some(limit),
        };
        let output = language
            .compile
            .noise
            .iter()
            .fold(output, |output, noise| noise.replace_all(&output, "").into());
        Ok(Err(Rejection { output, places, dialect: dialect.title.clone(), mishap }))
    }

    fn has_all_to_run(&self, folder: &Path, source: &str) -> bool {
        let values = Values::new().with("build", folder).with("source", source);
        let files = &self.language.run.products;
        values.fill(files).iter().all(|file| Path::new(file).exists())
    }

    fn run(&self, folder: &Path, values: Values, flags: &[String]) -> Result<Finished, Failure> {
        let Self { language, toolchain, .. } = self;
        if language.compile.command.is_empty() {
            return Ok(Finished { output: Vec::new(), ending: Ok(Exit::Code(0)) });
        }
        let mut grants = toolchain.compiler_grants.clone();
        grants.hidden.extend(cache::possible_roots());
        let scratch = folder.join(SCRATCH);
        let mut values = toolchain.fill_in(values).with("kit", copies::KIT).with("tmp", &scratch);
        if language.compile.has_own_cache {
            let key =
                digest::of([&toolchain.identity, self.sandbox.level().name()].map(str::as_bytes));
            let shared = self
                .cache
                .folder(&key)
                .context("cannot make the compiler's cache")
                .judge_failure()?;
            values = values.with("cache", &shared);
            grants.writable.push(shared);
        }
        let words = language.compile.command.iter();
        let words = words
            .flat_map(|word| if word == "{flags}" { flags } else { std::slice::from_ref(word) });
        let mut program = values.program(words).bad_input()?;

        // A source can read its compiler's environment, so that too is bare. The user's PATH comes
        // last, for systems that keep the linker somewhere of their own.
        let theirs = env::var_os("PATH").unwrap_or_default();
        let rest = env::split_paths(programs::SYSTEM_PATH).chain(env::split_paths(&theirs));
        let search = env::join_paths([toolchain.bin.clone()].into_iter().chain(rest));
        let variables = [
            ("PATH", search.unwrap_or(theirs)),
            ("TMPDIR", scratch.clone().into()),
            ("HOME", scratch.into()),
            ("LANG", "C.UTF-8".into()),
            ("ONLINE_JUDGE", "true".into()),
        ];
        program.environment = variables.into();
        program.environment.extend(values.fill_variables(&language.compile.environment));

        let cannot_start = anyhow!("cannot start {}", text::path(&program.path));
        let launch = Launch { program, folder: folder.into(), grants, run_as: bounded::COMPILER };
        let cannot = "cannot confine the compiler";
        let confinement = self.sandbox.confine(launch).context(cannot).judge_failure()?;
        let mut launcher = confinement.launcher().context(cannot).judge_failure()?;
        bounded::run(launcher.start(Pace::Free).context(cannot_start).judge_failure()?)
    }
}
