//! The short game that a statement shows as its sample. It is won within the move limit.

use std::cmp::Reverse;

use crate::interactor::{Candidates, Code, Feedback, Move};
use crate::suite::{Suite, generate};

const MAX_MOVES: usize = 4;
/// How many random codes the guesses of a random game are chosen from.
const RANDOM_CODES: usize = 50;

/// A game that depends only on the rules and the limits, so that a package always comes out the same.
/// It lists every code, so the rules must be small enough for [`Candidates`].
pub fn fixed(suite: &Suite) -> Vec<Move> {
    // Any code would do that the first guesses do not find at once.
    let provisional_secret = suite.rules.nth_code(suite.rules.count() * 2 / 5);
    let mut candidates = Candidates::all(suite.rules);
    let mut game = Vec::new();
    // The first candidate fits every answer so far. So if the moves run out before the provisional
    // secret is found, that candidate can be declared the secret.
    while game.len() + 1 < max_moves(suite) && candidates.codes()[0] != provisional_secret {
        let answered = Move::against(provisional_secret, candidates.codes()[0]);
        candidates.narrow(answered);
        game.push(answered);
    }
    let secret = candidates.codes()[0];
    game.push(Move::against(secret, secret));
    game
}

/// A game that names none of `secrets`, unless every code is one. It has to be random: a fixed
/// game that changed only to avoid a secret would give that secret away.
pub fn avoiding(mut secrets: Vec<Code>, suite: &Suite) -> anyhow::Result<Vec<Move>> {
    let rules = suite.rules;
    secrets.sort_unstable();
    secrets.dedup();
    if secrets.len() == rules.count() {
        secrets.clear();
    }
    let avoided_count = secrets.len();
    // The random codes are added after the secrets, and differ from them.
    let mut codes = secrets;
    let count = rules.count().min(avoided_count + RANDOM_CODES);
    generate::fill(&mut codes, count, rules, generate::seed_or_random(None)?);

    let secret = codes[avoided_count];
    let guesses = codes[avoided_count + 1..].iter();
    let mut game = Vec::from_iter(guesses.map(|&guess| Move::against(secret, guess)));
    // An answer with both bulls and cows shows the rules best.
    game.sort_by_key(|Move { feedback: Feedback { bulls, cows }, .. }| Reverse(*bulls.min(cows)));
    game.truncate(max_moves(suite) - 1);
    game.push(Move::against(secret, secret));
    Ok(game)
}

fn max_moves(suite: &Suite) -> usize {
    MAX_MOVES.min(suite.limits.max_moves.0 as usize)
}
