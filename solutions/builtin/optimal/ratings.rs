//! Rates every guess on a set at once, which gives each guess a cheap lower bound on its cost.

use super::kernel::{Kernel, MAX_RATED_SIZE, RULED_OUT, Scale};
use super::subgame::{Cost, FullTree, IMPOSSIBLE, Subgame};
use super::table::{AnswerTable, CacheLine, Index};

/// A rating for each guess, as [`Kernel::rate`] defines it. A lower rating is better.
pub struct Ratings {
    lines: Vec<CacheLine>,
    best: u8,
    /// The least cost of a guess that is rated 0.
    ideal: Cost,
}

impl Ratings {
    /// Rates every guess. On a set too large for the kernel, all get the best rating.
    pub fn new(table: &AnswerTable, kernel: Kernel, game: Subgame) -> Self {
        let size = game.set.len();
        let mut lines = vec![CacheLine([0; CacheLine::WIDTH]); table.lines_per_row()];
        if size <= MAX_RATED_SIZE {
            let capacity = FullTree::new(game.branching, game.moves.after_one()).capacity();
            let scale = Scale { branching: game.branching, largest: capacity.min(size - 1) as u8 };
            (kernel.rate)(table, game.set, scale, &mut lines);
        }
        let ideal = 3 * size as Cost - 2 - Cost::from(game.branching);
        Self { best: lowest(&lines), lines, ideal }
    }

    /// Returns a lower bound on the cost of every guess that has not been taken out.
    pub fn lower_bound(&self) -> Cost {
        if self.best == RULED_OUT { IMPOSSIBLE } else { self.ideal + Cost::from(self.best) }
    }

    /// Takes out the guesses with the best rating, in rising order. Indices past the last code,
    /// which pad the row, may be among them.
    pub fn take_best(&mut self) -> Vec<Index> {
        let mut guesses = Vec::new();
        for (column, CacheLine(ratings)) in self.lines.iter_mut().enumerate() {
            let mut lanes = lanes_holding(ratings, self.best);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                ratings[lane] = RULED_OUT;
                guesses.push((column * CacheLine::WIDTH + lane) as Index);
            }
        }
        self.best = lowest(&self.lines);
        guesses
    }
}

/// Returns a mask with a bit for each lane that holds `byte`.
fn lanes_holding(lanes: &[u8; CacheLine::WIDTH], byte: u8) -> u64 {
    let mut flags = *lanes;
    for flag in &mut flags {
        *flag = u8::from(*flag == byte);
    }
    flags.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        // The product gathers the lowest bit of each byte in the highest byte.
        bits << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

fn lowest(lines: &[CacheLine]) -> u8 {
    let mut lowest = [u8::MAX; CacheLine::WIDTH];
    for CacheLine(ratings) in lines {
        lowest.iter_mut().zip(ratings).for_each(|(low, &rating)| *low = rating.min(*low));
    }
    lowest.into_iter().fold(u8::MAX, u8::min)
}
