//! The guesses worth trying on a set, the most promising first.

use super::floor::{Cost, Floor, IMPOSSIBLE};
use super::ratings::Ratings;
use super::split;
use super::subgame::Subgame;
use super::table::{AnswerTable, Index};
use crate::builtin::symmetry::{DigitSet, Symmetry, digits_in};

/// Gives one guess of each kind, in an order that depends on the subgame alone.
///
/// Few guesses are ever asked for, so they are weighed a rating at a time.
pub struct Shortlist<'a> {
    table: &'a AnswerTable,
    at: Subgame<'a>,
    symmetry: &'a Symmetry,
    alive: DigitSet,
    ratings: Ratings,
    /// Weighed and not yet given; the best is last.
    waiting: Vec<Prospect>,
    /// The least floor among the weighed guesses that were passed over.
    passed_over: Cost,
}

/// A guess's floor, its sum of squared part sizes, and the guess, in one number that sorts fast.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Prospect(u64);

impl Prospect {
    /// `None` if the guess tells nothing, or leaves too much for the moves left.
    fn weigh(table: &AnswerTable, set: &[Index], guess: Index, floor: Floor) -> Option<Self> {
        let sizes = split::part_sizes(table, set, guess);
        let (mut cost, mut squares) = (set.len() as Cost, 0);
        for &size in &sizes[..table.win().into()] {
            cost += floor.cost(size.into());
            squares += usize::from(size).pow(2);
        }
        (cost < IMPOSSIBLE && squares < set.len().pow(2))
            .then_some(Self(u64::from(cost) << 40 | (squares as u64) << 14 | u64::from(guess)))
    }

    /// No strategy that starts with the guess costs less.
    fn floor(self) -> Cost {
        (self.0 >> 40) as Cost
    }

    fn guess(self) -> Index {
        self.0 as Index % (1 << 14)
    }
}

// The guess has 14 bits, and the squares 26.
const _: () = assert!(super::LIMIT < 1 << 13);

impl<'a> Shortlist<'a> {
    pub fn new(
        table: &'a AnswerTable,
        at: Subgame<'a>,
        symmetry: &'a Symmetry,
        ratings: Ratings,
    ) -> Self {
        let alive = at.set.iter().fold(0, |alive, &secret| alive | digits_in(table.code(secret)));
        Self { table, at, symmetry, alive, ratings, waiting: Vec::new(), passed_over: IMPOSSIBLE }
    }

    /// The next guess that may cost less than `limit`, which must not rise from call to call.
    pub fn next_below(&mut self, limit: Cost) -> Option<Index> {
        loop {
            match self.waiting.pop() {
                Some(prospect) if prospect.floor() < limit => return Some(prospect.guess()),
                Some(prospect) => {
                    self.passed_over = self.passed_over.min(prospect.floor());
                    self.waiting.clear();
                }
                None if self.ratings.floor() < limit => self.weigh_best_rated(),
                None => return None,
            }
        }
    }

    /// The least that any guess not yet given may cost.
    pub fn floor(&self) -> Cost {
        let waiting = self.waiting.last().map_or(IMPOSSIBLE, |prospect| prospect.floor());
        waiting.min(self.passed_over).min(self.ratings.floor())
    }

    pub fn weigh_best_rated(&mut self) {
        let Self { table, at, .. } = *self;
        let mut guesses = self.ratings.take_best();
        guesses.retain(|guess| table.indices().contains(guess));
        self.symmetry.keep_distinct(&mut guesses, |&guess| table.code(guess), self.alive);
        let floor = Floor::new(at.branching, at.moves.after_one());
        let weigh = |guess| Prospect::weigh(table, at.set, guess, floor);
        self.waiting.extend(guesses.into_iter().filter_map(weigh));
        self.waiting.sort_unstable_by(|a, b| b.cmp(a));
    }
}
