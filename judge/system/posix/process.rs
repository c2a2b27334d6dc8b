//! A running program, with the process group that it leads.

use std::io;
use std::time::Duration;

use super::usage;
use super::watchdog::Watch;
use crate::results::ResourceUsage;
use crate::system::unix::child::Child;
use crate::system::unix::gauge::Gauge;
use crate::system::unix::pipes::Pipes;
use crate::system::{Activity, Event, Killer, Process, ProcessOutcome};

pub struct Running<'a> {
    // This field comes first, so that the watch ends before the child is reaped.
    pub watch: Watch<'a>,
    pub child: Child,
    pub pipes: Pipes,
    pub gauge: Gauge,
}

impl Process for Running<'_> {
    fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event<'_>>> {
        /// Nothing wakes the judge when the process ends. A process that has closed its stdout is
        /// likely to end soon, so the judge then checks it at this interval.
        const POLL_INTERVAL: Duration = Duration::from_millis(1);
        if !self.pipes.has_output_ready() {
            let timeout =
                if self.pipes.stdout.is_some() { timeout } else { timeout.min(POLL_INTERVAL) };
            self.pipes.wait([None, None], timeout)?;
        }
        self.pipes.read()
    }

    fn write_stdin(&mut self, bytes: &[u8]) {
        self.pipes.write_stdin(bytes);
    }

    fn elapsed(&self) -> Duration {
        self.gauge.elapsed()
    }

    fn measure(&mut self) -> ResourceUsage {
        self.gauge.measure(&self.child)
    }

    /// macOS does not show what a thread waits for, so this is never [`Activity::Starved`].
    fn activity(&self) -> Activity {
        let is_busy =
            usage::group_usage(self.child.pid()).is_busy || self.pipes.has_unread_output();
        if is_busy { Activity::Busy } else { Activity::Asleep }
    }

    fn has_ended(&self) -> bool {
        self.child.has_ended()
    }

    fn stop(mut self) -> io::Result<ProcessOutcome> {
        drop(self.watch);
        let id = self.child.pid().as_raw_pid().unsigned_abs();
        let (exit, usage) = self.gauge.finish(self.child)?;
        let [stdout, stderr] = self.pipes.drain_output()?;
        let killer = exit.is_kill().then_some(Killer::Unknown);
        Ok(ProcessOutcome { id, exit, killer, usage, stdout, stderr })
    }
}
