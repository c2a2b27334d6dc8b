//! The logic of `run --watch`: noticing that a solution was saved, and comparing two rounds.
//! A round is the run that follows one save.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{iter, thread};

use crate::results::{Failure, Results};
use crate::system::interrupt;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The state of some files at one moment. The files are polled, because editors save by renaming
/// and shared disks send no notifications.
#[derive(PartialEq)]
pub struct Snapshot {
    files: Vec<PathBuf>,
    /// For each file, when it was modified and its size in bytes, or `None` if it is missing.
    versions: Vec<Option<(SystemTime, u64)>>,
}

impl Snapshot {
    pub fn of(files: &[PathBuf]) -> Self {
        let version = |file: &Path| {
            let metadata = file.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len()))
        };
        Self { files: files.to_vec(), versions: files.iter().map(|file| version(file)).collect() }
    }

    pub fn is_outdated(&self) -> bool {
        Self::of(&self.files) != *self
    }

    /// Waits until a file has changed, and then until the editor has finished writing it. The files
    /// are listed anew each time, because one that the solution imports may be created only now.
    pub fn wait_for_a_save(
        &self,
        find_files: impl Fn() -> Result<Vec<PathBuf>, Failure>,
    ) -> Result<(), Failure> {
        loop {
            interrupt::check()?;
            let before_the_pause = Self::of(&find_files()?);
            thread::sleep(POLL_INTERVAL);
            if before_the_pause != *self && !before_the_pause.is_outdated() {
                return Ok(());
            }
        }
    }
}

/// The figures of one round that are compared with the next round's, each with its label.
pub struct RoundFigures([(&'static str, String); 4]);

impl RoundFigures {
    pub fn of(results: &Results) -> Self {
        let moves = results.moves();
        let worst_game = match results.longest_solved(1).pop() {
            Some(game) => format!("{} ({})", game.guesses.len(), game.secret),
            None => "none".to_owned(),
        };
        Self([
            ("score", results.exact_score().rounded().to_string()),
            ("solved", moves.games().to_string()),
            ("moves in all", moves.total().to_string()),
            ("worst game", worst_game),
        ])
    }

    /// Such as `score 50 -> 100, solved still 2, ...`.
    pub fn changes_since(&self, earlier: &Self) -> String {
        let changes = iter::zip(&earlier.0, &self.0).map(|((label, before), (_, now))| {
            if before == now {
                format!("{label} still {now}")
            } else {
                format!("{label} {before} -> {now}")
            }
        });
        Vec::from_iter(changes).join(", ")
    }
}
