//! Finding a language's real program and the folders that it reads, before anything is confined.

use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use anyhow::{Context, anyhow, bail};

use super::catalogue;
use super::table::{Language, finds};
use super::template::Values;
use crate::files::{digest, folder_of};
use crate::system::{Grants, ProgramKind, disk, programs};
use crate::text;

/// Wrappers that pose as a compiler, and need a home folder and a server.
const COMPILER_CACHES: [&str; 3] = ["ccache", "sccache", "distcc"];

#[derive(Debug)]
pub struct Toolchain {
    /// As it is to be started: some programs go by the name that they are called with.
    pub program: PathBuf,
    /// Changes when the toolchain is replaced or upgraded, or its language's entry changes.
    pub identity: String,
    pub(super) runtime_grants: Grants,
    pub(super) compiler_grants: Grants,
    home: PathBuf,
    bin: PathBuf,
}

impl Toolchain {
    pub fn is_installed(language: &Language) -> bool {
        candidates(language).any(|(name, found)| {
            language.placeholder.is_none()
                || !Installation::behind(&found, name, language)
                    .is_err_and(|fault| is_placeholder(language, &fault))
        })
    }

    /// The first on PATH that works.
    pub fn find(language: &Language) -> anyhow::Result<Arc<Self>> {
        once((language.name.clone(), PathBuf::new()), || {
            let mut first_fault = None;
            for (name, found) in candidates(language) {
                match Installation::behind(&found, name, language) {
                    Ok(installation) => return installation.toolchain(Some(language)),
                    Err(fault) if is_placeholder(language, &fault) => {}
                    Err(fault) => first_fault = first_fault.or(Some(fault)),
                }
            }
            let how =
                language.install.as_ref().map(|how| format!(". Install it: {}", text::escape(how)));
            let (title, tool) = (&language.title, text::escape(&language.tool));
            let missing = || {
                anyhow!("{title} needs `{tool}`, which is not on PATH{}", how.unwrap_or_default())
            };
            Err(first_fault.unwrap_or_else(missing))
        })
    }

    /// The toolchain of a program that the user names: the runtime of `language`, or one that is
    /// not in the table and is taken to keep its files where most do.
    pub(super) fn of_runtime(
        found: &Path,
        language: Option<&Language>,
    ) -> anyhow::Result<Arc<Self>> {
        let known = language.and_then(|language| Some((language, language.runtime.as_ref()?)));
        let name = language.map(|language| language.name.clone()).unwrap_or_default();
        once((name, path::absolute(found)?), || match known {
            Some((language, runtime)) => {
                Installation::behind(found, runtime, language)?.toolchain(Some(language))
            }
            None => Installation::at(found)?.toolchain(None),
        })
    }

    /// The folder of its programs, or of its host's.
    pub(super) fn bin(&self) -> &Path {
        &self.bin
    }

    pub(super) fn fill_in(&self, values: Values) -> Values {
        values.with("tool", &self.program).with("bin", &self.bin).with("home", &self.home)
    }
}

/// A class has thousands of submissions, and asking a toolchain where it lives takes a process.
fn once(
    key: (String, PathBuf),
    find: impl FnOnce() -> anyhow::Result<Toolchain>,
) -> anyhow::Result<Arc<Toolchain>> {
    type Finding = Result<Arc<Toolchain>, String>;
    static FOUND: Mutex<BTreeMap<(String, PathBuf), Finding>> = Mutex::new(BTreeMap::new());
    let found = || FOUND.lock().expect("nothing panics with the lock held");
    let known = found().get(&key).cloned();
    let finding = known.unwrap_or_else(|| {
        let finding = find().map(Arc::new).map_err(|fault| format!("{fault:#}"));
        found().entry(key).or_insert(finding).clone()
    });
    finding.map_err(anyhow::Error::msg)
}

/// Some systems come with a program of the tool's name that only offers to install it.
fn is_placeholder(language: &Language, fault: &anyhow::Error) -> bool {
    finds(&language.placeholder, &fault.to_string())
}

/// The first on PATH under each of its names.
fn candidates(language: &Language) -> impl Iterator<Item = (&str, PathBuf)> {
    let is_cache = |found: &PathBuf| {
        let real = found.canonicalize();
        real.is_ok_and(|real| COMPILER_CACHES.iter().any(|cache| real.ends_with(cache)))
    };
    [&language.tool].into_iter().chain(&language.other_names).filter_map(move |name| {
        Some((name.as_str(), which::which_all(name).ok()?.find(|found| !is_cache(found))?))
    })
}

struct Installation {
    program: PathBuf,
    real: PathBuf,
    /// Other folders that it told us of.
    folders: Vec<PathBuf>,
}

impl Installation {
    fn at(program: &Path) -> anyhow::Result<Self> {
        let real = programs::real_file(program).with_context(|| text::path(program))?;
        Ok(Self { program: path::absolute(program)?, real, folders: Vec::new() })
    }

    /// `found` is a program of `language` that is called `name` when it is no version manager's shim.
    fn behind(found: &Path, name: &str, language: &Language) -> anyhow::Result<Self> {
        let plain = Self::at(found)?;
        let is_shim = || {
            let renamed =
                !plain.real.file_name().unwrap_or_default().to_string_lossy().starts_with(name);
            renamed || !matches!(ProgramKind::of(&plain.real), Ok(ProgramKind::Elf))
        };
        if language.ask.is_empty() || !(language.always_ask || is_shim()) {
            return Ok(plain);
        }
        // Only the compiler takes the question, where the runtime is another program.
        let asked = if language.run[0] == "{tool}" || language.runtime.as_deref() != Some(name) {
            found.to_owned()
        } else {
            found.with_file_name(&language.tool)
        };
        let mut answer = ask(&asked, &language.ask)?;
        let home = answer.remove(0);
        let program = if home.is_dir() {
            home.join("bin").join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
        } else {
            home
        };
        Ok(Self { folders: answer, ..Self::at(&program)? })
    }

