//! Helpers for every test of the command line: a scratch folder to run `cowjudge` in, checks of what
//! it printed, and a way to skip a test whose toolchain is missing.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::{Duration, Instant};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const COWJUDGE: &str = env!("CARGO_BIN_EXE_cowjudge");

/// A path below the project's root.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder that all tests share, and that is kept between runs. Its path is made absolute because
/// under Wine the one from cargo has no drive letter.
fn shared_folder(name: &str) -> PathBuf {
    std::path::absolute(env!("CARGO_TARGET_TMPDIR")).unwrap().join(name)
}

/// This operating system's error message for a missing file.
pub fn not_found(file: &str) -> String {
    format!("{file}: {}", std::io::Error::from_raw_os_error(2))
}

/// How long a test waits for what must happen, even on a very busy machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Calls `poll` until it returns something, and fails the test if that takes longer than [`PATIENCE`].
#[track_caller]
pub fn eventually<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(Instant::now() < deadline, "never saw {what}");
        sleep(Duration::from_millis(5));
    }
}

/// Says that the test is skipped because `what` is missing. It fails the test instead if
/// `COWJUDGE_INSTALLED` lists `what`, or if `COWJUDGE_NO_SKIP` is set.
pub fn skip(what: &str) {
    let promised = env::var("COWJUDGE_INSTALLED").unwrap_or_default();
    assert!(promised.split(' ').all(|program| program != what), "{what} should be installed");
    assert!(
        env::var_os("COWJUDGE_NO_SKIP").is_none(),
        "COWJUDGE_NO_SKIP is set, but {what} is missing"
    );
    say_skipped(what);
}

fn say_skipped(what: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    // The test harness would hide the output of `eprintln!` when a test passes.
    std::io::stderr().write_all(format!("skipped {test}: {what} is missing\n").as_bytes()).unwrap();
}

/// The name of a program on this system. On Windows, `python3` is often a stub that opens the Store.
pub fn name_here(program: &str) -> &str {
    if cfg!(windows) && program == "python3" { "python" } else { program }
}

/// Whether all these programs are installed. If not, the test has been declared skipped.
pub fn installed(programs: &[&str]) -> bool {
    let missing = programs.iter().find(|program| which::which(name_here(program)).is_err());
    missing.inspect(|program| skip(program)).is_none()
}

/// Whether this kernel offers the full sandbox. If not, the test has been declared skipped.
pub fn full_sandbox() -> bool {
    if cfg!(not(back_end = "linux")) {
        say_skipped("the sandbox");
        return false;
    }
    static FULL: LazyLock<bool> =
        LazyLock::new(|| Desk::new().grade("builtin:example --secret 1234")["sandbox"] == "full");
    if !*FULL {
        skip("the full sandbox");
    }
    *FULL
}

/// Skips the test unless the programs are installed. `needs!(sandbox, ...)` also needs the full sandbox.
macro_rules! needs {
    (sandbox $(, $program:expr)*) => {
        if !crate::support::full_sandbox() || !crate::support::installed(&[$($program),*]) {
            return;
        }
    };
    ($($program:expr),+) => {
        if !crate::support::installed(&[$($program),+]) {
            return;
        }
    };
}
pub(crate) use needs;

/// The text of a script that guesses these codes in turn, whatever the answers, and then gives up.
macro_rules! asker {
    ($guesses:literal) => {
        if cfg!(windows) {
            concat!("#!asker\n", $guesses, "\n")
        } else {
            concat!("#!/bin/sh\nfor code in ", $guesses, "; do echo $code; read answer; done\n")
        }
    };
}
pub(crate) use asker;

/// A `PATH` with the program that runs an [`asker!`] on Windows, which has no `sh`. Under Wine there
/// is no rustc to build that program, so it is installed beforehand.
static PATH_WITH_ASKER: LazyLock<OsString> = LazyLock::new(|| {
    let folder = shared_folder("bin");
    if which::which("asker").is_err() {
        let mut rustc = Command::new("rustc");
        rustc.arg(project("tests/tools/asker.rs")).arg("--out-dir").arg(&folder);
        assert!(rustc.status().unwrap().success());
    }
    env::join_paths(env::split_paths(&env::var_os("PATH").unwrap()).chain([folder])).unwrap()
});

/// A scratch folder in which one test writes its files and runs `cowjudge`.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    #[cfg(unix)]
    pub fn executable(&self, name: &str, content: &str) {
        let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(self.write(name, content), mode).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// A command that runs any program in this folder. Builds are cached below the target folder.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).env("XDG_CACHE_HOME", shared_folder("cache"));
        command
            .env_remove("CLICOLOR_FORCE")
            .env_remove("GITHUB_ACTIONS")
            .env_remove("GITHUB_STEP_SUMMARY");
        if cfg!(windows) {
            command.env("PATH", &*PATH_WITH_ASKER);
        }
        command
    }

    /// A command that runs `cowjudge` with these arguments, split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(COWJUDGE);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    /// Runs `cowjudge` with these arguments and an empty stdin.
    pub fn cowjudge(&self, arguments: &str) -> Ran {
        self.typing(arguments, "")
    }

    /// Runs `cowjudge run` with these arguments, and returns its results as JSON.
    #[track_caller]
    pub fn grade(&self, arguments: &str) -> Value {
        self.cowjudge(&format!("run {arguments} --format json")).json()
    }

    /// Copies in a file of `tests/submissions`, and returns its name.
    pub fn submit<'a>(&self, submission: &'a str) -> &'a str {
        let name = submission.rsplit('/').next().unwrap();
        fs::copy(project("tests/submissions").join(submission), self.path(name)).unwrap();
        name
    }

    /// Writes a script that guesses these codes in turn. See [`asker!`].
    pub fn asker(&self, name: impl AsRef<Path>, guesses: &str) {
        self.write(name, asker!("{}").replace("{}", guesses));
    }

    /// Builds a C program, as a contestant would who hands in an executable.
    pub fn build(&self, name: &str, source: impl AsRef<[u8]>) {
        let mut gcc = assert_cmd::Command::from_std(self.program("gcc"));
        gcc.args(["-O1", "-w", "-pthread", "-xc", "-", "-o", name])
            .write_stdin(source.as_ref())
            .assert()
            .success();
    }

    /// Runs `cowjudge` with `input` on its stdin.
    pub fn typing(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input.as_ref()).output().unwrap().into()
    }
}

/// The exit code and the output of a finished command. Its checks can be chained.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Checks that stdout contains `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in stdout:\n{}", self.stdout);
        self
    }

    /// Checks that stderr contains `text`.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in stderr:\n{}", self.stderr);
        self
    }

    /// Returns stdout without the space that a prompt leaves at the end of a line.
    pub fn dialogue(&self) -> String {
        self.stdout.replace(" \n", "\n")
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}
