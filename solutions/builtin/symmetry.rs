//! Which guesses are alike, so that only one of each kind need be tried.
//!
//! Reorder the places and rename the digits. If that leaves every earlier guess as it was, it maps
//! the candidates onto themselves, and so maps any guess to one that is just as good. Digits that
//! no guess has used may also stand for one another, and so may those that no candidate has.

use std::array;

use crate::interactor::{Code, Rules};

/// A bit for each digit.
pub type DigitSet = u16;

pub fn digits_in(code: Code) -> DigitSet {
    code.digits().fold(0, |set, digit| set | 1 << digit)
}

/// The shuffles that leave every guess so far as it was.
#[derive(Clone)]
pub struct Symmetry {
    shuffles: Vec<Shuffle>,
    allowed: DigitSet,
    asked: DigitSet,
}

#[derive(Clone, Copy)]
struct Shuffle {
    /// The place that each place takes its digit from.
    source: [u8; Code::MAX_LENGTH],
    /// Each digit's new name. Those that were never asked keep their own.
    name: [u8; 10],
}

impl Symmetry {
    /// Before the first guess.
    pub fn new(rules: Rules) -> Self {
        let unchanged =
            Shuffle { source: array::from_fn(|at| at as u8), name: array::from_fn(|at| at as u8) };
        let mut shuffles = vec![unchanged];
        for place in 1..rules.length() {
            for known in 0..shuffles.len() {
                for other in 0..place {
                    let mut shuffle = shuffles[known];
                    shuffle.source.swap(place, other);
                    shuffles.push(shuffle);
                }
            }
        }
        let allowed = rules.digits().iter().fold(0, |set, digit| set | 1 << digit);
        Self { shuffles, allowed, asked: 0 }
    }

    /// What is left once `guess` has been asked.
    pub fn after(&self, guess: Code) -> Self {
        let fixing = self.shuffles.iter().filter_map(|shuffle| shuffle.fixing(guess, self.asked));
        Self { shuffles: fixing.collect(), asked: self.asked | digits_in(guess), ..*self }
    }

    /// Keeps the smallest guess of each kind. The guesses come in rising order and in whole kinds;
    /// `alive` has the digits that are in some candidate.
    pub fn keep_distinct<T>(
        &self,
        guesses: &mut Vec<T>,
        code: impl Fn(&T) -> Code,
        alive: DigitSet,
    ) {
        let spare = Spare { fresh: alive & !self.asked, dead: self.allowed & !alive };
        if spare.fresh.count_ones() > 1 || spare.dead.count_ones() > 1 {
            guesses.retain(|guess| spare.is_lowest(code(guess)));
        }
        if self.shuffles.len() == 1 {
            return;
        }
        let mut repeated = vec![false; guesses.len()];
        for (index, guess) in guesses.iter().enumerate() {
            if repeated[index] {
                continue;
            }
            for shuffle in &self.shuffles[1..] {
                let twin = spare.lowest(shuffle.apply(code(guess)));
                if let Ok(at) = guesses.binary_search_by_key(&twin, &code) {
                    repeated[at] = at != index;
                }
            }
        }
        let mut repeated = repeated.into_iter();
        guesses.retain(|_| repeated.next() == Some(false));
    }
}

impl Shuffle {
    fn reorder(self, code: Code) -> impl Iterator<Item = u8> {
        let mut digits = [0; Code::MAX_LENGTH];
        digits.iter_mut().zip(code.digits()).for_each(|(slot, digit)| *slot = digit);
        self.source.into_iter().take(code.length()).map(move |place| digits[usize::from(place)])
    }

    fn apply(self, code: Code) -> impl Iterator<Item = u8> {
        self.reorder(code).map(move |digit| self.name[usize::from(digit)])
    }

    /// Names the digits that are new in `guess` so that it stays as it is, if that can be done.
    fn fixing(mut self, guess: Code, asked: DigitSet) -> Option<Self> {
        let (mut named, mut taken) = (asked, asked);
        for (from, to) in self.reorder(guess).zip(guess.digits()) {
            if named >> from & 1 == 0 && taken >> to & 1 == 0 {
                self.name[usize::from(from)] = to;
                named |= 1 << from;
                taken |= 1 << to;
            } else if named >> from & 1 == 0 || self.name[usize::from(from)] != to {
                return None;
            }
        }
        Some(self)
    }
}

/// Two groups of digits. Within each, any digit is as good as another.
#[derive(Clone, Copy)]
struct Spare {
    fresh: DigitSet,
    dead: DigitSet,
}

impl Spare {
    /// Whether the code takes the digits of each group in rising order, leaving none out.
    fn is_lowest(self, code: Code) -> bool {
        let mut used = 0;
        code.digits().all(|digit| {
            let bit = 1 << digit;
            let group = [self.fresh, self.dead].into_iter().find(|group| group & bit != 0);
            used |= bit;
            group.unwrap_or(0) & (bit - 1) & !used == 0
        })
    }

    /// The smallest code that differs from this one only in its choice of spare digits.
    fn lowest(self, digits: impl Iterator<Item = u8>) -> Code {
        let Self { mut fresh, mut dead } = self;
        let mut names = [None; 10];
        Code::from_digits(digits.map(|digit| {
            let left = match (self.fresh >> digit & 1, self.dead >> digit & 1) {
                (1, _) => &mut fresh,
                (_, 1) => &mut dead,
                _ => return digit,
            };
            *names[usize::from(digit)].get_or_insert_with(|| {
                let lowest = left.trailing_zeros() as u8;
                *left &= *left - 1;
                lowest
            })
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interactor::code::code;
    use crate::interactor::rules::rules;

    fn distinct(rules: Rules, asked: &[&str], alive: DigitSet) -> Vec<Code> {
        let symmetry = asked.iter().fold(Symmetry::new(rules), |left, text| left.after(code(text)));
        let mut guesses = Vec::from_iter(rules.codes());
        symmetry.keep_distinct(&mut guesses, |&guess| guess, alive);
        guesses
    }

    #[test]
    fn there_are_few_ways_to_open() {
        assert_eq!(distinct(Rules::OLYMPIAD, &[], 0b11_1111_1110), [code("1234")]);
        assert_eq!(
            distinct(rules(4, "1-6", true), &[], 0b111_1110),
            ["1111", "1112", "1122", "1123", "1234"].map(code)
        );
    }

    #[test]
    fn the_common_game_has_nineteen_second_guesses_besides_the_first() {
        assert_eq!(distinct(rules(4, "0-9", false), &["0123"], 0b11_1111_1111).len(), 20);
    }
}
