//! The system calls that solutions and compilers may make, on x86-64 and aarch64.
//!
//! A call that is not listed fails with ENOSYS, and the C library then falls back to an older call. For
//! example, it replaces `clone3`, whose flags a filter cannot read, with `clone`, whose flags it can.

use libc::*;
use rustix::process::Resource;

use super::bpf::Action::{self, Allow, Fail, Notify};
use super::bpf::Filter;
use super::file_calls::{self, FileCall, Purpose};
use super::{Policy, Support};
use crate::system::linux::spawn::PASS_ARGUMENT;

/// Calls that reach nothing beyond the process and the descriptors that it has.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Descriptors
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_fstat, SYS_fstatfs, SYS_getdents64, SYS_fsync, SYS_fdatasync, SYS_getcwd, SYS_fchdir, SYS_umask,
    SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_sendto, SYS_recvfrom, SYS_shutdown,
    // Memory
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_get_mempolicy, SYS_pkey_alloc, SYS_pkey_free, SYS_pkey_mprotect,
    // Waiting
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_eventfd2, SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_restart_syscall, SYS_wait4, SYS_waitid,
    // Clocks and timers
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getitimer, SYS_setitimer,
    SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    // Its own signals
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4,
    // Its own threads and identity
    SYS_exit, SYS_exit_group, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_getpid, SYS_getppid,
    SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_getpriority, SYS_landlock_add_rule,
    SYS_landlock_restrict_self,
    // The machine
    SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min,
];

/// The older forms of harmless calls.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const LEGACY_HARMLESS: &[c_long] = &[
    SYS_arch_prctl, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_eventfd,
    SYS_getdents, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SETRLIMIT, SYS_signalfd,
];
#[cfg(target_arch = "x86_64")]
const LEGACY_FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
#[cfg(target_arch = "x86_64")]
pub const SETRLIMIT: c_long = SYS_setrlimit;

// Free Pascal still uses these two calls, which the `libc` crate does not name on aarch64.
#[cfg(target_arch = "aarch64")]
const GETRLIMIT: c_long = 163;
#[cfg(target_arch = "aarch64")]
pub const SETRLIMIT: c_long = 164;
#[cfg(target_arch = "aarch64")]
const LEGACY_HARMLESS: &[c_long] = &[GETRLIMIT, SETRLIMIT];
#[cfg(target_arch = "aarch64")]
const LEGACY_FORKS: &[c_long] = &[];

// These set and get the length of aarch64's SVE vectors. If refused, some JVMs assume a wrong length.
const PR_SVE_SET_VL: c_int = 50;
const PR_SVE_GET_VL: c_int = 51;
/// The `prctl` requests that concern only the caller.
const OWN_SETTINGS: &[c_int] =
    &[PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_VMA, PR_SVE_SET_VL, PR_SVE_GET_VL];

/// The `fcntl` requests that a solution may make. F_SETOWN is left out because it aims a signal at any
/// process, and locks are left out because two games could talk through them.
const DESCRIPTOR_SETTINGS: &[c_int] =
    &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETPIPE_SZ];

/// What a compiler needs beyond the calls that name a file.
#[rustfmt::skip]
const COMPILER_CALLS: &[c_long] = &[
    SYS_clone, SYS_execve, SYS_mmap, SYS_fcntl, SYS_flock, SYS_ftruncate, SYS_fallocate, SYS_fchmod,
    SYS_sendmsg, SYS_recvmsg, SYS_socketpair,
];

const SIGNALLING: &[c_long] = &[SYS_kill, SYS_tkill, SYS_tgkill];

const REFUSE: Action = Fail(EPERM);
/// Skips the call, and reports success.
const PRETEND: Action = Fail(0);

type Table = Vec<(c_long, Action)>;

/// The filter for a solution. `first_exec` is the action for the launcher's exec of the solution.
pub fn for_solution(support: Support, policy: &Policy, pass: u64, first_exec: Action) -> Filter {
    let mut table = common(pass);
    table.extend(file_calls::all().map(|call| (call.number, on_file(call, support, policy, pass))));
    table.extend(each(LEGACY_FORKS, REFUSE));
    // One filter serves many games, so only the guard knows whether a signal's target is the caller.
    table.extend(each(SIGNALLING, ask_guard_or(support, on_signal_without_guard(support))));
    if support.notification {
        table.extend(report_indirect_signals(pass));
    }

    let thread = CLONE_THREAD as u32;
    let threads_only =
        Action::if_masked(0, thread, &[thread], ask_guard_or(support, Allow), REFUSE);
    let shared_anonymous = (MAP_SHARED | MAP_ANONYMOUS) as u32;
    table.extend([
        (SYS_clone, launcher_or(pass, threads_only)),
        (
            SYS_execve,
            Action::if_equal(PASS_ARGUMENT, pass, first_exec, ask_guard_or(support, Allow)),
        ),
        // A process can hold shared anonymous memory without having it resident, and so hide it.
        (SYS_mmap, Action::if_masked(3, shared_anonymous, &[shared_anonymous], REFUSE, Allow)),
    ]);
    Filter::new(table, Fail(ENOSYS))
}

