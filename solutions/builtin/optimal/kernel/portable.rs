//! The loops in plain Rust, for any processor and any length of code. They are shaped so that the
//! compiler can use whatever vectors it is allowed, and inlined so that a caller can allow more.

use super::interface::{Kernel, RULED_OUT, Scale};
use crate::builtin::optimal::table::{AnswerTable, CacheLine, Index};

pub const KERNEL: Kernel = Kernel { branching, rate };

type Lanes = [u8; CacheLine::WIDTH];

/// Counts, for each guess of a column, the secrets that give `answer`. A count stops at 255.
#[inline(always)]
fn count(table: &AnswerTable, set: &[Index], column: usize, answer: u8) -> Lanes {
    let mut counts: Lanes = [0; CacheLine::WIDTH];
    for &secret in set {
        for (count, &given) in counts.iter_mut().zip(&table.line(secret, column).0) {
            *count = count.saturating_add(if given == answer { 1 } else { 0 });
        }
    }
    counts
}

#[inline(always)]
pub fn branching(table: &AnswerTable, set: &[Index], ceiling: u8) -> u8 {
    let mut max_parts = 0;
    for column in 0..table.lines_per_row() {
        let mut parts: Lanes = [0; CacheLine::WIDTH];
        for answer in 0..table.win() {
            for (parts, size) in parts.iter_mut().zip(count(table, set, column, answer)) {
                *parts += size.min(1);
            }
        }
        max_parts = parts.into_iter().fold(max_parts, u8::max);
        if max_parts >= ceiling {
            break;
        }
    }
    max_parts
}

#[inline(always)]
pub fn rate(table: &AnswerTable, set: &[Index], scale: Scale, ratings: &mut [CacheLine]) {
    let [near, far] = scale.reach();
    for (column, CacheLine(ratings)) in ratings.iter_mut().enumerate() {
        let mut parts: Lanes = [0; CacheLine::WIDTH];
        let mut beyond: Lanes = [0; CacheLine::WIDTH];
        let mut largest: Lanes = [0; CacheLine::WIDTH];
        for answer in 0..table.win() {
            for (lane, size) in count(table, set, column, answer).into_iter().enumerate() {
                parts[lane] += size.min(1);
                beyond[lane] = beyond[lane]
                    .saturating_add(size.saturating_sub(near))
                    .saturating_add(size.saturating_sub(far));
                largest[lane] = largest[lane].max(size);
            }
        }
        let wins = count(table, set, column, table.win());
        for (lane, rating) in ratings.iter_mut().enumerate() {
            let missing = scale.branching + 2 - parts[lane] - 2 * wins[lane];
            *rating = if largest[lane] > scale.largest {
                RULED_OUT
            } else {
                beyond[lane].saturating_add(missing).min(RULED_OUT - 1)
            };
        }
    }
}
