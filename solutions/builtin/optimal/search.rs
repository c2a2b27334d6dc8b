//! Depth-first branch and bound.
//!
//! A set of secrets costs one move for each of them, plus the cost of each part that the best guess
//! leaves. Every question put to the search carries a limit: the reply is exact if it is below the
//! limit, and otherwise a lower bound that reaches it. So a guess is dropped as soon as the bounds
//! of its parts add up to the best total so far, and a part is given only the slack that is left.
//!
//! The search finds costs alone, and those do not depend on the order in which threads work. The
//! tree is read off afterwards: at each set, the first guess on the shortlist that has its cost.

use std::cmp::Reverse;
use std::iter;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU32, AtomicU64};

use rayon::prelude::*;

use super::bounds::Bounds;
use super::floor::{Cost, Floor, IMPOSSIBLE, MovesLeft};
use super::memo::{Known, Memo};
use super::split;
use super::subgame::Subgame;
use super::table::{AnswerTable, Index};
use super::tree::Tree;
use crate::builtin::symmetry::Symmetry;
use crate::interactor::{Feedback, Rules};

/// Smaller sets are not worth sharing among threads.
const SHARED_FROM: usize = 100;

/// Told now and then how many sets have been searched.
pub type SearchCount<'a> = &'a (dyn Fn(u64) + Sync);

/// The best tree within `moves`, on the current thread pool.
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
    /// How many more answers it may look at. Below 0 it winds up, and its replies mean nothing.
    work_left: Option<AtomicI64>,
    progress: SearchCount<'a>,
}

/// A part that a guess leaves.
struct GlancedPart<'a> {
    set: &'a [Index],
    known: Known,
}

impl<'a> Search<'a> {
    pub fn new(
        rules: Rules,
        memo: Memo,
        most_work: Option<i64>,
        progress: SearchCount<'a>,
    ) -> Self {
        let (bounds, work_left) = (Bounds::new(AnswerTable::new(rules)), most_work.map(Into::into));
        Self { bounds, memo, searched: AtomicU64::new(0), work_left, progress }
    }

    pub fn table(&self) -> &AnswerTable {
        &self.bounds.table
    }

    pub fn is_out_of_work(&self) -> bool {
        self.work_left.as_ref().is_some_and(|left| left.load(Relaxed) < 0)
    }

    /// The best guess and its cost, if that is below `reached`, which some strategy does cost.
    pub fn improve(
        &self,
        at: Subgame,
        symmetry: &Symmetry,
        reached: Cost,
    ) -> Option<(Index, Cost)> {
        if at.set.len() <= 2 {
            let cost = self.cost(at, symmetry);
            return (cost < reached).then_some((at.set[0], cost));
        }
        let known = self.glance(at, || symmetry.clone());
        let cost = self.solve(at, known, symmetry, reached).min(reached);
        self.memo.put(at.set, at.moves, Known { cost, exact: true, ..known });
        if cost == reached {
            return None;
        }
        let at = Subgame { branching: self.bounds.branching(at), ..at };
        Some((self.guess_costing(at, symmetry, cost)?, cost))
    }

    /// The least cost of a set; [`IMPOSSIBLE`] or more if there are too few moves left for it.
    fn cost(&self, at: Subgame, symmetry: &Symmetry) -> Cost {
        let floor = Floor::new(at.branching, at.moves).cost(at.set.len());
        if at.set.len() <= 2 || floor == IMPOSSIBLE {
            return floor;
        }
        self.solve(at, self.glance(at, || symmetry.clone()), symmetry, IMPOSSIBLE)
    }

    /// The best tree for a set that is not impossible.
    fn tree(&self, at: Subgame, symmetry: &Symmetry) -> Tree {
        let table = &self.bounds.table;
        let at = Subgame { branching: self.bounds.branching(at), ..at };
        let guess = match at.set {
            [first] | [first, _] => *first,
            _ => self
                .guess_costing(at, symmetry, self.cost(at, symmetry))
                .expect("a set's cost is that of one of its guesses"),
        };
        let code = table.code(guess);
        let symmetry = symmetry.after(code);
        let mut buffer = at.set.to_vec();
        let parts = Vec::from_iter(split::parts(table, at.set, guess, &mut buffer));
        let replies = parts.into_par_iter().map(|set| {
            let next = Subgame { set, moves: at.moves.after_one(), ..at };
            (Feedback::between(table.code(set[0]), code), self.tree(next, &symmetry))
        });
        Tree::new(code, replies.collect())
    }

