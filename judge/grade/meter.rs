//! Measures a solution's resource usage, a hundred times a second and once more at the end.
//!
//! The wall limit counts only time spent running or asleep by choice. Time spent waiting for a core
//! or for the judge does not count.

use std::time::Duration;

use crate::results::{Limits, ResourceUsage};
use crate::system::{Activity, Process};

const TICK: Duration = Duration::from_millis(10);

impl ResourceUsage {
    pub fn over_time(self, limits: Limits) -> bool {
        self.cpu > limits.time.duration()
    }

    pub fn over_memory(self, limits: Limits) -> bool {
        self.memory_kib > limits.memory.kib()
    }
}

/// Whether a solution may run on past its time limit, by half of the limit and at most 2 s. The game
/// is lost all the same, but if it ends in that time it deserves a second try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overtime {
    Allowed,
    Refused,
}

/// A reason to stop the solution that the meter has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    /// The solution has used too much CPU time or memory.
    OverLimit,
    WallLimit,
    /// The solution waits for input that will never come.
    Starved,
}

/// The meter takes the time from the process's clock alone, so a test can script it.
pub struct Meter {
    limits: Limits,
    /// The CPU time at which the solution is stopped: the limit, and any overtime.
    max_cpu: Duration,
    last_sample: ResourceUsage,
    /// The first sample that was over a limit.
    overrun: Option<ResourceUsage>,
    /// The time so far that counts towards the wall limit.
    charged: Duration,
    last_activity: Activity,
}

impl Meter {
    pub fn new(limits: Limits, overtime: Overtime) -> Self {
        let limit = limits.time.duration();
        let max_cpu = match overtime {
            Overtime::Allowed => limit + (limit / 2).min(Duration::from_secs(2)),
            Overtime::Refused => limit,
        };
        Self {
            limits,
            max_cpu,
            last_sample: ResourceUsage::default(),
            overrun: None,
            charged: Duration::ZERO,
            last_activity: Activity::Busy,
        }
    }

    pub fn until_next_sample(&self, clock: Duration) -> Duration {
        (self.last_sample.wall + TICK).saturating_sub(clock)
    }

    /// Measures the process, and returns a reason to stop it if there is one.
    pub fn sample(&mut self, process: &mut impl Process) -> Option<Alarm> {
        let now = process.measure();
        let before = std::mem::replace(&mut self.last_sample, now);
        if now.over_time(self.limits) || now.over_memory(self.limits) {
            self.overrun.get_or_insert(now);
        }
        if now.cpu > self.max_cpu || now.over_memory(self.limits) {
            return Some(Alarm::OverLimit);
        }
        let elapsed = now.wall - before.wall;
        let ran = now.cpu - before.cpu;
        let activity = if ran > elapsed / 2 { Activity::Busy } else { process.activity() };
        self.charged += match (&self.last_activity, &activity) {
            (_, Activity::Busy) => ran,
            (Activity::Asleep, _) if ran.is_zero() => elapsed,
            // The solution may have spent most of a long gap waiting for a core or for the judge.
            _ => elapsed.min(2 * TICK).max(ran),
        };
        // `Starved` is certain only when two samples in a row agree.
        let starved = matches!(activity, Activity::Starved(_)) && activity == self.last_activity;
        self.last_activity = activity;
        if starved {
            Some(Alarm::Starved)
        } else {
            (self.charged > self.limits.wall()).then_some(Alarm::WallLimit)
        }
    }

    /// Returns the usage that counts for the verdict, given the usage when the process ended.
    pub fn finish(self, last: ResourceUsage) -> ResourceUsage {
        self.overrun.unwrap_or(last)
    }
}
