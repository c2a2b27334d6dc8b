//! Command lines and program paths on Unix. `windows/programs.rs` has the same items.

use std::os::unix::process::CommandExt;
use std::process::Command;

pub use dunce::canonicalize as real_file;
pub use shlex::split as split_command;

pub use self::command_line as join_command;
use crate::system::programs::own_executable;

/// The PATH of a solution.
pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";
/// A solution's home and temporary folder. It does not exist, and reading in it is no violation.
pub const NOWHERE: &str = "/nonexistent";

/// A command that starts the judge's own executable. The new process has its own process group, so
/// that Ctrl-C in the terminal does not kill it, which would look like a failure.
pub fn own_command() -> Command {
    let mut command = Command::new(own_executable());
    command.arg0("cowjudge").process_group(0);
    command
}

/// Quotes and joins the words, so that the user can paste them into this system's shell.
pub fn command_line(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
