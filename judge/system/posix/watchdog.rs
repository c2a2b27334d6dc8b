//! The watchdog: a shell that kills a worker's solution if the judge dies first. Linux has a
//! parent-death signal for this, and macOS does not.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::Pid;

/// The judge sends a line with the process group of each solution, and an empty line when the
/// solution has ended. The input closes when the judge dies, and the script then kills the group on
/// the last line.
const SCRIPT: &str =
    r#"while read -r line; do group=$line; done; [ -z "$group" ] || kill -s KILL -- "-$group""#;

pub struct Watchdog(Child);

/// Dropping this makes the watchdog forget the group. That must happen before the group's leader is
/// reaped, because its id may then be given to another process.
pub struct Watch<'a>(&'a mut Watchdog);

impl Watchdog {
    pub fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    pub fn watch(&mut self, group: Pid) -> Watch<'_> {
        self.send(&format!("{group}\n"));
        Watch(self)
    }

    fn send(&mut self, line: &str) {
        _ = self.0.stdin.as_mut().map(|stdin| stdin.write_all(line.as_bytes()));
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.0.send("\n");
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
