//! Hard limits that the judge was started under. It cannot lift them for its children, so a program
//! that fails beneath one may have done nothing wrong.

use std::sync::LazyLock;

use anyhow::anyhow;
use rustix::process::{Resource, getrlimit, getuid};

use super::procfs::{self, ProcStatus};
use super::sandbox::MAX_THREADS;
use crate::results::{Failure, Limits, TestResult, Verdict};
use crate::system::unix::limits::{COMPILER_STACK_BYTES, MAX_FILE_BYTES, stack_bytes};

/// Fails if such a limit may be the cause of this game's verdict.
pub fn check_inherited_limits(limits: Limits, game: &TestResult) -> Result<(), Failure> {
    let TestResult { verdict, message, .. } = game;
    let Some((what, flag)) = tight_limit(limits, *verdict) else { return Ok(()) };
    Err(Failure::Judge(anyhow!(
        "the judge was started under a hard limit on {what} (see `ulimit -H -{flag}`), so it gives no verdict. Start it without that limit, which a shell's profile, limits.conf or a container may set. The solution got `{verdict}`, perhaps because of it: {message}"
    )))
}

/// What is limited, and its flag in `ulimit`.
fn tight_limit(limits: Limits, verdict: Verdict) -> Option<(&'static str, char)> {
    let is_below = |resource, needed| getrlimit(resource).maximum.is_some_and(|most| most < needed);
    let is_compiler = verdict == Verdict::CompileError;
    let (stack, cpu_seconds) = match verdict {
        Verdict::Solved | Verdict::MoveLimit | Verdict::TimeLimit => return None,
        Verdict::CompileError => (COMPILER_STACK_BYTES, 30),
        Verdict::Crashed => (stack_bytes(limits), limits.time.duration().as_secs() + 1),
        // A runtime that is refused memory or a thread may print, hang or leave in any way.
        _ => (0, 0),
    };
    // Runtimes reserve many times the memory that they use, so no amount is surely enough.
    Some(if is_below(Resource::As, u64::MAX) {
        ("address space", 'v')
    } else if is_below(Resource::Data, u64::MAX) {
        ("data size", 'd')
    } else if is_below(Resource::Stack, stack) {
        ("stack size", 's')
    } else if is_below(Resource::Cpu, cpu_seconds) {
        ("CPU time", 't')
    } else if is_compiler && is_below(Resource::Fsize, MAX_FILE_BYTES) {
        ("file size", 'f')
    } else if is_below(Resource::Nofile, 64) {
        ("open files", 'n')
    } else if is_below(Resource::Nproc, u64::MAX)
        && is_below(Resource::Nproc, *USERS_THREADS + MAX_THREADS)
    {
        ("processes and threads", 'u')
    } else {
        return None;
    })
}

/// The limit on processes counts all of these.
static USERS_THREADS: LazyLock<u64> = LazyLock::new(|| {
    let is_ours = |status: &ProcStatus| status.number("Uid") == Some(getuid().as_raw().into());
    let ours = procfs::processes().filter_map(ProcStatus::of).filter(is_ours);
    ours.filter_map(|status| status.number("Threads")).sum()
});
