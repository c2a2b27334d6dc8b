//! Telling a process that waits for the judge from one that is working or sleeping.
//!
//! A solution that forgot to flush is blocked on its stdin, and only the judge's answer could wake it.
//! /proc shows the system call in which each thread sleeps, so this can be proved: one thread waits for
//! stdin, and every other thread waits with no timeout. Anything that cannot be read or is not
//! understood counts as a sleep that may end, and is left to the wall limit.

use std::fs;
use std::os::unix::fs::MetadataExt;

use rustix::process::Pid;

use super::procfs::{self, ProcStatus};
use crate::system::Activity;

/// The JVM's threads that wake on a timer, but never run the program's own code. These are the
/// starts of their names, which the kernel cuts to 15 bytes. .NET has such threads too, but in the
/// sandbox they have no names, so a missing flush in .NET is left to the wall limit.
const HOUSEKEEPING_THREADS: &[&str] = &[
    "VM Thread",
    "VM Periodic Tas",
    "C1 CompilerThre",
    "C2 CompilerThre",
    "Sweeper thread",
    "Monitor Deflati",
    "Common-Cleaner",
    "G1 ",
    "Service Thread",
];

/// What a sleeping thread waits for.
#[derive(PartialEq)]
enum Wait {
    ForStdin,
    ForAnotherThread,
    /// The wait has a timeout, or is not understood.
    MayEnd,
}

/// Finds out whether the process is working, asleep, or waiting for input alone. `stdin_inode`
/// identifies the pipe that the judge writes its answers to, if that is still open.
pub fn activity(pid: Pid, stdin_inode: Option<u64>) -> Activity {
    let mut sleepers = Vec::new();
    for thread in procfs::threads(pid) {
        match ProcStatus::of_thread(pid, thread) {
            Some(status) if status.is_busy() => return Activity::Busy,
            Some(status) if is_housekeeping(&status) => {}
            Some(status) => sleepers.push((Sleeper { thread, stdin_inode }, status)),
            // The thread has only just ended.
            None => return Activity::Busy,
        }
    }
    let waits: Vec<Wait> =
        sleepers.iter().map(|(sleeper, _)| sleeper.wait().unwrap_or(Wait::MayEnd)).collect();
    let only_input_can_wake = waits.contains(&Wait::ForStdin) && !waits.contains(&Wait::MayEnd);
    if !only_input_can_wake || may_have_a_timer(pid) {
        return Activity::Asleep;
    }
    let ids_and_sleep_counts = sleepers
        .iter()
        .flat_map(|(_, status)| [status.number("Pid"), status.number("voluntary_ctxt_switches")]);
    ids_and_sleep_counts.collect::<Option<_>>().map_or(Activity::Asleep, Activity::Starved)
}

fn is_housekeeping(thread: &ProcStatus) -> bool {
    let name = thread.field("Name").unwrap_or_default();
    HOUSEKEEPING_THREADS.iter().any(|prefix| name.starts_with(prefix))
}

/// Whether the process handles SIGALRM or has a POSIX timer. Either could end its wait.
fn may_have_a_timer(pid: Pid) -> bool {
    const ALARM_BIT: u64 = 1 << (libc::SIGALRM - 1);
    let handled_signals = ProcStatus::of(pid)
        .and_then(|status| u64::from_str_radix(status.field("SigCgt")?, 16).ok());
    handled_signals.is_none_or(|signals| signals & ALARM_BIT != 0)
        || fs::read(format!("/proc/{pid}/timers")).is_ok_and(|timers| !timers.is_empty())
}

/// A sleeping thread.
struct Sleeper {
    thread: Pid,
    stdin_inode: Option<u64>,
}

impl Sleeper {
    fn wait(&self) -> Option<Wait> {
        let mut wait = Wait::ForAnotherThread;
        for descriptor in self.awaited_descriptors()? {
            let link = format!("/proc/{}/fd/{descriptor}", self.thread);
            let target = fs::read_link(&link).ok()?;
            let target = target.to_str()?;
            let is_pipe = target.starts_with("pipe:");
            if is_pipe && Some(fs::metadata(&link).ok()?.ino()) == self.stdin_inode {
                wait = Wait::ForStdin;
            } else if !is_pipe && target != "anon_inode:[eventfd]" {
                return None;
            }
        }
        Some(wait)
    }

    /// The descriptors that the thread waits for, or `None` unless it surely waits with no timeout.
    fn awaited_descriptors(&self) -> Option<Vec<u64>> {
        // The file holds the number of the system call, and then its arguments in hexadecimal.
        let call = fs::read_to_string(format!("/proc/{0}/task/{0}/syscall", self.thread)).ok()?;
        let mut words = call.split_ascii_whitespace();
        let number: libc::c_long = words.next()?.parse().ok()?;
        let mut argument = || u64::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok();
        let [first, second, third, fourth, fifth] =
            [argument()?, argument()?, argument()?, argument()?, argument()?];
        // "No timeout" is a null pointer for some calls, and a negative count for others.
        let is_null = |pointer: u64| pointer == 0;
        let is_negative = |milliseconds: u64| (milliseconds as i32) < 0;

        match number {
            libc::SYS_futex if is_null(fourth) => Some(Vec::new()),
            libc::SYS_read | libc::SYS_readv => Some(vec![first]),
            libc::SYS_ppoll if is_null(third) => self.poll_set(first, second),
            libc::SYS_pselect6 if is_null(fifth) => self.select_set(first, second),
            libc::SYS_epoll_pwait if is_negative(fourth) => self.epoll_set(first),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll if is_negative(third) => self.poll_set(first, second),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select if is_null(fifth) => self.select_set(first, second),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait if is_negative(fourth) => self.epoll_set(first),
            _ => None,
        }
    }

    fn read_memory(&self, address: u64, length: u64) -> Option<Vec<u8>> {
        const MAX_BYTES: u64 = 4096;
        if length > MAX_BYTES {
            return None;
        }
        let mut bytes = vec![0; length as usize];
        procfs::read_memory(self.thread, address, &mut bytes).map(|()| bytes)
    }

    /// The descriptors in an array of `pollfd`. Each begins with its descriptor, or a negative number.
    fn poll_set(&self, address: u64, count: u64) -> Option<Vec<u64>> {
        const ENTRY_BYTES: usize = size_of::<libc::pollfd>();
        let bytes = self.read_memory(address, count.checked_mul(ENTRY_BYTES as u64)?)?;
        let descriptor = |entry: &[u8]| i32::from_ne_bytes(*entry.first_chunk()?).try_into().ok();
        Some(bytes.chunks(ENTRY_BYTES).filter_map(descriptor).collect())
    }

    /// The descriptors in an `fd_set`, which has one bit for each of the first `count`.
    fn select_set(&self, count: u64, address: u64) -> Option<Vec<u64>> {
        let bytes = self.read_memory(address, count.div_ceil(8))?;
        let is_set =
            |&descriptor: &u64| bytes[descriptor as usize / 8] & (1 << (descriptor % 8)) != 0;
        Some((0..count).filter(is_set).collect())
    }

    /// The descriptors that an epoll instance watches.
    fn epoll_set(&self, epoll: u64) -> Option<Vec<u64>> {
        let info = fs::read_to_string(format!("/proc/{}/fdinfo/{epoll}", self.thread)).ok()?;
        let targets = info.lines().filter_map(|line| line.strip_prefix("tfd:"));
        targets.map(|target| target.split_ascii_whitespace().next()?.parse().ok()).collect()
    }
}
