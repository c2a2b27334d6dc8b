//! A process that follows a script, on a clock of its own.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::{Activity, Event, Exit, Process, ProcessOutcome};
use crate::results::ResourceUsage;

pub enum Cue {
    Shows(Event<'static>),
    /// Waits until it has been told this much in all.
    Reads(&'static str),
    Works(Duration),
    Sleeps(Duration),
    /// Wants a core, and gets none.
    Queues(Duration),
    GrowsTo {
        mib: u64,
    },
    Exits(Exit),
}

#[derive(Default)]
pub struct Fake {
    script: VecDeque<Cue>,
    told: Vec<u8>,
    spent: ResourceUsage,
}

impl Fake {
    pub fn new(script: impl IntoIterator<Item = Cue>) -> Self {
        Self { script: script.into_iter().collect(), ..Self::default() }
    }
}

impl Process for Fake {
    fn hear(&mut self, patience: Duration) -> io::Result<Option<Event<'_>>> {
        let works = matches!(self.script[0], Cue::Works(_));
        let (mut event, mut is_done) = (None, true);
        match &mut self.script[0] {
            Cue::Shows(shown) => event = Some(shown.clone()),
            Cue::GrowsTo { mib } => self.spent.memory_kib = *mib * 1024,
            Cue::Reads(text) if self.told == text.as_bytes() => {}
            Cue::Reads(_) | Cue::Exits(_) => {
                self.spent.wall += patience;
                is_done = false;
            }
            Cue::Works(left) | Cue::Sleeps(left) | Cue::Queues(left) => {
                let step = patience.min(*left);
                self.spent.wall += step;
                self.spent.cpu += step * works.into();
                *left -= step;
                is_done = left.is_zero();
            }
        }
        self.script.drain(..usize::from(is_done));
        Ok(event)
    }

    fn tell(&mut self, bytes: &[u8]) {
        self.told.extend(bytes);
    }

    fn clock(&self) -> Duration {
        self.spent.wall
    }

    fn measure(&mut self) -> ResourceUsage {
        self.spent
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

    /// What it was about to print counts as printed and not yet heard.
    fn stop(self) -> io::Result<ProcessOutcome> {
        let (exit, stdout) = match self.script.front() {
            Some(Cue::Exits(exit)) => (*exit, &[][..]),
            Some(Cue::Shows(Event::Stdout(unheard))) => (Exit::Signal(9), *unheard),
            _ => (Exit::Signal(9), &[][..]),
        };
        Ok(ProcessOutcome {
            id: 2,
            exit,
            spent: self.spent,
            stdout: stdout.into(),
            stderr: Vec::new(),
        })
    }
}
