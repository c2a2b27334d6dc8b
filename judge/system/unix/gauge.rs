//! The CPU time and the peak memory of a process, alive or dead.

use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::process::getpid;

use super::child::{Child, GroupUsage};
use crate::results::ResourceUsage;
use crate::system::os::usage;
use crate::system::{Activity, Exit, RunAs};

pub struct Gauge {
    run_as: RunAs,
    /// Nothing keeps it from starting processes, which then count as part of it.
    may_fork: bool,
    started: Instant,
    spent: ResourceUsage,
    family: Option<GroupUsage>,
}

impl Gauge {
    pub fn start(run_as: RunAs, is_filtered: bool) -> Self {
        let may_fork = !is_filtered || matches!(run_as, RunAs::Compiler { .. });
        Self {
            run_as,
            may_fork,
            started: Instant::now(),
            spent: ResourceUsage::default(),
            family: None,
        }
    }

    pub fn clock(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn measure(&mut self, child: &Child) -> ResourceUsage {
        let has_peak = self.sample(child);
        let group = (self.may_fork || !has_peak).then(|| usage::group_usage(child.pid()));
        if let Some(group) = &group {
            self.spent.memory_kib = self.spent.memory_kib.max(group.resident_kib);
        }
        self.family = group.filter(|group| group.processes > 1);
        if let Some(family) = &self.family {
            self.spent.cpu = self.spent.cpu.max(family.cpu);
        }
        self.spent
    }

    /// What they were all doing when last measured, if it has started other processes.
    pub fn activity_of_family(&self) -> Option<Activity> {
        self.family.as_ref().map(|all| if all.busy { Activity::Busy } else { Activity::Asleep })
    }

    /// Returns whether its peak was told. That of the dead is not, and under gVisor nobody's is.
    fn sample(&mut self, child: &Child) -> bool {
        self.spent.wall = self.clock();
        self.spent.cpu = usage::cpu_time(child.pid()).unwrap_or_default().max(self.spent.cpu);
        let peak = usage::peak_kib(child.pid());
        self.spent.memory_kib = peak.unwrap_or(0).max(self.spent.memory_kib);
        peak.is_some()
    }

    /// Measures, kills and reaps.
    pub fn finish(mut self, child: Child) -> io::Result<(Exit, ResourceUsage)> {
        let (had_peak, group) = (self.sample(&child), child.pid());
        let reaped = child.finish()?;
        match self.run_as {
            RunAs::Solution(limits) if !had_peak => {
                self.spent.cpu = self.spent.cpu.max(reaped.cpu);
                self.spent.memory_kib =
                    peak_of_the_dead(reaped.peak_kib, self.spent.memory_kib, limits.memory.kib());
            }
            // Its own children die on their own time, and must not write into a folder being removed.
            RunAs::Compiler { .. } if had_peak || self.family.is_some() => {
                let patience = Instant::now() + Duration::from_millis(500);
                while usage::group_usage(group).processes > 0 && Instant::now() < patience {
                    thread::sleep(Duration::from_millis(5));
                }
            }
            _ => {}
        }
        Ok((reaped.exit, self.spent))
    }
}

/// The kernel's figure is the greater of the child's peak and ours, so it is the child's only when
/// it is clearly above ours. Otherwise it is an upper bound, shown if we have nothing better.
fn peak_of_the_dead(reported: u64, sampled: u64, limit: u64) -> u64 {
    const SLACK_KIB: u64 = 1024;
    match usage::peak_kib(getpid()).or_else(our_peak_or_our_parents) {
        Some(ours) if reported > ours + SLACK_KIB => reported.max(sampled),
        _ if sampled > 0 => sampled,
        _ => reported.min(limit),
    }
}

fn our_peak_or_our_parents() -> Option<u64> {
    // SAFETY: all zeros is a valid `rusage`, and the pointer is to a local.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_SELF, &mut usage) == 0).then_some(usage.ru_maxrss as u64)
    }
}
