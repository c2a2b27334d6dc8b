//! Pausing a process after each write to its stdout, until the judge has read what it wrote.
//!
//! A pipe can send a signal to its owner whenever it is written to. Here the signal is SIGSTOP and
//! the owner is the writer, so the writer stops before its `write` returns.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, WaitId, WaitIdOptions, kill_process, waitid};

use crate::system::unix::child::Child;

/// Nothing wakes the judge when a process pauses, so the judge checks it at this interval.
pub const POLL_INTERVAL: Duration = Duration::from_micros(200);

/// Fills the stdout pipe of a process that is about to start, so that it cannot write before
/// [`enable`]. Returns the number of bytes written.
pub fn fill_pipe(child_stdout: BorrowedFd) -> io::Result<usize> {
    let capacity = rustix::pipe::fcntl_getpipe_size(child_stdout)?;
    Ok(rustix::io::write(child_stdout, &vec![0; capacity])?)
}

/// Makes each write pause the process, and then takes out what [`fill_pipe`] wrote.
pub fn enable(mut stdout: &PipeReader, child: &Child, filler_bytes: usize) -> io::Result<()> {
    const F_SETSIG: i32 = 10;
    // SAFETY: these requests take numbers, and no pointers.
    let set = |request, value: i32| unsafe { libc::fcntl(stdout.as_raw_fd(), request, value) == 0 };
    // If the kernel refuses one of these, the process is simply never paused.
    if set(F_SETSIG, libc::SIGSTOP) && set(libc::F_SETOWN, child.pid().as_raw_pid()) {
        set(libc::F_SETFL, libc::O_ASYNC);
    }
    stdout.read_exact(&mut vec![0; filler_bytes])
}

pub fn is_paused(child: &Child) -> bool {
    let peek = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    matches!(waitid(WaitId::Pid(child.pid()), peek), Ok(Some(_)))
}

/// Resumes the process if it is paused and the judge has read all that it wrote.
pub fn resume(child: &Child, has_unread_output: impl FnOnce() -> bool) {
    // The process shares this thread's core, and needs a turn on it in order to pause.
    thread::yield_now();
    if is_paused(child) && !has_unread_output() {
        _ = kill_process(child.pid(), Signal::CONT);
    }
}
