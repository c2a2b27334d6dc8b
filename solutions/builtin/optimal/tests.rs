//! Checks the whole search against known optima, and against a naive search.

use std::collections::{BTreeMap, HashMap};

use super::*;
use crate::interactor::rules::rules;
use crate::interactor::{Feedback, Move};

pub fn tree_on(jobs: usize, rules: Rules, max_moves: Option<usize>) -> Option<Tree> {
    threads(jobs).unwrap().install(|| best_tree(rules, max_moves, &|_| {}))
}

/// Plays the best tree, and returns its total and its worst number of moves.
fn best(rules: Rules, max_moves: Option<usize>) -> Option<(usize, usize)> {
    let tree = tree_on(2, rules, max_moves)?;
    let moves = tree.moves(rules).unwrap();
    Some((moves.total(), moves.worst()))
}

fn total(rules: Rules) -> usize {
    best(rules, None).unwrap().0
}

/// A set of codes, with one bit for each.
type Set = u64;

/// Tries every guess on every set, with no bounds and no symmetry.
struct Naive {
    /// For each guess, the codes that give each answer but the win.
    splits: Vec<Vec<Set>>,
}

type Solved = HashMap<(Set, Option<usize>), Option<usize>>;

impl Naive {
    fn new(rules: Rules) -> Self {
        let split = |guess| {
            let mut parts = BTreeMap::<Feedback, Set>::new();
            for (bit, secret) in rules.codes().enumerate().filter(|&(_, secret)| secret != guess) {
                *parts.entry(Feedback::between(secret, guess)).or_default() |= 1 << bit;
            }
            parts.into_values().collect()
        };
        Self { splits: rules.codes().map(split).collect() }
    }

    fn total(&self, set: Set, moves: Option<usize>, solved: &mut Solved) -> Option<usize> {
        if set == 0 || moves == Some(0) {
            return (set == 0).then_some(0);
        }
        if let Some(&total) = solved.get(&(set, moves)) {
            return total;
        }
        let later = moves.map(|moves| moves - 1);
        let splitting =
            self.splits.iter().filter(|parts| parts.iter().all(|part| part & set != set));
        let totals = splitting.filter_map(|parts| {
            parts.iter().map(|part| self.total(part & set, later, solved)).sum::<Option<usize>>()
        });
        let total = totals.min().map(|rest| rest + set.count_ones() as usize);
        solved.insert((set, moves), total);
        total
    }
}

fn agrees_with_the_naive_search(games: &[Rules]) {
    for &rules in games {
        let naive = Naive::new(rules);
        let mut solved = Solved::new();
        let all = Set::MAX >> (Set::BITS as usize - rules.count());
        for max_moves in (1..=6).map(Some).chain([None]) {
            let found = best(rules, max_moves);
            let expected = naive.total(all, max_moves, &mut solved);
            assert_eq!(found.map(|(total, _)| total), expected, "{rules}, within {max_moves:?}");
            assert!(found.zip(max_moves).is_none_or(|((_, worst), most)| worst <= most));
        }
    }
}

#[test]
fn tiny_games_agree_with_the_naive_search() {
    agrees_with_the_naive_search(&[
        rules(1, "7", false),
        rules(1, "1-5", false),
        rules(2, "1,2", false),
        rules(2, "0,3,5-7", false),
        rules(3, "1-4", false),
        rules(4, "1-4", false),
        rules(3, "9", true),
        rules(2, "1-4", true),
        rules(3, "1-3", true),
        rules(5, "0,1", true),
    ]);
}

