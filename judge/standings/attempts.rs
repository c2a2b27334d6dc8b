//! Which of a contestant's programs counts.

use std::time::{Duration, SystemTime};

use super::people::Contestant;
use crate::language::Solution;
use crate::results::standings::{Attempt, Column, Entry, Status};

/// A zip knows times to two seconds, and a copy or a checkout takes a moment.
const AT_ONCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Counting {
    /// The highest score, then the most games solved, then the fewest moves
    Best,
    /// The newest; of those saved together, the last by name
    Last,
}

impl Counting {
    /// The contestant's row, given one for each of their attempts.
    pub fn row(self, contestant: &Contestant, mut graded: Vec<Entry>, tests: &[Column]) -> Entry {
        let (attempts, mut notes) = (graded.len(), contestant.notes.clone());
        let (chosen, word) = match self {
            Self::Best => (best(&graded, tests), "best"),
            Self::Last => (last(&contestant.attempts), "last"),
        };
        let name = |at: usize| contestant.short_name_of(&contestant.attempts[at]);
        if let Some(chosen) = chosen.filter(|_| attempts > 1) {
            notes.push(format!("{} counts, as the {word} of {attempts} attempts", name(chosen)));
        }
        let caught = (0..attempts).filter(|&at| Some(at) != chosen && graded[at].is_disqualified());
        notes.extend(caught.map(|at| format!("the attempt {} touched a file", name(at))));
        let entry = match chosen {
            Some(chosen) => graded.remove(chosen),
            None => Entry { message: contestant.reason.clone(), ..Entry::default() },
        };
        let other = |entry: Entry| Some(Attempt { solution: entry.solution?, games: entry.games });
        let other_attempts = graded.into_iter().filter_map(other).collect();
        let status = if entry.has_started() {
            Status::Graded
        } else if contestant.is_absent() {
            Status::Absent
        } else {
            Status::Undecided
        };
        let Contestant { name, id, .. } = contestant;
        Entry {
            name: name.clone(),
            id: id.clone(),
            is_linked: contestant.is_linked,
            status,
            attempts,
            other_attempts,
            notes,
            ..entry
        }
    }
}

fn best(graded: &[Entry], tests: &[Column]) -> Option<usize> {
    let worth = |entry: &Entry| (entry.exact_score(tests), entry.has_started(), entry.merit());
    (0..graded.len()).rev().max_by_key(|&at| worth(&graded[at]))
}

fn last(attempts: &[Solution]) -> Option<usize> {
    let saved = |attempt: &Solution| {
        let times =
            attempt.files().into_iter().filter_map(|file| file.metadata().ok()?.modified().ok());
        times.max().unwrap_or(SystemTime::UNIX_EPOCH)
    };
    let times: Vec<SystemTime> = attempts.iter().map(saved).collect();
    let newest = times.iter().max()?;
    times.iter().rposition(|&time| newest.duration_since(time).unwrap_or_default() < AT_ONCE)
}
