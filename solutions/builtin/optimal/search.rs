//! The search itself: a depth-first branch and bound.
//!
//! A set of secrets costs one move for each of them, plus the cost of each part that the best guess
//! leaves. Every call carries a limit. Its result is exact if it is below the limit, and otherwise it
//! is a lower bound that reaches the limit. So a guess is dropped as soon as the bounds of its parts
//! add up to the best total so far, and each part is searched only with the slack that is left.
//!
//! The search finds only costs, which do not depend on the order in which threads work. The tree is
//! built afterwards: at each set it takes the first guess on the shortlist that has the set's cost.

use std::cmp::Reverse;
use std::iter;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU32, AtomicU64};

use rayon::prelude::*;

use super::bounds::Bounds;
use super::memo::{CostBound, Memo};
use super::split;
use super::subgame::{Cost, FullTree, IMPOSSIBLE, MovesLeft, Subgame};
use super::table::{AnswerTable, Index};
use super::tree::Tree;
use crate::builtin::symmetry::Symmetry;
use crate::interactor::{Feedback, Rules};

/// A smaller set is not worth sharing among threads.
const MIN_PARALLEL_SIZE: usize = 100;

/// A callback that is told from time to time how many sets have been searched.
pub type SearchCount<'a> = &'a (dyn Fn(u64) + Sync);

/// Finds the best tree within `moves`, on the current thread pool.
pub fn best_tree(
    rules: Rules,
    moves: MovesLeft,
    memo: Memo,
    progress: SearchCount,
) -> Option<Tree> {
    let search = Search::new(rules, memo, None, progress);
    let set = Vec::from_iter(search.table().indices());
    let start = Subgame { set: &set, moves, branching: search.table().win() };
    let symmetry = Symmetry::new(rules);
    (search.cost(start, &symmetry) < IMPOSSIBLE).then(|| search.tree(start, &symmetry))
}

pub struct Search<'a> {
    bounds: Bounds,
    memo: Memo,
    searched: AtomicU64,
    /// How many more answers the search may look up. Below 0 it returns early, with wrong costs.
    work_left: Option<AtomicI64>,
    progress: SearchCount<'a>,
}

/// A part that a guess leaves, and what is proved of its cost so far.
struct BoundedPart<'a> {
    set: &'a [Index],
    known: CostBound,
}

impl<'a> Search<'a> {
    pub fn new(rules: Rules, memo: Memo, max_work: Option<i64>, progress: SearchCount<'a>) -> Self {
        let bounds = Bounds::new(AnswerTable::new(rules));
        let work_left = max_work.map(AtomicI64::new);
        Self { bounds, memo, searched: AtomicU64::new(0), work_left, progress }
    }

    pub fn table(&self) -> &AnswerTable {
        &self.bounds.table
    }

    pub fn is_out_of_work(&self) -> bool {
        self.work_left.as_ref().is_some_and(|left| left.load(Relaxed) < 0)
    }

    /// Returns the best guess and its cost, if that is below `reached`, a real strategy's cost.
    pub fn improve(
        &self,
        game: Subgame,
        symmetry: &Symmetry,
        reached: Cost,
    ) -> Option<(Index, Cost)> {
        if game.set.len() <= 2 {
            let cost = self.cost(game, symmetry);
            return (cost < reached).then_some((game.set[0], cost));
        }
        let known = self.bound_cost(game, || symmetry.clone());
        let cost = self.solve(game, known, symmetry, reached).min(reached);
        self.memo.put(game.set, game.moves, CostBound { cost, exact: true, ..known });
        if cost == reached {
            return None;
        }
        let game = Subgame { branching: self.bounds.branching(game), ..game };
        Some((self.guess_costing(game, symmetry, cost)?, cost))
    }

    /// Returns the cost of a set, which is [`IMPOSSIBLE`] or more if too few moves are left for it.
    fn cost(&self, game: Subgame, symmetry: &Symmetry) -> Cost {
        let bound = FullTree::new(game.branching, game.moves).cost(game.set.len());
        if game.set.len() <= 2 || bound == IMPOSSIBLE {
            return bound;
        }
        self.solve(game, self.bound_cost(game, || symmetry.clone()), symmetry, IMPOSSIBLE)
    }

    /// Builds the best tree for a set whose cost is below [`IMPOSSIBLE`].
    fn tree(&self, game: Subgame, symmetry: &Symmetry) -> Tree {
        let table = &self.bounds.table;
        let game = Subgame { branching: self.bounds.branching(game), ..game };
        let guess = match game.set {
            [first] | [first, _] => *first,
            _ => self
                .guess_costing(game, symmetry, self.cost(game, symmetry))
                .expect("a set's cost is that of one of its guesses"),
        };
        let code = table.code(guess);
        let symmetry = symmetry.after(code);
        let mut buffer = game.set.to_vec();
        let parts = Vec::from_iter(split::parts(table, game.set, guess, &mut buffer));
        let replies = parts.into_par_iter().map(|set| {
            let next = Subgame { set, moves: game.moves.after_one(), ..game };
            (Feedback::between(table.code(set[0]), code), self.tree(next, &symmetry))
        });
        Tree::new(code, replies.collect())
    }

