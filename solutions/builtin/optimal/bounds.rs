//! What can be told of a set by looking one move ahead.

use super::floor::{Cost, IMPOSSIBLE};
use super::kernel::{Kernel, MOST_RATED};
use super::memo::Known;
use super::ratings::Ratings;
use super::shortlist::Shortlist;
use super::split;
use super::subgame::Subgame;
use super::table::AnswerTable;
use crate::builtin::symmetry::Symmetry;

/// Up to this size, counting parts bounds a set about as well as rating every guess.
const SMALL: usize = 26;

pub struct Bounds {
    pub table: AnswerTable,
    kernel: Kernel,
}

impl Bounds {
    pub fn new(table: AnswerTable) -> Self {
        Self { kernel: Kernel::best(), table }
    }

    /// Settles the small sets that one of their own codes splits perfectly, or all but for a pair.
    /// Otherwise a set of `n` is left known to cost at least `2n`.
    pub fn settle(&self, at: Subgame) -> Option<Known> {
        let size = at.set.len();
        if size > usize::from(at.branching) + 2 {
            return None;
        }
        let cost = match size - split::most_parts_from_within(&self.table, at.set) {
            0 => 2 * size - 1,
            1 if at.moves.at_least(3) => 2 * size,
            _ => return None,
        };
        Some(Known { cost: cost as Cost, exact: true, branching: at.branching })
    }

    /// The most parts, besides the win, that any guess really makes.
    pub fn branching(&self, at: Subgame) -> u8 {
        let ceiling = usize::from(at.branching).min(at.set.len()) as u8;
        (self.kernel.branching)(&self.table, at.set, ceiling)
    }

    /// A lower bound, and the true branching, of a set that [`Self::settle`] left.
    pub fn glance(&self, at: Subgame, symmetry: impl FnOnce() -> Symmetry) -> Known {
        let size = at.set.len();
        let branching = self.branching(at);
        if usize::from(branching) == size {
            return Known { cost: 2 * size as Cost, exact: true, branching };
        }
        let at = Subgame { branching, ..at };
        let cost = if !at.moves.at_least(3) {
            IMPOSSIBLE
        } else if size <= SMALL {
            // Each part of `s` costs at least `2s - 1`.
            let within = split::most_parts_from_within(&self.table, at.set);
            (3 * size - usize::from(branching).max(within + 1)) as Cost
        } else if size <= MOST_RATED {
            Ratings::new(&self.table, self.kernel, at).floor()
        } else {
            let symmetry = symmetry();
            let mut shortlist = self.shortlist(at, &symmetry);
            shortlist.weigh_best_rated();
            shortlist.floor()
        };
        Known { cost, exact: false, branching }
    }

    /// The subgame must have its true branching.
    pub fn shortlist<'a>(&'a self, at: Subgame<'a>, symmetry: &'a Symmetry) -> Shortlist<'a> {
        Shortlist::new(&self.table, at, symmetry, Ratings::new(&self.table, self.kernel, at))
    }
}
