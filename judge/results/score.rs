//! The one rule for scoring, for a run and for a row of the standings alike.

use super::Verdict;
use crate::interactor::Points;
use crate::interactor::points::FULL_MARKS_MOVES;

/// The facts of a game that its score depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameOutcome {
    pub verdict: Verdict,
    pub moves: usize,
}

impl GameOutcome {
    pub fn is_solved(self) -> bool {
        self.verdict == Verdict::Solved
    }

    pub fn earns_full_points(self) -> bool {
        self.is_solved() && self.moves <= FULL_MARKS_MOVES
    }

    /// Whether this game costs the solution all its points.
    pub fn disqualifies(self) -> bool {
        self.verdict == Verdict::FileAccess
    }

    pub fn earned(self, worth: &Points) -> Points {
        if self.is_solved() { worth.earned_in(self.moves) } else { Points::default() }
    }
}

/// What each game adds to the score, given what its test is worth.
pub fn counted<'a>(games: impl Iterator<Item = (GameOutcome, &'a Points)> + Clone) -> Vec<Points> {
    let is_disqualified = games.clone().any(|(game, _)| game.disqualifies());
    games
        .map(|(game, worth)| if is_disqualified { Points::default() } else { game.earned(worth) })
        .collect()
}
