//! A child process of the judge, and killing it.
//!
//! The kernel does not reuse a process's id until its parent has reaped it. A [`Child`] has not been
//! reaped, so a signal sent to its id cannot reach any other process.

use std::io;
use std::mem::{self, ManuallyDrop};
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use crate::system::Exit;

/// A process that the judge started. Dropping the value kills the process and its group.
#[derive(Debug)]
pub struct Child(Pid);

/// What the kernel reports about a process that has ended.
pub struct Reaped {
    pub exit: Exit,
    pub cpu: Duration,
    /// The peak of resident memory. A child inherits the judge's peak, so this is never below that.
    pub peak_kib: u64,
}

/// The resource usage of all the live processes in one process group.
#[derive(Default)]
pub struct GroupUsage {
    pub process_count: usize,
    /// The CPU time of the processes, and of the children that they have reaped.
    pub cpu: Duration,
    pub resident_kib: u64,
    /// Whether any thread is running or waiting for a core.
    pub is_busy: bool,
}

impl Child {
    pub fn new(pid: Pid) -> Self {
        Self(pid)
    }

    pub fn pid(&self) -> Pid {
        self.0
    }

    pub fn has_ended(&self) -> bool {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(process::waitid(WaitId::Pid(self.0), peek), Ok(Some(_)))
    }

    /// Kills the process and its group, and waits for the process to end.
    pub fn finish(self) -> io::Result<Reaped> {
        ManuallyDrop::new(self).kill_and_reap()
    }

    fn kill_and_reap(&self) -> io::Result<Reaped> {
        _ = process::kill_process(self.0, Signal::KILL);
        _ = process::kill_process_group(self.0, Signal::KILL);
        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`.
        let mut usage: libc::rusage = unsafe { mem::zeroed() };
        loop {
            // SAFETY: the pointers are to locals.
            match unsafe { libc::wait4(self.0.as_raw_pid(), &mut status, 0, &mut usage) } {
                -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
                -1 => return Err(io::Error::last_os_error()),
                // A traced process may still have a stop to report.
                _ if libc::WIFSTOPPED(status) => {}
                _ => break,
            }
        }
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let exit = if libc::WIFEXITED(status) {
            Exit::Code(libc::WEXITSTATUS(status))
        } else {
            Exit::Signal(libc::WTERMSIG(status))
        };
        let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
        Ok(Reaped { exit, cpu, peak_kib: peak_kib(&usage) })
    }
}

/// The peak of resident memory in `usage`. macOS gives it in bytes, and Linux in KiB.
pub fn peak_kib(usage: &libc::rusage) -> u64 {
    let peak = usage.ru_maxrss as u64;
    if cfg!(target_os = "macos") { peak / 1024 } else { peak }
}

impl Drop for Child {
    fn drop(&mut self) {
        _ = self.kill_and_reap();
    }
}
