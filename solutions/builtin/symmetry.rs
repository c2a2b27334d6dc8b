//! Finds equivalent guesses, so that a search need try only one of each kind.
//!
//! A permutation here reorders the positions and renames the digits. If it leaves every earlier
//! guess as it was, it maps the candidates onto themselves, and so maps any guess to one that is just
//! as good. Digits that no guess has used are interchangeable too, and so are those that no
//! candidate has.

use std::array;

use crate::interactor::{Code, Rules};

/// A set of digits, with one bit for each.
pub type DigitSet = u16;

fn contains(set: DigitSet, digit: u8) -> bool {
    set >> digit & 1 == 1
}

pub fn digits_in(code: Code) -> DigitSet {
    code.digits().fold(0, |set, digit| set | 1 << digit)
}

/// The permutations that leave every guess so far as it was.
#[derive(Clone)]
pub struct Symmetry {
    permutations: Vec<Permutation>,
    allowed: DigitSet,
    asked: DigitSet,
}

#[derive(Clone, Copy)]
struct Permutation {
    /// For each position, the position that it takes its digit from.
    source: [u8; Code::MAX_LENGTH],
    /// For each digit, the digit that it becomes. A digit that was never asked stays as it is.
    name: [u8; 10],
}

impl Symmetry {
    /// Returns the symmetry of a game before its first guess.
    pub fn new(rules: Rules) -> Self {
        let identity = Permutation {
            source: array::from_fn(|slot| slot as u8),
            name: array::from_fn(|slot| slot as u8),
        };
        let mut permutations = vec![identity];
        for position in 1..rules.length() {
            for known in 0..permutations.len() {
                for other in 0..position {
                    let mut permutation = permutations[known];
                    permutation.source.swap(position, other);
                    permutations.push(permutation);
                }
            }
        }
        let allowed = rules.digits().iter().fold(0, |set, digit| set | 1 << digit);
        Self { permutations, allowed, asked: 0 }
    }

    /// Returns the symmetry that is left once `guess` has been asked.
    pub fn after(&self, guess: Code) -> Self {
        let fixing = self
            .permutations
            .iter()
            .filter_map(|permutation| permutation.fixing(guess, self.asked));
        Self { permutations: fixing.collect(), asked: self.asked | digits_in(guess), ..*self }
    }

    /// Removes every guess that is equivalent to a smaller one. `guesses` must be in rising order,
    /// and hold all of a kind or none. `live_digits` are the digits that some candidate has.
    pub fn keep_distinct<T>(
        &self,
        guesses: &mut Vec<T>,
        code: impl Fn(&T) -> Code,
        live_digits: DigitSet,
    ) {
        let interchangeable = Interchangeable {
            unasked: live_digits & !self.asked,
            dead: self.allowed & !live_digits,
        };
        if interchangeable.unasked.count_ones() > 1 || interchangeable.dead.count_ones() > 1 {
            guesses.retain(|guess| interchangeable.is_lowest(code(guess)));
        }
        if self.permutations.len() == 1 {
            return;
        }
        let mut repeated = vec![false; guesses.len()];
        for (index, guess) in guesses.iter().enumerate() {
            if repeated[index] {
                continue;
            }
            for permutation in &self.permutations[1..] {
                let equivalent = interchangeable.lowest(permutation.apply(code(guess)));
                if let Ok(slot) = guesses.binary_search_by_key(&equivalent, &code) {
                    repeated[slot] = slot != index;
                }
            }
        }
        let mut repeated = repeated.into_iter();
        guesses.retain(|_| repeated.next() == Some(false));
    }
}

impl Permutation {
    fn reorder(self, code: Code) -> impl Iterator<Item = u8> {
        let mut digits = [0; Code::MAX_LENGTH];
        digits.iter_mut().zip(code.digits()).for_each(|(slot, digit)| *slot = digit);
        self.source
            .into_iter()
            .take(code.length())
            .map(move |position| digits[usize::from(position)])
    }

    fn apply(self, code: Code) -> impl Iterator<Item = u8> {
        self.reorder(code).map(move |digit| self.name[usize::from(digit)])
    }

    /// Extends the renaming to the new digits of `guess` so that the guess maps to itself. Returns
    /// `None` if that cannot be done.
    fn fixing(mut self, guess: Code, asked: DigitSet) -> Option<Self> {
        let mut named = asked;
        let mut taken = asked;
        for (from, to) in self.reorder(guess).zip(guess.digits()) {
            let is_named = contains(named, from);
            if !is_named && !contains(taken, to) {
                self.name[usize::from(from)] = to;
                named |= 1 << from;
                taken |= 1 << to;
            } else if !is_named || self.name[usize::from(from)] != to {
                return None;
            }
        }
        Some(self)
    }
}

/// Two groups of digits. Within a group, any digit is as good as another.
#[derive(Clone, Copy)]
struct Interchangeable {
    /// The digits that some candidate has, and no guess has used.
    unasked: DigitSet,
    /// The digits that no candidate has.
    dead: DigitSet,
}

impl Interchangeable {
    /// True if the code takes the digits of each group in rising order, leaving none out.
    fn is_lowest(self, code: Code) -> bool {
        let mut used = 0;
        code.digits().all(|digit| {
            let bit = 1 << digit;
            let group = [self.unasked, self.dead].into_iter().find(|group| group & bit != 0);
            used |= bit;
            group.unwrap_or(0) & (bit - 1) & !used == 0
        })
    }

    /// Returns the smallest code that differs from this one only in its interchangeable digits.
    fn lowest(self, digits: impl Iterator<Item = u8>) -> Code {
        let Self { mut unasked, mut dead } = self;
        let mut names = [None; 10];
        Code::from_digits(digits.map(|digit| {
            let left = if contains(self.unasked, digit) {
                &mut unasked
            } else if contains(self.dead, digit) {
                &mut dead
            } else {
                return digit;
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

    fn distinct(rules: Rules, asked: &[&str], live_digits: DigitSet) -> Vec<Code> {
        let symmetry = asked.iter().fold(Symmetry::new(rules), |left, text| left.after(code(text)));
        let mut guesses = Vec::from_iter(rules.codes());
        symmetry.keep_distinct(&mut guesses, |&guess| guess, live_digits);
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
