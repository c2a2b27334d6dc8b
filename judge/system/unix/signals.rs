//! Catching the signals that interrupt the judge, and describing those that end a solution.

use std::{io, mem, ptr};

use signal_hook::low_level;

use super::terminal;

/// Calls `on_signal` at each SIGINT, SIGTERM and SIGHUP. If it returns an exit code, the judge exits.
///
/// # Safety
/// `on_signal` runs in a signal handler, so it may neither allocate nor lock.
pub unsafe fn on_interrupt(on_signal: fn() -> Option<u8>) -> io::Result<()> {
    let handler = move || {
        if let Some(exit_code) = on_signal() {
            terminal::restore();
            low_level::exit(exit_code.into());
        }
    };
    // SAFETY: all zeros is a valid action, and the rest of the handler only makes system calls.
    unsafe {
        low_level::register(libc::SIGINT, handler)?;
        low_level::register(libc::SIGTERM, handler)?;
        let mut hangup: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGHUP, ptr::null(), &mut hangup);
        // `nohup` starts the judge with SIGHUP ignored, and it must stay so.
        if hangup.sa_sigaction != libc::SIG_IGN {
            low_level::register(libc::SIGHUP, handler)?;
        }
        // Passing a file-size limit should be a write error, like a full disk, and not kill the judge.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
    Ok(())
}

/// Whether the signal is one that people and out-of-memory killers use to end a process.
pub fn is_kill(signal: i32) -> bool {
    signal == libc::SIGKILL || signal == libc::SIGTERM
}

/// The signal's name, such as "SIGSEGV".
pub fn name(signal: i32) -> String {
    low_level::signal_name(signal).map_or_else(|| format!("signal {signal}"), str::to_owned)
}
