//! Stores codes column by column, so that one guess is answered for many secrets at once.

use crate::interactor::Code;

const LANES: usize = 32;

/// Counts the answer numbers that [`Block::answers`] can give at this length. The last is the win.
pub const fn answer_count(length: usize) -> usize {
    (length + 1) * (length + 2) / 2
}

/// Up to 32 codes, one to a lane. The compiler turns the loops over lanes into vector code.
#[derive(Default)]
pub struct Block {
    /// How many lanes hold a code.
    filled: usize,
    /// For each position, the digit that each code has there.
    digit_at: [[u8; LANES]; Code::MAX_LENGTH],
    /// For each digit, how many times each code has it.
    copies_of: [[u8; LANES]; 10],
}

impl Block {
    pub const LANES: usize = LANES;

    pub fn all(codes: &[Code]) -> Vec<Self> {
        codes.chunks(LANES).map(Self::new).collect()
    }

    fn new(codes: &[Code]) -> Self {
        let mut block = Self { filled: codes.len(), ..Self::default() };
        for (lane, code) in codes.iter().enumerate() {
            for (position, digit) in code.digits().enumerate() {
                block.digit_at[position][lane] = digit;
                block.copies_of[usize::from(digit)][lane] += 1;
            }
        }
        block
    }

    /// Calls `use_answers` with each code's answer to `guess`, as a number. Answers are numbered in
    /// order of bulls plus cows, and then of bulls.
    #[inline]
    pub fn answers(&self, guess: Code, use_answers: impl FnOnce(&[u8])) {
        let mut bulls = [0_u8; LANES];
        let mut shared = [0_u8; LANES];
        let mut asked = [0; 10];
        for (column, digit) in self.digit_at.iter().zip(guess.digits()) {
            let earlier = asked[usize::from(digit)];
            asked[usize::from(digit)] += 1;
            let copies = &self.copies_of[usize::from(digit)];
            for lane in 0..LANES {
                bulls[lane] += if column[lane] == digit { 1 } else { 0 };
                shared[lane] += if copies[lane] > earlier { 1 } else { 0 };
            }
        }
        let mut answers = bulls;
        for lane in 0..LANES {
            answers[lane] += shared[lane] * (shared[lane] + 1) / 2;
        }
        use_answers(&answers[..self.filled]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interactor::Feedback;
    use crate::interactor::rules::rules;

    #[test]
    fn lanes_agree_with_the_referee() {
        for rules in [rules(3, "0-5", false), rules(4, "7-9", true), rules(8, "0,9", true)] {
            let codes: Vec<Code> = rules.codes().collect();
            let blocks = Block::all(&codes);
            for &guess in &codes {
                let mut answers = Vec::new();
                for block in &blocks {
                    block.answers(guess, |of_block| answers.extend_from_slice(of_block));
                }
                let expected = codes.iter().map(|&secret| {
                    let Feedback { bulls, cows } = Feedback::between(secret, guess);
                    (1..=bulls + cows).sum::<u8>() + bulls
                });
                assert_eq!(answers, Vec::from_iter(expected), "{guess}");
            }
        }
    }
}
