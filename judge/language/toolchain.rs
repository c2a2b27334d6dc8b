//! Finding a language's real program, and the folders that it reads, before anything is confined.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::anyhow;

use super::cache::Build;
use super::definition::Language;
use super::installation::{Installation, NotFound};
use super::template::Values;
use crate::files::{digest, folder_of};
use crate::system::{Grants, disk};
use crate::text;

/// Wrappers that pose as a compiler. They need a home folder and a server, so they are skipped.
const COMPILER_CACHES: [&str; 3] = ["ccache", "sccache", "distcc"];

/// An installed compiler or runtime.
#[derive(Debug)]
pub struct Toolchain {
    /// The path to start it by. Links are not resolved, because some programs act
    /// differently under different names.
    pub program: PathBuf,
    /// A digest that changes when the toolchain is replaced or upgraded.
    pub identity: String,
    pub(super) runtime_grants: Grants,
    pub(super) compiler_grants: Grants,
    /// The folder of its programs. For Kotlin, which runs on Java, it is the folder of `java`.
    pub(super) bin: PathBuf,
    /// The installation folder: `/opt/kotlin` for `/opt/kotlin/bin/kotlinc`.
    home: PathBuf,
    /// The paths that the language's `tool-files` found, by their names.
    files: BTreeMap<String, Vec<PathBuf>>,
    /// The digests of the languages for which it has built a known good source in this run.
    pub(super) checked_languages: Mutex<HashSet<String>>,
    /// The precompiled headers of this run, by their cache keys. `None` if one could not be made.
    pub(super) precompiled_headers: Mutex<HashMap<String, Option<Build>>>,
}

impl Toolchain {
    /// `host` is the toolchain whose runtime this one needs, as Kotlin needs Java's.
    fn new(
        installation: Installation,
        language: Option<&Language>,
        host: Option<&Self>,
    ) -> anyhow::Result<Self> {
        let mut runtime_grants = installation.runtime_grants(language.map(|it| &it.toolchain));
        let mut compiler_only = installation.compiler_folders();
        if let Some(host) = host {
            runtime_grants.readable.extend_from_slice(&host.runtime_grants.readable);
            runtime_grants.quiet.extend_from_slice(&host.runtime_grants.quiet);
            compiler_only.push(host.bin.clone());
        }
        let mut compiler_grants = runtime_grants.clone();
        compiler_grants.readable.extend(compiler_only);

        let version = disk::version_of(&installation.real_program);
        let versions = serde_json::to_vec(&(version, host.map(|it| &it.identity)))?;
        let paths = [&installation.real_program].into_iter();
        let paths = paths.chain(installation.files.values().flatten());
        let paths = paths.map(|path| path.as_os_str().as_encoded_bytes());
        let own_bin = folder_of(&installation.real_program);
        Ok(Self {
            identity: digest::of(paths.chain([versions.as_slice()])),
            home: folder_of(own_bin).to_owned(),
            bin: host.map_or(own_bin, |host| &host.bin).to_owned(),
            program: installation.program,
            files: installation.files,
            runtime_grants,
            compiler_grants,
            checked_languages: Mutex::default(),
            precompiled_headers: Mutex::default(),
        })
    }

    /// Adds `{tool}`, `{bin}`, `{home}` and the language's `tool-files` to `values`.
    pub(super) fn add_placeholders(&self, values: Values) -> Values {
        let values =
            values.with("tool", &self.program).with("bin", &self.bin).with("home", &self.home);
        self.files.iter().fold(values, |values, (name, paths)| values.with_each(name, paths))
    }
}

type Lookup = Result<Arc<Toolchain>, NotFound>;

/// The toolchains that have been looked for. `standings` may grade thousands of submissions, and asking a
/// toolchain where it lives takes a process, so each is looked for once.
#[derive(Debug, Default)]
pub struct Toolchains(Mutex<HashMap<LookupKey, Lookup>>);