    fn toolchain(self, language: Option<&Language>) -> anyhow::Result<Toolchain> {
        let host = language.and_then(|language| language.host.as_ref());
        let host = host.map(|name| Toolchain::find(catalogue::named(name)?)).transpose()?;
        let mut runtime_grants = self.runtime_grants(language);
        runtime_grants
            .readable
            .extend(host.iter().flat_map(|host| host.runtime_grants.readable.clone()));
        runtime_grants.quiet.extend(host.iter().flat_map(|host| host.runtime_grants.quiet.clone()));
        let mut compiler_grants = runtime_grants.clone();
        compiler_grants.readable.extend(self.parts(|name| {
            ["bin", "libexec", "include", "etc", "ssl"].contains(&name) || name.contains("-linux-")
        }));
        compiler_grants.readable.extend(host.iter().map(|host| host.bin.clone()));

        let version =
            (&self.real, disk::version_of(&self.real), host.as_ref().map(|host| &host.identity));
        let bin = folder_of(&self.real);
        Ok(Toolchain {
            identity: digest::of([format!("{version:?} {language:?}").as_bytes()]),
            home: folder_of(bin).to_owned(),
            bin: host.as_ref().map_or(bin, |host| &host.bin).to_owned(),
            program: self.program,
            runtime_grants,
            compiler_grants,
        })
    }

    fn runtime_grants(&self, language: Option<&Language>) -> Grants {
        let (parts, settings) = language.map(|it| (&*it.parts, &*it.settings)).unwrap_or_default();
        let mut readable = self.parts(|name| {
            ["lib", "lib64", "conf", "release"].contains(&name)
                || name.ends_with(".cfg")
                || parts.iter().any(|part| part == name)
        });
        readable.extend(self.data(settings));
        readable.extend(programs::own_files(&self.real));
        // An installation's other files, and folders that its packages point to, are not found.
        let quiet = self.homes().filter(|home| home.join("lib").is_dir() && !is_personal(home));
        let quiet = quiet
            .chain(self.folders.iter().map(PathBuf::as_path).filter(|folder| !is_personal(folder)));
        Grants { readable, quiet: quiet.map(Path::to_owned).collect(), ..Grants::default() }
    }

    /// The folders that it is installed under. They are never readable as a whole: for a program in
    /// ~/bin, that would be the user's home.
    fn homes(&self) -> impl Iterator<Item = &Path> {
        let bin = folder_of(&self.real);
        bin.parent().filter(|_| bin.ends_with("bin")).into_iter().chain(
            self.folders.iter().map(PathBuf::as_path).filter(|folder| folder.join("bin").is_dir()),
        )
    }

    /// The chosen entries of its homes.
    fn parts(&self, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        entries(self.homes().filter(|home| home.parent().is_some()).map(Path::to_owned), wanted)
    }

    /// Its settings, and what is shared under its name, as /usr/share/perl5 is for `perl`.
    fn data(&self, settings: &[String]) -> Vec<PathBuf> {
        let name = self.real.file_name().unwrap_or_default().to_string_lossy();
        let family: String = name.chars().take_while(char::is_ascii_alphabetic).collect();
        let is_setting = |entry: &str| settings.iter().any(|start| entry.starts_with(start));
        let is_shared =
            |entry: &str| is_setting(entry) || (family.len() > 2 && entry.starts_with(&family));
        let shares = self.homes().map(|home| home.join("share")).chain(["/usr/share".into()]);
        [entries(shares, is_shared), entries(["/etc".into()], is_setting)].concat()
    }
}

fn entries(
    folders: impl IntoIterator<Item = PathBuf>,
    wanted: impl Fn(&str) -> bool,
) -> Vec<PathBuf> {
    let all =
        folders.into_iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    all.filter(|entry| entry.file_name().to_str().is_some_and(&wanted))
        .map(|entry| entry.path())
        .collect()
}

/// Whether the folder holds the user's own work, where a quiet "not found" would hide a violation.
fn is_personal(folder: &Path) -> bool {
    [std::env::home_dir(), std::env::current_dir().ok()]
        .iter()
        .flatten()
        .any(|own| own.starts_with(folder))
}

/// Runs the program as the user would, and returns the paths that it prints: at least one.
fn ask(program: &Path, question: &[String]) -> anyhow::Result<Vec<PathBuf>> {
    let shown = text::path(program);
    let output = Command::new(program)
        .args(question)
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot start {shown}"))?;
    let said = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&said);
    // Java 8 calls the `jre` within its folder its home.
    let java_home =
        |line: &str| Some(line.trim().strip_prefix("java.home = ")?.trim_end_matches("jre").into());
    let paths = said.lines().map(|line| java_home(line).unwrap_or_else(|| PathBuf::from(line)));
    let paths: Vec<PathBuf> = paths.filter(|path| path.is_absolute()).collect();
    if !output.status.success() || paths.is_empty() {
        bail!(
            "{shown} does not work; mend it, or take it off PATH. It says:\n{}",
            text::shorten(said.trim(), 1000)
        );
    }
    Ok(paths)
}
