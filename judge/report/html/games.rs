//! Every game's moves with the coach's advice, as data for the page's script.
//!
//! Three things keep it small and quick: a move that many games share is stored once, a long game
//! is abridged, and the coach's work is bounded.

use std::cmp::Reverse;
use std::io::{self, Write};

use indexmap::IndexSet;
use serde::Serialize;

use crate::builtin::one_step::Measure;
use crate::coach::{Advice, Coach};
use crate::interactor::{Code, Move, Rules};
use crate::results::{Results, TestResult};

/// A game of more moves than these two together shows only its first and its last.
const FIRST_MOVES: usize = 27;
const LAST_MOVES: usize = 3;
/// In comparisons of two codes: a few seconds.
const MOST_WORK: usize = 10_000_000_000;
/// Enough for every game of the olympiad, however they differ.
const MOST_ADVISED_MOVES: usize = 100_000;

#[derive(Serialize)]
struct Games {
    /// How many secrets there are.
    codes: usize,
    /// In the order of the tests.
    games: Vec<GameMoves>,
    moves: IndexSet<MoveLine>,
}

/// Its moves, as places in [`Games::moves`].
#[derive(Clone, Default, Serialize)]
struct GameMoves {
    first: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    last: Vec<usize>,
    advised: bool,
}

/// The guess, the bulls, the cows, how many secrets are left, and the coach's remarks.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct MoveLine(Code, u8, u8, Option<usize>, Vec<String>);

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let games = vec![GameMoves::default(); results.tests.len()];
    let mut data = Games { codes: results.rules.count(), games, moves: IndexSet::new() };
    let (mut coach, mut work) = (Coach::new(results.rules), 0);
    // If the coach cannot see them all, those that went worst need it most.
    let mut tests: Vec<(usize, &TestResult)> = results.tests.iter().enumerate().collect();
    tests.sort_by_key(|(_, test)| (test.is_solved(), Reverse(test.guesses.len())));
    for (index, test) in tests {
        let is_long = test.guesses.len() > FIRST_MOVES + LAST_MOVES;
        let (first, rest) =
            test.guesses.split_at(if is_long { FIRST_MOVES } else { test.guesses.len() });
        let last = &rest[rest.len().saturating_sub(LAST_MOVES)..];
        let advised = work < MOST_WORK && data.moves.len() < MOST_ADVISED_MOVES;
        let first = if advised {
            let add = |advice: Advice| {
                let (place, is_new) = data.moves.insert_full(MoveLine::advised(&advice));
                work += advice.before.unwrap_or(0);
                work += if is_new { work_after(&advice, results.rules) } else { 0 };
                place
            };
            coach.review(test.secret, first).map(add).collect()
        } else {
            data.add_plain(test.secret, first)
        };
        data.games[index] = GameMoves { first, last: data.add_plain(test.secret, last), advised };
    }
    // Digits and the coach's own sentences: nothing here can end the element.
    out.write_all(b"<script type=\"application/json\" id=\"games\">")?;
    serde_json::to_writer(&mut *out, &data)?;
    writeln!(out, "</script>")
}

/// About what it takes to reach the position after a move, and to find the best guess in it.
fn work_after(advice: &Advice, rules: Rules) -> usize {
    let (before, after) = (advice.before.unwrap_or(0), advice.after.unwrap_or(0));
    let tried = if rules.count() <= Measure::LIMIT { rules.count() } else { after.min(1000) };
    10 * before + if (3..before).contains(&after) { after * tried } else { 0 }
}

impl Games {
    fn add_plain(&mut self, secret: Code, guesses: &[Code]) -> Vec<usize> {
        let add = |&guess: &Code| {
            let Move { feedback, .. } = Move::against(secret, guess);
            self.moves
                .insert_full(MoveLine(guess, feedback.bulls, feedback.cows, None, Vec::new()))
                .0
        };
        guesses.iter().map(add).collect()
    }
}

impl MoveLine {
    fn advised(advice: &Advice) -> Self {
        let Advice { guess, feedback, after, .. } = *advice;
        Self(guess, feedback.bulls, feedback.cows, after, advice.remarks())
    }
}
