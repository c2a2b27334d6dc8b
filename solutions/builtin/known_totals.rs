//! Checks each strategy's total and worst moves over all secrets against the known figures.

use std::collections::BTreeSet;

use super::Builtin::{self, *};
use crate::interactor::rules::rules;
use crate::interactor::{Candidates, Move, Rules};

/// Returns the total and the worst number of moves of the games that begin with `moves`.
fn games(
    builtin: Builtin,
    rules: Rules,
    candidates: &Candidates,
    moves: &[Move],
) -> (usize, usize) {
    let mut strategy = builtin.start(rules).unwrap();
    moves.iter().for_each(|&answered| strategy.hear(answered));
    let guess = strategy.guess().unwrap();
    let answers = candidates.codes().iter().map(|&secret| Move::against(secret, guess).feedback);
    let results = BTreeSet::from_iter(answers).into_iter().map(|feedback| {
        let answered = Move { guess, feedback };
        if answered.wins() {
            return (moves.len() + 1, moves.len() + 1);
        }
        let mut part = candidates.clone();
        part.narrow(answered);
        games(builtin, rules, &part, &[moves, &[answered]].concat())
    });
    results.fold((0, 0), |(total, worst), part| (total + part.0, worst.max(part.1)))
}

fn totals(rules: Rules) -> [(usize, usize); 5] {
    [FirstConsistent, Minimax, MostParts, ExpectedSize, Entropy]
        .map(|builtin| games(builtin, rules, &Candidates::all(rules), &[]))
}

#[test]
#[ignore = "slow: run in release mode"]
fn the_olympiad() {
    assert_eq!(
        totals(Rules::OLYMPIAD),
        [(15730, 8), (15311, 7), (15154, 8), (15029, 7), (15004, 7)]
    );
}

#[test]
#[ignore = "slow: run in release mode"]
fn the_common_game() {
    assert_eq!(
        totals(rules(4, "0-9", false)),
        [(28024, 9), (27139, 7), (26751, 8), (26551, 7), (26424, 8)]
    );
}

#[test]
#[ignore = "slow: run in release mode"]
fn mastermind() {
    assert_eq!(
        totals(rules(4, "1-6", true)),
        [(7471, 9), (5801, 5), (5668, 6), (5696, 6), (5722, 6)]
    );
}