#[derive(Debug, PartialEq, Eq, Hash)]
enum LookupKey {
    Language(String),
    Runtime(PathBuf),
}

impl Toolchains {
    pub fn of_language(&self, language: &Language) -> anyhow::Result<Arc<Toolchain>> {
        self.look_up(language).map_err(|not_found| match not_found {
            NotFound::Broken(cause) => anyhow!(cause),
            NotFound::Missing => {
                let tool = text::escape(&language.toolchain.tool);
                let advice = match &language.toolchain.install {
                    Some(command) => format!(". Install it: {}", text::escape(command)),
                    None => String::new(),
                };
                anyhow!("{} needs `{tool}`, which is not on PATH{advice}", language.title)
            }
        })
    }

    pub fn is_installed(&self, language: &Language) -> bool {
        !matches!(self.look_up(language), Err(NotFound::Missing))
    }

    /// The toolchain of a program that the user names. It is the runtime of `language`, or else an
    /// unknown program, which is assumed to keep its files in `lib` and the other usual folders.
    pub fn of_runtime(
        &self,
        program: &Path,
        language: Option<&Language>,
    ) -> anyhow::Result<Arc<Toolchain>> {
        let lookup = self.cached(LookupKey::Runtime(path::absolute(program)?), || {
            match language.and_then(|it| Some((it, it.run.runtime.as_ref()?))) {
                Some((language, name)) => self
                    .toolchain_with_host(Installation::resolve(program, name, language)?, language),
                None => Ok(Toolchain::new(Installation::at(program)?, None, None)?),
            }
        });
        lookup.map_err(|not_found| match not_found {
            NotFound::Broken(cause) => anyhow!(cause),
            NotFound::Missing => anyhow!("{} is not fully installed", text::path(program)),
        })
    }

    /// Tries each candidate on PATH. If none works, the error is that of the first broken one.
    fn look_up(&self, language: &Language) -> Lookup {
        self.cached(LookupKey::Language(language.name.clone()), || {
            let mut not_found = NotFound::Missing;
            for (name, program) in candidates(language) {
                let found = Installation::resolve(&program, name, language);
                match found.and_then(|found| found.with_tool_files(&language.toolchain)) {
                    Ok(installation) => return self.toolchain_with_host(installation, language),
                    Err(error) if matches!(not_found, NotFound::Missing) => not_found = error,
                    Err(_) => {}
                }
            }
            Err(not_found)
        })
    }

    /// Makes the toolchain, after finding that of the language's host if it has one.
    fn toolchain_with_host(
        &self,
        installation: Installation,
        language: &Language,
    ) -> Result<Toolchain, NotFound> {
        let host = language.host.as_ref().map(|host| self.of_language(host)).transpose()?;
        Ok(Toolchain::new(installation, Some(language), host.as_deref())?)
    }

    /// The earlier result for `key`, or else that of `find`. The lock is not held during `find`,
    /// which may look up another toolchain.
    fn cached(&self, key: LookupKey, find: impl FnOnce() -> Result<Toolchain, NotFound>) -> Lookup {
        let lookups = || self.0.lock().expect("nothing panics with the lock held");
        if let Some(known) = lookups().get(&key) {
            return known.clone();
        }
        let lookup = find().map(Arc::new);
        lookups().entry(key).or_insert(lookup).clone()
    }
}

/// For each name of the language's tool, the first program of that name on PATH.
fn candidates(language: &Language) -> impl Iterator<Item = (&str, PathBuf)> {
    let is_compiler_cache = |program: &PathBuf| {
        let real = program.canonicalize();
        real.is_ok_and(|real| COMPILER_CACHES.iter().any(|cache| real.ends_with(cache)))
    };
    let names = [&language.toolchain.tool].into_iter().chain(&language.toolchain.other_names);
    names.filter_map(move |name| {
        let program = which::which_all(name).ok()?.find(|program| !is_compiler_cache(program))?;
        Some((name.as_str(), program))
    })
}
