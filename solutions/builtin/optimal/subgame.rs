//! A subgame, and a lower bound on its cost from its size alone.
//!
//! If no guess leaves more than `b` parts besides the win, the first move finds at most one
//! secret, the second `b`, the third `b²`, and so on. No subset splits into more parts than its set.

use super::table::Index;

/// The question that the search answers: what do these secrets cost, with these moves left?
#[derive(Clone, Copy)]
pub struct Subgame<'a> {
    /// The secrets that are still possible, in rising order.
    pub set: &'a [Index],
    pub moves: MovesLeft,
    /// No guess splits the set into more parts than this.
    pub branching: u8,
}

/// A total of moves.
pub type Cost = u32;

/// The cost of a set that needs more moves than are left. Hundreds can be added without overflow.
pub const IMPOSSIBLE: Cost = 1 << 24;

/// How many more moves a game may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MovesLeft(u8);

impl MovesLeft {
    /// This value is never counted down, so that a set that is met at two depths is searched once.
    const UNLIMITED: Self = Self(u8::MAX);

    pub fn new(limit: Option<usize>) -> Self {
        limit.and_then(|moves| moves.try_into().ok()).map_or(Self::UNLIMITED, Self)
    }

    pub fn is_limited(self) -> bool {
        self != Self::UNLIMITED
    }

    pub fn at_least(self, moves: u8) -> bool {
        self.0 >= moves
    }

    pub fn after_one(self) -> Self {
        if self.is_limited() { Self(self.0.saturating_sub(1)) } else { self }
    }
}

/// The fullest tree with a given branching and depth. No real strategy costs less than it does.
#[derive(Clone, Copy)]
pub struct FullTree {
    branching: u32,
    capacity: usize,
}

impl FullTree {
    pub fn new(branching: u8, moves: MovesLeft) -> Self {
        let branching = u32::from(branching.max(1));
        let capacity = match (branching, moves.0) {
            _ if !moves.is_limited() => usize::MAX,
            (1, moves) => moves.into(),
            // With a branching of two or more, sixteen levels hold any set.
            (_, moves) => (0..moves.min(16))
                .fold(0, |below: u32, _| below.saturating_mul(branching).saturating_add(1))
                as usize,
        };
        Self { branching, capacity }
    }

    /// Returns how many secrets the tree can hold.
    pub fn capacity(self) -> usize {
        self.capacity
    }

    #[inline]
    pub fn cost(self, size: usize) -> Cost {
        if size > self.capacity {
            return IMPOSSIBLE;
        }
        // Each secret that a level does not find costs one more move.
        let mut cost = size as Cost;
        let mut unfound = size.saturating_sub(1) as Cost;
        let mut width = 1;
        loop {
            cost += unfound;
            width *= self.branching;
            if unfound <= width {
                return cost;
            }
            unfound -= width;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_fill_from_the_top() {
        let full_tree = FullTree::new(2, MovesLeft::new(Some(3)));
        let costs = Vec::from_iter((0..=8).map(|size| full_tree.cost(size)));
        assert_eq!(costs, [0, 1, 3, 5, 8, 11, 14, 17, IMPOSSIBLE]);
        assert_eq!(FullTree::new(1, MovesLeft::new(None)).cost(10), 55);
    }
}
