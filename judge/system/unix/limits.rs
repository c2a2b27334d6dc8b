//! The resource limits (`ulimit`) that a solution or a compiler is started with.
//!
//! The judge enforces the contest's limits by measuring. These only back it up, and set the stack.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::results::Limits;
use crate::system::RunAs;

pub const COMPILER_STACK_BYTES: u64 = 8 << 20;
/// The largest file that a compiler may write.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_SOLUTION_DESCRIPTORS: u64 = 256;
/// A solution's stack may grow this far past the memory limit. Endless recursion then shows as too
/// much memory, and not as a crash just below the limit.
const STACK_MARGIN_BYTES: u64 = 16 << 20;

/// The limits to set in a new process of this role.
pub fn of(run_as: RunAs) -> Vec<(Resource, Rlimit)> {
    // A soft limit that the judge inherited is the user's own setting, and no rule of the contest.
    let inherited = [Resource::As, Resource::Data, Resource::Nproc];
    let mut limits: Vec<_> = inherited.into_iter().filter_map(lifted).collect();
    // A core limit of 0 does not stop a dump that is piped to a crash reporter; 1 stops both kinds.
    limits.push(hard(Resource::Core, 1));
    limits.push(hard(Resource::Cpu, run_as.system_cpu_seconds()));
    match run_as {
        RunAs::Solution(contest_limits) => limits.extend([
            soft(Resource::Stack, stack_bytes(contest_limits) + STACK_MARGIN_BYTES),
            hard(Resource::Nofile, MAX_SOLUTION_DESCRIPTORS),
        ]),
        RunAs::Compiler { memory_kib, .. } => limits.extend([
            soft(Resource::Stack, COMPILER_STACK_BYTES),
            hard(Resource::Data, 2 * memory_kib * 1024),
            hard(Resource::Fsize, MAX_FILE_BYTES),
        ]),
    }
    limits
}

/// How much stack a solution may use: all of its memory, up to 2 GiB.
pub fn stack_bytes(limits: Limits) -> u64 {
    // Every thread reserves a stack of this size, and the kernel refuses one larger than its memory.
    const MAX_KIB: u64 = 2 << 20;
    limits.memory.kib().min(MAX_KIB) * 1024
}

/// Lets the judge open as many files as it is allowed to. Each worker holds a dozen descriptors, and
/// the usual soft limit is 1024, or 256 on macOS.
pub fn raise_own_descriptor_limit() {
    /// macOS reports no maximum, but refuses more than this.
    const OPEN_MAX: u64 = 10240;
    let maximum = getrlimit(Resource::Nofile).maximum;
    _ = setrlimit(Resource::Nofile, Rlimit { current: maximum.or(Some(OPEN_MAX)), maximum });
}

/// The limit with its soft value raised to its hard one, or `None` if they are equal already.
fn lifted(resource: Resource) -> Option<(Resource, Rlimit)> {
    let Rlimit { current, maximum } = getrlimit(resource);
    (current != maximum).then_some((resource, Rlimit { current: maximum, maximum }))
}

/// A limit that the program cannot raise. It is never above the judge's own hard limit.
fn hard(resource: Resource, wanted: u64) -> (Resource, Rlimit) {
    let (_, Rlimit { current, .. }) = soft(resource, wanted);
    (resource, Rlimit { current, maximum: current })
}

/// A limit that the program may raise, as recursive solutions often do for the stack.
fn soft(resource: Resource, wanted: u64) -> (Resource, Rlimit) {
    let maximum = getrlimit(resource).maximum;
    let current = maximum.map_or(wanted, |maximum| maximum.min(wanted));
    (resource, Rlimit { current: Some(current), maximum })
}
