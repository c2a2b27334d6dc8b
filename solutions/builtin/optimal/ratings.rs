//! Every guess on a set, rated by the kernel.

use super::floor::{Cost, Floor, IMPOSSIBLE};
use super::kernel::{Kernel, MOST_RATED, RULED_OUT, Scale};
use super::subgame::Subgame;
use super::table::{AnswerTable, CacheLine, Index};

/// A rating for each guess, as [`Kernel::rate`] defines it.
pub struct Ratings {
    lines: Vec<CacheLine>,
    best: u8,
    /// The least cost of a guess that is rated 0.
    ideal: Cost,
}

impl Ratings {
    /// Rates every guess. On a set too large for the kernel, all get the best rating.
    pub fn new(table: &AnswerTable, kernel: Kernel, at: Subgame) -> Self {
        let size = at.set.len();
        let mut lines = vec![CacheLine([0; CacheLine::WIDTH]); table.lines_per_row()];
        if size <= MOST_RATED {
            let capacity = Floor::new(at.branching, at.moves.after_one()).capacity();
            let scale = Scale { branching: at.branching, largest: capacity.min(size - 1) as u8 };
            (kernel.rate)(table, at.set, scale, &mut lines);
        }
        let ideal = 3 * size as Cost - 2 - Cost::from(at.branching);
        Self { best: lowest(&lines), lines, ideal }
    }

    /// The least that any guess not yet taken may cost.
    pub fn floor(&self) -> Cost {
        if self.best == RULED_OUT { IMPOSSIBLE } else { self.ideal + Cost::from(self.best) }
    }

    /// Takes out the guesses with the best rating, in rising order. A row's padding is among them.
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

/// A bit for each lane that holds `byte`.
fn lanes_holding(lanes: &[u8; CacheLine::WIDTH], byte: u8) -> u64 {
    let flags = lanes.map(|lane| u8::from(lane == byte));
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
