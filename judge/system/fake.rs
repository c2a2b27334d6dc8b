//! A stand-in for a process in tests. It follows a script, and has a clock of its own.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::{Activity, Event, Exit, Killer, Process, ProcessOutcome};
use crate::results::ResourceUsage;

/// One step of the script.
pub enum Cue {
    Shows(Event<'static>),
    /// Waits until all that was written to its stdin equals this text.
    Reads(&'static str),
    /// Uses this much CPU time.
    Works(Duration),
    Sleeps(Duration),
    /// Waits this long for a core.
    Queues(Duration),
    GrowsTo {
        mib: u64,
    },
    Exits(Exit),
}

#[derive(Default)]
pub struct Fake {
    script: VecDeque<Cue>,
    stdin: Vec<u8>,
    usage: ResourceUsage,
}

impl Fake {
    pub fn new(script: impl IntoIterator<Item = Cue>) -> Self {
        Self { script: script.into_iter().collect(), ..Self::default() }
    }
}

impl Process for Fake {
    fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event<'_>>> {
        let uses_cpu = matches!(self.script[0], Cue::Works(_));
        let mut event = None;
        let mut is_cue_done = true;
        match &mut self.script[0] {
            Cue::Shows(shown) => event = Some(shown.clone()),
            Cue::GrowsTo { mib } => self.usage.memory_kib = *mib * 1024,
            Cue::Reads(text) if self.stdin == text.as_bytes() => {}
            Cue::Reads(_) | Cue::Exits(_) => {
                self.usage.wall += timeout;
                is_cue_done = false;
            }
            Cue::Works(remaining) | Cue::Sleeps(remaining) | Cue::Queues(remaining) => {
                let step = timeout.min(*remaining);
                self.usage.wall += step;
                if uses_cpu {
                    self.usage.cpu += step;
                }
                *remaining -= step;
                is_cue_done = remaining.is_zero();
            }
        }
        if is_cue_done {
            self.script.pop_front();
        }
        Ok(event)
    }

    fn write_stdin(&mut self, bytes: &[u8]) {
        self.stdin.extend(bytes);
    }

    fn elapsed(&self) -> Duration {
        self.usage.wall
    }

    fn measure(&mut self) -> ResourceUsage {
        self.usage
    }

    fn activity(&self) -> Activity {
        match self.script[0] {
            Cue::Reads(_) => Activity::Starved(Vec::new()),
            Cue::Sleeps(_) => Activity::Asleep,
            _ => Activity::Busy,
        }
    }

    fn has_ended(&self) -> bool {
        matches!(self.script[0], Cue::Exits(_))
    }

    /// If the next cue prints, its text counts as printed but not yet read.
    fn stop(self) -> io::Result<ProcessOutcome> {
        const KILLED: Exit = Exit::Signal(9);
        let (exit, stdout) = match self.script.front() {
            Some(Cue::Exits(exit)) => (*exit, Vec::new()),
            Some(Cue::Shows(Event::Stdout(unread))) => (KILLED, unread.to_vec()),
            _ => (KILLED, Vec::new()),
        };
        let killer = exit.is_kill().then_some(Killer::Unknown);
        Ok(ProcessOutcome { id: 2, exit, killer, usage: self.usage, stdout, stderr: Vec::new() })
    }
}