    /// The first guess on the shortlist that has the set's least cost.
    fn guess_costing(&self, at: Subgame, symmetry: &Symmetry, least: Cost) -> Option<Index> {
        let limit = least + 1;
        let mut shortlist = self.bounds.shortlist(at, symmetry);
        let mut guesses = iter::from_fn(|| shortlist.next_below(limit));
        guesses.find(|&guess| self.try_guess(at, symmetry, guess, &limit.into()) < limit)
    }

    /// What is known of a set of three or more, or can be told without searching it.
    fn glance(&self, at: Subgame, symmetry: impl FnOnce() -> Symmetry) -> Known {
        if let Some(known) = self.bounds.settle(at).or_else(|| self.memo.get(at.set, at.moves)) {
            return known;
        }
        let known = self.bounds.glance(at, symmetry);
        self.memo.put(at.set, at.moves, known);
        known
    }

    /// The cost of a set that has been glanced at: exact if below `limit`.
    fn solve(&self, at: Subgame, known: Known, symmetry: &Symmetry, limit: Cost) -> Cost {
        if known.exact || known.cost >= limit {
            return known.cost;
        }
        let searched = self.searched.fetch_add(1, Relaxed);
        if searched.is_multiple_of(256) {
            (self.progress)(searched);
        }

        let at = Subgame { branching: known.branching, ..at };
        let mut shortlist = self.bounds.shortlist(at, symmetry);
        let (best, least) = (AtomicU32::new(limit), AtomicU32::new(IMPOSSIBLE));
        let attempt = |guess| {
            let cost = self.try_guess(at, symmetry, guess, &best);
            if cost < least.load(Relaxed) {
                least.fetch_min(cost, Relaxed);
                best.fetch_min(cost, Relaxed);
            }
        };
        let mut hopeful = iter::from_fn(|| {
            let best = best.load(Relaxed);
            (known.cost < best).then(|| shortlist.next_below(best))?
        })
        .fuse();
        // The first guess sets a limit for the others, so it goes alone.
        hopeful.next().map(attempt);
        if at.set.len() >= SHARED_FROM && rayon::current_num_threads() > 1 {
            hopeful.par_bridge().for_each(attempt);
        } else {
            hopeful.for_each(attempt);
        }

        let cost = least.into_inner().min(shortlist.floor()).max(known.cost);
        self.memo.put(at.set, at.moves, Known { cost, exact: cost < limit, ..known });
        cost
    }

    /// The cost of starting with `guess`: exact if below `limit`, which other threads may lower.
    fn try_guess(&self, at: Subgame, symmetry: &Symmetry, guess: Index, limit: &AtomicU32) -> Cost {
        let table = &self.bounds.table;
        if let Some(left) = &self.work_left
            && left.fetch_sub((at.set.len() * table.indices().len()) as i64, Relaxed) < 0
        {
            return limit.load(Relaxed);
        }
        let (moves, branching) = (at.moves.after_one(), at.branching);
        let symmetry = || symmetry.after(table.code(guess));

        let floor = Floor::new(branching, moves);
        let mut total = at.set.len() as Cost;
        let mut buffer = at.set.to_vec();
        let mut parts = Vec::with_capacity(table.win().into());
        for set in split::parts(table, at.set, guess, &mut buffer) {
            let cost = floor.cost(set.len());
            total += cost;
            // The floor is the true cost of one secret or two.
            if set.len() > 2 {
                parts.push(GlancedPart { set, known: Known { cost, exact: false, branching } });
            }
        }

        parts.sort_unstable_by_key(|part| Reverse(part.set.len()));
        for part in &mut parts {
            if total >= limit.load(Relaxed) {
                return total;
            }
            let known = self.glance(Subgame { set: part.set, moves, branching }, symmetry);
            let cost = known.cost.max(part.known.cost);
            total += cost - part.known.cost;
            part.known = Known { cost, ..known };
        }

        parts.retain(|part| !part.known.exact);
        if total >= limit.load(Relaxed) || parts.is_empty() {
            return total;
        }
        // Small parts are the cheapest to search, but large ones are those that run out of moves.
        if !moves.is_limited() {
            parts.reverse();
        }
        let (symmetry, total) = (symmetry(), AtomicU32::new(total));
        let deepen = |part: &GlancedPart| {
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
        if at.set.len() >= SHARED_FROM && limit.load(Relaxed) > IMPOSSIBLE / 2 {
            parts.par_iter().with_max_len(1).for_each(deepen);
        } else {
            parts.iter().for_each(deepen);
        }
        total.into_inner()
    }
}
