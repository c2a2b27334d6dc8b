//! What `walk` and `jvm` have in common: how much a walked game may use, and how it can end.

use std::collections::{BTreeMap, HashMap};

use crate::grade::events::{Events, Halt, Played, RunEvent};
use crate::results::{Failure, Limits, Method, Obstacle, ResourceUsage, Test, TestResult};

/// What a walked game may use. Its usage is only an estimate, so a game that comes near a limit is
/// left to a fresh process.
pub fn budget(limits: Limits) -> ResourceUsage {
    const MEMORY_MARGIN_KIB: u64 = 8 * 1024;
    ResourceUsage {
        cpu: limits.time.duration() * 4 / 5,
        wall: limits.wall() * 4 / 5,
        memory_kib: (limits.memory.kib() * 4 / 5).saturating_sub(MEMORY_MARGIN_KIB),
    }
}

/// How the walked games ended, by the indices of their tests. A game that is in neither map, such
/// as one against the adversary, is played fresh with no note to the user.
#[derive(Default)]
pub struct Outcomes {
    pub won: BTreeMap<usize, TestResult>,
    pub given_up: HashMap<usize, Obstacle>,
}

impl Outcomes {
    pub fn none_walked(tests: &[Test], obstacle: &Obstacle) -> Self {
        let mut outcomes = Self::default();
        outcomes.give_up(0..tests.len(), obstacle);
        outcomes
    }

    /// Records a win, and reports it to the run.
    pub fn win(&mut self, index: usize, mut played: Played, events: &Events) -> Result<(), Halt> {
        played.result.method = Method::Walked;
        played.result.usage = played.result.usage.as_saved();
        events.send(RunEvent::Game(index, &played))?;
        self.won.insert(index, played.result);
        Ok(())
    }

    pub fn give_up(&mut self, indices: impl IntoIterator<Item = usize>, obstacle: &Obstacle) {
        self.given_up.extend(indices.into_iter().map(|index| (index, obstacle.clone())));
    }
}

/// Joins the outcomes of several workers.
impl FromIterator<Self> for Outcomes {
    fn from_iter<Parts: IntoIterator<Item = Self>>(per_worker: Parts) -> Self {
        let mut all = Self::default();
        for outcomes in per_worker {
            all.won.extend(outcomes.won);
            all.given_up.extend(outcomes.given_up);
        }
        all
    }
}

/// Why a walked game did not reach a win.
pub enum NotWon {
    /// The game is left to a fresh process.
    Obstacle(Obstacle),
    /// The whole run ends.
    Halt(Halt),
}

impl From<Obstacle> for NotWon {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}

impl From<Halt> for NotWon {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<Failure> for NotWon {
    fn from(failure: Failure) -> Self {
        Self::Halt(failure.into())
    }
}

impl NotWon {
    /// Returns a halt as the error, so that a caller can use `?` and handle only the obstacle.
    pub fn into_obstacle(self) -> Result<Obstacle, Halt> {
        match self {
            Self::Obstacle(obstacle) => Ok(obstacle),
            Self::Halt(halt) => Err(halt),
        }
    }
}