#[test]
fn the_oracle_agrees_with_the_naive_search_after_any_two_moves() {
    for rules in [rules(3, "1-4", false), rules(3, "1-3", true), rules(2, "1-6", false)] {
        let naive = Naive::new(rules);
        let mut solved = Solved::new();
        let oracle = Oracle::new(rules, None, &|_| {});
        let codes = Vec::from_iter(rules.codes());
        for (&second, &secret) in codes.iter().flat_map(|a| codes.iter().map(move |b| (a, b))) {
            for asked in [&[second][..], &[codes[1], second]] {
                let fits =
                    |code| asked.iter().all(|&guess| Move::against(secret, guess).fits(code));
                let secrets = Vec::from_iter(rules.codes().filter(|&code| fits(code)));
                let set = codes.iter().rev().fold(0, |set, &code| set << 1 | Set::from(fits(code)));
                let least = naive.total(set, None, &mut solved).unwrap();
                assert_eq!(oracle.improve(asked, &secrets, least).unwrap(), None);

                let best = oracle.improve(asked, &secrets, least + secrets.len()).unwrap().unwrap();
                let parts = naive.splits[codes.binary_search(&best.guess).unwrap()].iter();
                let rest = parts.map(|part| naive.total(part & set, None, &mut solved).unwrap());
                assert_eq!([best.total, secrets.len() + rest.sum::<usize>()], [least; 2]);
            }
        }
    }
}

#[test]
fn an_oracle_that_runs_out_of_work_says_so_and_never_misleads() {
    let game = rules(3, "1-6", false);
    let secrets = Vec::from_iter(game.codes());
    let replies = [0, 20_000, 50_000, 1 << 30].map(|work| {
        let oracle = Oracle::new(game, Some(work), &|_| {});
        oracle.improve(&[], &secrets, 436 + 120).ok().map(|best| best.unwrap().total)
    });
    assert_eq!((replies[0], replies[3]), (None, Some(436)));
    assert!(replies.iter().flatten().all(|&total| total == 436));
}

#[test]
#[ignore = "slow: run in release mode"]
fn small_games_agree_with_the_naive_search() {
    agrees_with_the_naive_search(&[
        rules(2, "1-7", false),
        rules(3, "1-5", false),
        rules(2, "1-6", true),
        rules(3, "1-4", true),
    ]);
}

#[test]
fn small_games_have_their_known_optima() {
    let distinct = |length, digits| total(rules(length, digits, false));
    assert_eq!(["1-4", "1-5", "1-6", "1-7"].map(|digits| distinct(3, digits)), [72, 196, 436, 836]);
    assert_eq!(["1-5", "1-6", "1-7"].map(|digits| distinct(4, digits)), [462, 1446, 3639]);
    let mastermind = [(3, "1-3"), (3, "1-4"), (4, "1-3"), (4, "1-4")];
    let totals = mastermind.map(|(length, digits)| total(rules(length, digits, true)));
    assert_eq!(totals, [73, 206, 246, 905]);
}

#[test]
#[ignore = "slow: run in release mode"]
fn the_olympiad_takes_14914_moves_or_14916_within_six() {
    assert_eq!(best(Rules::OLYMPIAD, None), Some((14914, 7)));
    assert_eq!(best(Rules::OLYMPIAD, Some(6)), Some((14916, 6)));
    assert_eq!(best(Rules::OLYMPIAD, Some(5)), None);
}

#[test]
#[ignore = "slow: run in release mode"]
fn the_common_game_takes_26274_moves_even_within_seven() {
    let common = rules(4, "0-9", false);
    assert_eq!(best(common, None), Some((26274, 7)));
    assert_eq!(best(common, Some(7)), Some((26274, 7)));
    assert_eq!(best(common, Some(6)), None);
}

#[test]
#[ignore = "slow: run in release mode"]
fn mastermind_takes_5625_moves_or_5626_within_five() {
    let mastermind = rules(4, "1-6", true);
    assert_eq!(best(mastermind, None), Some((5625, 6)));
    assert_eq!(best(mastermind, Some(5)), Some((5626, 5)));
    assert_eq!(best(mastermind, Some(4)), None);
}

#[test]
fn the_tree_depends_on_neither_the_threads_nor_the_memo() {
    let game = rules(4, "1-5", true);
    let alone = tree_on(1, game, None).unwrap();
    assert_eq!(tree_on(5, game, None).as_ref(), Some(&alone));
    let forgetful = search::best_tree(game, MovesLeft::new(None), Memo::new(0), &|_| {});
    assert_eq!(forgetful, Some(alone));
}

#[test]
fn a_tree_is_read_back_as_it_was_written() {
    let tree = tree_on(1, rules(3, "0-4", false), None).unwrap();
    assert_eq!(Tree::parse(&tree.to_string()), Some(tree));
}
