//! Measuring the CPU time and the peak memory of a process, while it runs and after it has ended.

use std::time::{Duration, Instant};
use std::{io, mem, thread};

use rustix::process::{Pid, getpid};

use super::child::{self, Child, GroupUsage};
use crate::results::ResourceUsage;
use crate::system::os::usage;
use crate::system::{Activity, Exit, RunAs};

/// The measurements of one process. Each figure only ever rises.
pub struct Gauge {
    run_as: RunAs,
    /// Whether the process can start others. They then count as part of it.
    may_fork: bool,
    started: Instant,
    usage: ResourceUsage,
    /// The last measurement of the process group, if it held more than one process.
    group: Option<GroupUsage>,
}

impl Gauge {
    /// `has_seccomp` says whether a seccomp filter keeps a solution from starting processes.
    pub fn start(run_as: RunAs, has_seccomp: bool) -> Self {
        let may_fork = !has_seccomp || matches!(run_as, RunAs::Compiler { .. });
        let started = Instant::now();
        Self { run_as, may_fork, started, usage: ResourceUsage::default(), group: None }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn measure(&mut self, child: &Child) -> ResourceUsage {
        let has_peak = self.sample(child);
        self.group = None;
        // Measuring the group is slow, so it is done only if the process's own figures are not enough.
        if self.may_fork || !has_peak {
            let group = usage::group_usage(child.pid());
            self.usage.memory_kib = self.usage.memory_kib.max(group.resident_kib);
            if group.process_count > 1 {
                self.usage.cpu = self.usage.cpu.max(group.cpu);
                self.group = Some(group);
            }
        }
        self.usage
    }

    /// What the whole group was doing at the last measurement, if the process has started others.
    pub fn group_activity(&self) -> Option<Activity> {
        let group = self.group.as_ref()?;
        Some(if group.is_busy { Activity::Busy } else { Activity::Asleep })
    }

    /// Measures the process alone. Returns whether its peak memory could be read: that fails once
    /// it has ended, and always under gVisor.
    fn sample(&mut self, child: &Child) -> bool {
        self.usage.wall = self.elapsed();
        self.usage.cpu = usage::cpu_time(child.pid()).unwrap_or_default().max(self.usage.cpu);
        let peak_kib = usage::peak_kib(child.pid());
        self.usage.memory_kib = peak_kib.unwrap_or(0).max(self.usage.memory_kib);
        peak_kib.is_some()
    }

    /// Measures the process for the last time, and then kills and reaps it.
    pub fn finish(mut self, child: Child) -> io::Result<(Exit, ResourceUsage)> {
        let had_peak = self.sample(&child);
        let group_id = child.pid();
        let reaped = child.finish()?;
        match self.run_as {
            RunAs::Solution(limits) if !had_peak => {
                self.usage.cpu = self.usage.cpu.max(reaped.cpu);
                self.usage.memory_kib =
                    peak_after_exit(reaped.peak_kib, self.usage.memory_kib, limits.memory.kib());
            }
            RunAs::Compiler { .. } if had_peak || self.group.is_some() => wait_for_group(group_id),
            _ => {}
        }
        Ok((reaped.exit, self.usage))
    }
}

/// Waits briefly for a killed compiler's children to end, so that none writes into the build folder
/// while it is being removed.
fn wait_for_group(group_id: Pid) {
    let deadline = Instant::now() + Duration::from_millis(500);
    while usage::group_usage(group_id).process_count > 0 && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(5));
    }
}

/// The peak memory of a solution that ended before it could be measured for the last time.
///
/// The kernel reports the greater of the child's peak and the judge's. So the reported figure is the
/// child's only when it is clearly above the judge's. Otherwise it is just an upper bound, which is
/// used only if there is no sample, and never to put the solution over its limit.
fn peak_after_exit(reported_kib: u64, sampled_kib: u64, limit_kib: u64) -> u64 {
    const MARGIN_KIB: u64 = 1024;
    match usage::peak_kib(getpid()).or_else(judge_peak_bound_kib) {
        Some(judge_kib) if reported_kib > judge_kib + MARGIN_KIB => reported_kib.max(sampled_kib),
        _ if sampled_kib > 0 => sampled_kib,
        _ => reported_kib.min(limit_kib),
    }
}

/// An upper bound on the judge's peak memory. It may be a peak inherited from the judge's parent.
fn judge_peak_bound_kib() -> Option<u64> {
    // SAFETY: all zeros is a valid `rusage`, and the pointer is to a local.
    unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        (libc::getrusage(libc::RUSAGE_SELF, &mut usage) == 0).then(|| child::peak_kib(&usage))
    }
}