    /// Returns the first guess on the shortlist that costs `least`, which is the set's cost.
    fn guess_costing(&self, game: Subgame, symmetry: &Symmetry, least: Cost) -> Option<Index> {
        let limit = least + 1;
        let mut shortlist = self.bounds.shortlist(game, symmetry);
        let mut guesses = iter::from_fn(|| shortlist.next_below(limit));
        guesses.find(|&guess| self.try_guess(game, symmetry, guess, &limit.into()) < limit)
    }

    /// Bounds the cost of a set of three or more secrets, without searching it.
    fn bound_cost(&self, game: Subgame, symmetry: impl FnOnce() -> Symmetry) -> CostBound {
        if let Some(known) =
            self.bounds.settle(game).or_else(|| self.memo.get(game.set, game.moves))
        {
            return known;
        }
        let known = self.bounds.bound_cost(game, symmetry);
        self.memo.put(game.set, game.moves, known);
        known
    }

    /// Searches a set whose bound is `known`. The cost that it returns is exact if below `limit`.
    fn solve(&self, game: Subgame, known: CostBound, symmetry: &Symmetry, limit: Cost) -> Cost {
        if known.exact || known.cost >= limit {
            return known.cost;
        }
        let searched = self.searched.fetch_add(1, Relaxed);
        if searched.is_multiple_of(256) {
            (self.progress)(searched);
        }

        let game = Subgame { branching: known.branching, ..game };
        let mut shortlist = self.bounds.shortlist(game, symmetry);
        // `best` is the cost to beat. `least` is the lowest result of any guess, exact or not.
        let best = AtomicU32::new(limit);
        let least = AtomicU32::new(IMPOSSIBLE);
        let attempt = |guess| {
            let cost = self.try_guess(game, symmetry, guess, &best);
            if cost < least.load(Relaxed) {
                least.fetch_min(cost, Relaxed);
                best.fetch_min(cost, Relaxed);
            }
        };
        let mut promising = iter::from_fn(|| {
            let best = best.load(Relaxed);
            (known.cost < best).then(|| shortlist.next_below(best))?
        })
        .fuse();
        // The first guess sets a limit for the others, so it is tried before they start.
        promising.next().map(attempt);
        if game.set.len() >= MIN_PARALLEL_SIZE && rayon::current_num_threads() > 1 {
            promising.par_bridge().for_each(attempt);
        } else {
            promising.for_each(attempt);
        }

        let cost = least.into_inner().min(shortlist.lower_bound()).max(known.cost);
        self.memo.put(game.set, game.moves, CostBound { cost, exact: cost < limit, ..known });
        cost
    }

    /// Returns the cost of starting with `guess`. It is exact if it is below `limit`, which other
    /// threads may lower meanwhile.
    fn try_guess(
        &self,
        game: Subgame,
        symmetry: &Symmetry,
        guess: Index,
        limit: &AtomicU32,
    ) -> Cost {
        let table = &self.bounds.table;
        let work = (game.set.len() * table.indices().len()) as i64;
        if let Some(work_left) = &self.work_left
            && work_left.fetch_sub(work, Relaxed) < 0
        {
            return limit.load(Relaxed);
        }
        let moves = game.moves.after_one();
        let branching = game.branching;
        let symmetry = || symmetry.after(table.code(guess));

        // The first pass bounds each part by its size.
        let full_tree = FullTree::new(branching, moves);
        let mut total = game.set.len() as Cost;
        let mut buffer = game.set.to_vec();
        let mut parts = Vec::with_capacity(table.win().into());
        for set in split::parts(table, game.set, guess, &mut buffer) {
            let cost = full_tree.cost(set.len());
            total += cost;
            // For one secret or two, that bound is the true cost.
            if set.len() > 2 {
                parts.push(BoundedPart { set, known: CostBound { cost, exact: false, branching } });
            }
        }

        // The second pass tightens the bounds by looking one move ahead, largest part first.
        parts.sort_unstable_by_key(|part| Reverse(part.set.len()));
        for part in &mut parts {
            if total >= limit.load(Relaxed) {
                return total;
            }
            let known = self.bound_cost(Subgame { set: part.set, moves, branching }, symmetry);
            let cost = known.cost.max(part.known.cost);
            total += cost - part.known.cost;
            part.known = CostBound { cost, ..known };
        }

        // The third pass searches the parts whose cost is still open.
        parts.retain(|part| !part.known.exact);
        if total >= limit.load(Relaxed) || parts.is_empty() {
            return total;
        }
        // Small parts are the cheapest to search, but large ones are those that run out of moves.
        if !moves.is_limited() {
            parts.reverse();
        }
        let symmetry = symmetry();
        let total = AtomicU32::new(total);
        let search_part = |part: &BoundedPart| {
            let slack = limit.load(Relaxed).saturating_sub(total.load(Relaxed));
            let limit = (part.known.cost + slack).min(IMPOSSIBLE);
            let cost = self.solve(
                Subgame { set: part.set, moves, branching },
                part.known,
                &symmetry,
                limit,
            );
            total.fetch_add(cost - part.known.cost, Relaxed);
        };
        // With no total to beat, every part is needed in full, and no thread's work is wasted.
        if game.set.len() >= MIN_PARALLEL_SIZE && limit.load(Relaxed) > IMPOSSIBLE / 2 {
            parts.par_iter().with_max_len(1).for_each(search_part);
        } else {
            parts.iter().for_each(search_part);
        }
        total.into_inner()
    }
}
