//! Bounds the cost of a set by looking one move ahead.

use super::kernel::{Kernel, MAX_RATED_SIZE};
use super::memo::CostBound;
use super::ratings::Ratings;
use super::shortlist::Shortlist;
use super::split;
use super::subgame::{Cost, IMPOSSIBLE, Subgame};
use super::table::AnswerTable;
use crate::builtin::symmetry::Symmetry;

/// Up to this size, counting parts bounds a set about as well as rating every guess.
const MAX_COUNTED_SIZE: usize = 26;

pub struct Bounds {
    pub table: AnswerTable,
    kernel: Kernel,
}

impl Bounds {
    pub fn new(table: AnswerTable) -> Self {
        Self { kernel: Kernel::best(), table }
    }

    /// Returns the exact cost of a small set if a guess from the set tells all the others apart, or
    /// all but one pair. Any other set of `n` secrets costs at least `2n`.
    pub fn settle(&self, game: Subgame) -> Option<CostBound> {
        let size = game.set.len();
        if size > usize::from(game.branching) + 2 {
            return None;
        }
        let cost = match size - split::max_answers_from_within(&self.table, game.set) {
            0 => 2 * size - 1,
            1 if game.moves.at_least(3) => 2 * size,
            _ => return None,
        };
        Some(CostBound { cost: cost as Cost, exact: true, branching: game.branching })
    }

    /// Returns the set's true branching. The subgame holds only an upper bound on it.
    pub fn branching(&self, game: Subgame) -> u8 {
        let ceiling = usize::from(game.branching).min(game.set.len()) as u8;
        (self.kernel.branching)(&self.table, game.set, ceiling)
    }

    /// Returns a lower bound and the true branching of a set that [`Self::settle`] left open.
    pub fn bound_cost(&self, game: Subgame, symmetry: impl FnOnce() -> Symmetry) -> CostBound {
        let size = game.set.len();
        let branching = self.branching(game);
        if usize::from(branching) == size {
            return CostBound { cost: 2 * size as Cost, exact: true, branching };
        }
        let game = Subgame { branching, ..game };
        let cost = if !game.moves.at_least(3) {
            IMPOSSIBLE
        } else if size <= MAX_COUNTED_SIZE {
            // Each part of `s` costs at least `2s - 1`.
            let within = split::max_answers_from_within(&self.table, game.set);
            (3 * size - usize::from(branching).max(within + 1)) as Cost
        } else if size <= MAX_RATED_SIZE {
            Ratings::new(&self.table, self.kernel, game).lower_bound()
        } else {
            let symmetry = symmetry();
            let mut shortlist = self.shortlist(game, &symmetry);
            shortlist.weigh_best_rated();
            shortlist.lower_bound()
        };
        CostBound { cost, exact: false, branching }
    }

    /// The subgame must have its true branching.
    pub fn shortlist<'a>(&'a self, game: Subgame<'a>, symmetry: &'a Symmetry) -> Shortlist<'a> {
        Shortlist::new(&self.table, game, symmetry, Ratings::new(&self.table, self.kernel, game))
    }
}
