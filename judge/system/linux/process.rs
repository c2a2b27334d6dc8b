//! A running program: its streams, its held system calls and its end, all waited for at once.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::process::{PidfdFlags, pidfd_open};

use super::sandbox::Guard;
use super::{lockstep, stall};
use crate::results::ResourceUsage;
use crate::system::unix::child::Child;
use crate::system::unix::gauge::Gauge;
use crate::system::unix::pipes::Pipes;
use crate::system::{Activity, Event, Pace, Process, ProcessOutcome};

pub struct Running<'a> {
    child: Child,
    pipes: Pipes,
    gauge: Gauge,
    pace: Pace,
    guard: Option<&'a mut Guard>,
    /// The last wait found one, and what was printed before it goes first.
    has_held_call: bool,
    /// Opened only when stdout closes, since most solutions are killed before that.
    end_notice: Option<OwnedFd>,
}

impl<'a> Running<'a> {
    pub fn new(
        child: Child,
        pipes: Pipes,
        gauge: Gauge,
        pace: Pace,
        guard: Option<&'a mut Guard>,
    ) -> Self {
        Self { child, pipes, gauge, pace, guard, has_held_call: false, end_notice: None }
    }
}

impl Process for Running<'_> {
    fn hear(&mut self, mut patience: Duration) -> io::Result<Option<Event<'_>>> {
        if !self.pipes.has_output_ready() && !self.has_held_call {
            if self.pipes.stdout.is_none() && self.end_notice.is_none() {
                self.end_notice = pidfd_open(self.child.pid(), PidfdFlags::empty()).ok();
            }
            if self.pace == Pace::Lockstep {
                lockstep::release(&self.child, || self.pipes.has_unheard_output());
                patience = patience.min(lockstep::PATIENCE);
            }
            let guard = self.guard.as_ref().map(|guard| guard.as_fd());
            [self.has_held_call, _] =
                self.pipes.wait([guard, self.end_notice.as_ref().map(AsFd::as_fd)], patience)?;
        }
        match &mut self.guard {
            Some(guard) if self.has_held_call && !self.pipes.has_output_ready() => {
                self.has_held_call = false;
                Ok(guard.answer(self.child.pid())?.map(Event::FileAccess))
            }
            _ => self.pipes.read(),
        }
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

    /// The pipes are looked at last: if it has left us something to read, or has something to read
    /// itself, then it is not waiting in vain.
    fn activity(&self) -> Activity {
        if let Some(together) = self.gauge.activity_of_family() {
            return together;
        } else if self.pace == Pace::Lockstep && lockstep::is_held(&self.child) {
            return Activity::Busy;
        }
        let stdin = self.pipes.stdin.as_ref().and_then(|stdin| rustix::fs::fstat(stdin).ok());
        match stall::activity(self.child.pid(), stdin.map_or(0, |pipe| pipe.st_ino)) {
            _ if self.pipes.has_unheard_output() => Activity::Busy,
            Activity::Starved(_) if self.pipes.has_unread_input() => Activity::Asleep,
            activity => activity,
        }
    }

    fn has_ended(&self) -> bool {
        self.child.has_ended()
    }

    fn stop(mut self) -> io::Result<ProcessOutcome> {
        let id = self.child.pid().as_raw_pid().unsigned_abs();
        let (exit, spent) = self.gauge.finish(self.child)?;
        let [stdout, stderr] = self.pipes.leftovers()?;
        Ok(ProcessOutcome { id, exit, spent, stdout, stderr })
    }
}
