//! What a solution has used, looked at a hundred times a second and once more at the end.
//!
//! The wall limit counts only time spent running or asleep of its own accord. A process that wants
//! a core, or waits for the judge, is not charged.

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

/// Whether a solution may run on past its time limit, by half of that and at most 2 s. The game is
/// lost all the same, but shows whether it deserves a second try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overtime {
    Allowed,
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    /// Of CPU time or of memory.
    OverLimit,
    WallLimit,
    /// It waits for input that will never come.
    Starved,
}

/// It knows the time only by the process's clock.
pub struct Meter {
    limits: Limits,
    stop_at: Duration,
    last_look: ResourceUsage,
    /// At the first look that found it over a limit.
    overrun: Option<ResourceUsage>,
    charged: Duration,
    last_activity: Activity,
}

impl Meter {
    pub fn new(limits: Limits, overtime: Overtime) -> Self {
        let (limit, is_allowed) = (limits.time.duration(), overtime == Overtime::Allowed);
        let stop_at = limit + (limit / 2).min(Duration::from_secs(2)) * is_allowed.into();
        let (last_look, overrun, charged) = Default::default();
        Self { limits, stop_at, last_look, overrun, charged, last_activity: Activity::Busy }
    }

    pub fn until_next_look(&self, clock: Duration) -> Duration {
        (self.last_look.wall + TICK).saturating_sub(clock)
    }

    pub fn sample(&mut self, process: &mut impl Process) -> Option<Alarm> {
        let now = process.measure();
        let before = std::mem::replace(&mut self.last_look, now);
        if now.over_time(self.limits) || now.over_memory(self.limits) {
            self.overrun.get_or_insert(now);
        }
        if now.cpu > self.stop_at || now.over_memory(self.limits) {
            return Some(Alarm::OverLimit);
        }
        let (elapsed, ran) = (now.wall - before.wall, now.cpu - before.cpu);
        let activity = if ran > elapsed / 2 { Activity::Busy } else { process.activity() };
        self.charged += match (&self.last_activity, &activity) {
            (_, Activity::Busy) => ran,
            (Activity::Asleep, _) if ran.is_zero() => elapsed,
            // It may have spent most of a long gap waiting for a core, or for us.
            _ => elapsed.min(2 * TICK).max(ran),
        };
        let starved = matches!(activity, Activity::Starved(_)) && activity == self.last_activity;
        self.last_activity = activity;
        if starved {
            Some(Alarm::Starved)
        } else {
            (self.charged > self.limits.wall()).then_some(Alarm::WallLimit)
        }
    }

    /// What counts, given the last measure.
    pub fn finish(self, last: ResourceUsage) -> ResourceUsage {
        self.overrun.unwrap_or(last)
    }
}
