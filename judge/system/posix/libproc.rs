//! Reading a process's CPU time and memory on macOS. A process may end at any moment, so every answer
//! is optional.

use std::sync::LazyLock;
use std::time::Duration;
use std::{io, mem, ptr};

use rustix::process::Pid;

use crate::system::unix::child::GroupUsage;

/// The CPU time of all the process's threads so far.
pub fn cpu_time(pid: Pid) -> Option<Duration> {
    let usage = resource_usage(pid)?;
    duration(usage.ri_user_time + usage.ri_system_time)
}

/// The process's peak footprint. Resident memory would leave out the pages that macOS has compressed.
pub fn peak_kib(pid: Pid) -> Option<u64> {
    resource_usage(pid).map(|usage| usage.ri_lifetime_max_phys_footprint / 1024)
}

/// Adds up the processes of one process group.
pub fn group_usage(group: Pid) -> GroupUsage {
    let mut members: [libc::pid_t; 1024] = [0; _];
    let size = size_of_val(&members) as libc::c_int;
    // SAFETY: the call writes within the array. The rest of it stays 0, which is no `Pid`.
    unsafe { libc::proc_listpgrppids(group.as_raw_pid(), members.as_mut_ptr().cast(), size) };
    let mut total = GroupUsage::default();
    for pid in members.into_iter().filter_map(Pid::from_raw) {
        let Some((usage, task)) = resource_usage(pid).zip(task_info(pid)) else { continue };
        let own_ticks = usage.ri_user_time + usage.ri_system_time;
        let child_ticks = usage.ri_child_user_time + usage.ri_child_system_time;
        total.process_count += 1;
        total.cpu += duration(own_ticks + child_ticks).unwrap_or_default();
        total.resident_kib += usage.ri_phys_footprint / 1024;
        total.is_busy |= task.pti_numrunning > 0;
    }
    total
}

/// Fails if CPU time cannot be measured here. Every time limit would then pass unnoticed.
pub fn check_clock() -> io::Result<()> {
    let error = || io::Error::other("macOS does not say how long a tick of its CPU clock is");
    TICKS_PER_SECOND.map(drop).ok_or_else(error)
}

fn resource_usage(pid: Pid) -> Option<libc::rusage_info_v4> {
    // SAFETY: all zeros is a valid value, and the version is that of its type.
    unsafe {
        let mut usage: libc::rusage_info_v4 = mem::zeroed();
        let buffer = (&raw mut usage).cast();
        (libc::proc_pid_rusage(pid.as_raw_pid(), libc::RUSAGE_INFO_V4, buffer) == 0)
            .then_some(usage)
    }
}

/// Returns `None` for a process that has ended.
fn task_info(pid: Pid) -> Option<libc::proc_taskinfo> {
    const SIZE: libc::c_int = size_of::<libc::proc_taskinfo>() as _;
    // SAFETY: all zeros is a valid value, and the size is that of its type.
    unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let buffer = (&raw mut task).cast();
        (libc::proc_pidinfo(pid.as_raw_pid(), libc::PROC_PIDTASKINFO, 0, buffer, SIZE) == SIZE)
            .then_some(task)
    }
}

/// The rate of the clock in which the kernel counts CPU time: 1 GHz on Intel's processors, and 24 MHz on
/// Apple's.
///
/// `mach_timebase_info` would be wrong under Rosetta. There it claims Intel's rate while the kernel still
/// counts at Apple's, so CPU time would seem 42 times too short. This setting is always the hardware's.
static TICKS_PER_SECOND: LazyLock<Option<u64>> = LazyLock::new(|| {
    let mut rate: u64 = 0;
    let mut size = size_of_val(&rate);
    let name = c"hw.tbfrequency".as_ptr();
    // SAFETY: the name ends with a NUL, the call writes at most `size` bytes, and it sets nothing.
    let status =
        unsafe { libc::sysctlbyname(name, (&raw mut rate).cast(), &mut size, ptr::null_mut(), 0) };
    (status == 0 && rate > 0).then_some(rate)
});

fn duration(ticks: u64) -> Option<Duration> {
    TICKS_PER_SECOND.map(|rate| Duration::from_secs_f64(ticks as f64 / rate as f64))
}
