//! What every kernel must compute, whatever instructions it uses.

use crate::builtin::optimal::table::{AnswerTable, CacheLine, Index};

/// The rating of a guess that leaves too large a part. Other ratings are capped just below it.
pub const RULED_OUT: u8 = u8::MAX;

/// The largest set that can be rated, since parts are counted in bytes.
pub const MAX_RATED_SIZE: usize = u8::MAX as usize;

/// The limits of the subgame that guesses are rated for.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The most parts that any guess makes, besides the win.
    pub branching: u8,
    /// The largest part that a guess may leave.
    pub largest: u8,
}

impl Scale {
    /// Returns how many secrets of a part can be found within two moves, and within three.
    pub(super) fn reach(self) -> [u8; 2] {
        let deeper = |reach: u8| reach.saturating_mul(self.branching).saturating_add(1);
        [deeper(1), deeper(deeper(1))]
    }
}

/// The loops, for one instruction set.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// Returns the branching of the set. The last argument is an upper bound on it, and the loop
    /// stops early when it reaches that bound.
    pub branching: fn(&AnswerTable, &[Index], u8) -> u8,

    /// Fills a row with how far each guess falls short of the ideal: 1 for each part fewer than the
    /// branching, 2 if it cannot win, and 1 for each secret beyond each [`Scale::reach`] of its
    /// part. With `n` secrets, a guess costs at least `3n - 2 - branching + rating`.
    pub rate: fn(&AnswerTable, &[Index], Scale, &mut [CacheLine]),
}
