//! A running program, with the group that it leads.

use std::io;
use std::time::Duration;

use super::usage;
use super::watchdog::Watch;
use crate::results::ResourceUsage;
use crate::system::unix::child::Child;
use crate::system::unix::gauge::Gauge;
use crate::system::unix::pipes::Pipes;
use crate::system::{Activity, Event, Process, ProcessOutcome};

pub struct GroupLeader<'a> {
    // Dropped before the child is reaped.
    pub watch: Watch<'a>,
    pub child: Child,
    pub pipes: Pipes,
    pub gauge: Gauge,
}

impl Process for GroupLeader<'_> {
    fn hear(&mut self, patience: Duration) -> io::Result<Option<Event<'_>>> {
        /// Its end cannot be polled for, but is likely to be near once its stdout has closed.
        const MOMENT: Duration = Duration::from_millis(1);
        if !self.pipes.has_output_ready() {
            let patience =
                if self.pipes.stdout.is_some() { patience } else { patience.min(MOMENT) };
            self.pipes.wait([None, None], patience)?;
        }
        self.pipes.read()
    }

    fn tell(&mut self, bytes: &[u8]) {
        self.pipes.tell(bytes);
    }

    fn clock(&self) -> Duration {
        self.gauge.clock()
    }

    fn measure(&mut self) -> ResourceUsage {
        self.gauge.measure(&self.child)
    }

    /// Why it sleeps cannot be seen, so it is never known to be starved.
    fn activity(&self) -> Activity {
        let is_busy = usage::group_usage(self.child.pid()).busy || self.pipes.has_unheard_output();
        if is_busy { Activity::Busy } else { Activity::Asleep }
    }

    fn has_ended(&self) -> bool {
        self.child.has_ended()
    }

    fn stop(mut self) -> io::Result<ProcessOutcome> {
        drop(self.watch);
        let id = self.child.pid().as_raw_pid().unsigned_abs();
        let (exit, spent) = self.gauge.finish(self.child)?;
        let [stdout, stderr] = self.pipes.leftovers()?;
        Ok(ProcessOutcome { id, exit, spent, stdout, stderr })
    }
}
