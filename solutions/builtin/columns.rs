//! Codes laid out so that one guess is answered for many secrets at once.

use std::array;

use crate::interactor::Code;

const LANES: usize = 32;

/// How many numbers [`Block::answers`] can give for codes of this length. The last is the win.
pub const fn answer_count(length: usize) -> usize {
    (length + 1) * (length + 2) / 2
}

/// Up to 32 codes, one to a lane. The compiler turns the loops over lanes into vector code.
#[derive(Default)]
pub struct Block {
    filled: usize,
    digit_at: [[u8; LANES]; Code::MAX_LENGTH],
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
            for (place, digit) in code.digits().enumerate() {
                block.digit_at[place][lane] = digit;
                block.copies_of[usize::from(digit)][lane] += 1;
            }
        }
        block
    }

    /// Lends each code's answer to `guess`, numbered by bulls plus cows and then by bulls.
    #[inline]
    pub fn answers(&self, guess: Code, take: impl FnOnce(&[u8])) {
        let (mut bulls, mut shared) = ([0_u8; LANES], [0_u8; LANES]);
        let mut asked = [0; 10];
        for (column, digit) in self.digit_at.iter().zip(guess.digits()) {
            let earlier = asked[usize::from(digit)];
            asked[usize::from(digit)] += 1;
            let copies = &self.copies_of[usize::from(digit)];
            for lane in 0..LANES {
                bulls[lane] += u8::from(column[lane] == digit);
                shared[lane] += u8::from(copies[lane] > earlier);
            }
        }
        let answers: [u8; LANES] =
            array::from_fn(|lane| shared[lane] * (shared[lane] + 1) / 2 + bulls[lane]);
        take(&answers[..self.filled]);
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
                    block.answers(guess, |some| answers.extend_from_slice(some));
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