/// The filter for a compiler. It has no guard: Landlock alone decides about its files.
pub fn for_compiler(support: Support, pass: u64) -> Filter {
    let mut table = common(pass);
    let file_calls = file_calls::all().filter(|call| call.purpose != Purpose::OpenByStructure);
    table.extend(file_calls.map(|call| (call.number, Allow)));
    table.extend(each(SIGNALLING, on_signal_without_guard(support)));
    table.extend(each(LEGACY_FORKS, Allow));
    table.extend(each(COMPILER_CALLS, Allow));
    Filter::new(table, Fail(ENOSYS))
}

/// The rows that solutions and compilers share.
fn common(pass: u64) -> Table {
    const SOCKET_TYPE_MASK: u32 = 0xf;
    let terminal_queries = [TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX]
        .map(|request| request as c_int);
    let unix_only = allow_only(0, &[AF_UNIX], EPERM);

    let mut table: Table = each(HARMLESS, Allow).chain(each(LEGACY_HARMLESS, Allow)).collect();
    table.extend(each(&[SYS_socket, SYS_ptrace, SYS_setsid], REFUSE));
    table.extend([
        // Mono sets the priority of each new thread and .NET sets its cores. Neither survives a refusal.
        (SYS_sched_setscheduler, PRETEND),
        (SYS_sched_setaffinity, PRETEND),
        // The judge can end a program only while it keeps its process group and its parent-death signal.
        (SYS_setpgid, launcher_or(pass, REFUSE)),
        (SYS_prctl, launcher_or(pass, allow_only(0, OWN_SETTINGS, EINVAL))),
        (SYS_prlimit64, on_own_limits(Allow)),
        (SYS_fcntl, allow_only(1, DESCRIPTOR_SETTINGS, EINVAL)),
        (SYS_ioctl, allow_only(1, &terminal_queries, ENOTTY)),
        // A connected pair of stream sockets reaches no further than a pipe does. Java's channels and
        // Python's asyncio need one.
        (
            SYS_socketpair,
            Action::if_masked(1, SOCKET_TYPE_MASK, &[SOCK_STREAM as u32], unix_only, REFUSE),
        ),
    ]);
    table
}

/// The action for a solution's call that names a file.
fn on_file(call: &FileCall, support: Support, policy: &Policy, pass: u64) -> Action {
    let flags = call.path_argument + 1;
    let without_guard = match call.purpose {
        Purpose::Probe if policy.hides_any_name() => {
            return launcher_or(pass, ask_guard_or(support, Allow));
        }
        Purpose::Probe => return Allow,
        Purpose::Open if support.landlock.is_some() => Action::if_masked(
            flags,
            file_calls::TRUNCATE_MASK,
            &file_calls::TRUNCATE_WITHOUT_WRITE,
            Fail(EACCES),
            Allow,
        ),
        Purpose::Open => {
            Action::if_masked(flags, file_calls::WRITE_FLAGS, &[0], Allow, Fail(EACCES))
        }
        Purpose::OpenByStructure => Fail(ENOSYS),
        Purpose::Change(_) => Fail(EACCES),
    };
    ask_guard_or(support, without_guard)
}

fn on_signal_without_guard(support: Support) -> Action {
    if support.confines_signals() { Allow } else { REFUSE }
}

/// A timer can deliver any signal, and a CPU limit delivers SIGKILL. The guard must see a solution set
/// either, or it would take that signal for an outsider's.
fn report_indirect_signals(pass: u64) -> Table {
    let if_cpu_limit =
        |argument, then| Action::if_among(argument, &[Resource::Cpu as u32], then, Allow);
    // With a null pointer for the new limit, `prlimit64` only reads the old one.
    let if_setting = Action::if_equal(2, 0, Allow, launcher_or(pass, Notify));
    vec![
        (SYS_timer_create, Notify),
        (SETRLIMIT, if_cpu_limit(0, Notify)),
        (SYS_prlimit64, on_own_limits(if_cpu_limit(1, if_setting))),
    ]
}

/// Refuses a `prlimit64` that is about another process.
fn on_own_limits(action: Action) -> Action {
    Action::if_among(0, &[0], action, REFUSE)
}

fn ask_guard_or(support: Support, without_guard: Action) -> Action {
    if support.notification { Notify } else { without_guard }
}

/// Allows the call if it carries the launcher's pass, the random number that `spawn.rs` describes.
pub fn launcher_or(pass: u64, otherwise: Action) -> Action {
    Action::if_equal(PASS_ARGUMENT, pass, Allow, otherwise)
}

/// Allows the call if the argument is one of `values`, and otherwise fails it with `errno`.
fn allow_only(argument: usize, values: &[c_int], errno: c_int) -> Action {
    let values: Vec<u32> = values.iter().map(|&value| value as u32).collect();
    Action::if_among(argument, &values, Allow, Fail(errno))
}

fn each(numbers: &[c_long], action: Action) -> impl Iterator<Item = (c_long, Action)> {
    numbers.iter().map(move |&number| (number, action.clone()))
}
