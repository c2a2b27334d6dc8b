//! The secrets that still fit every answer.

use super::{Code, Feedback, Move, Rules};

/// The secrets that still fit every answer, in rising order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates(Vec<Code>);

/// A game has more codes than a feature can handle.
#[derive(Debug, thiserror::Error)]
#[error("{what} handles games of up to {limit} codes, and {rules} make {}: use a shorter code or fewer digits", rules.count())]
pub struct TooLarge {
    what: String,
    limit: usize,
    rules: Rules,
}

impl TooLarge {
    pub fn check(rules: Rules, limit: usize, what: &str) -> Result<(), Self> {
        if rules.count() <= limit {
            return Ok(());
        }
        let what = what.to_owned();
        Err(Self { what, limit, rules })
    }
}

impl Candidates {
    /// The most codes that are kept in a list. Commands refuse a larger game before they start.
    pub const LIMIT: usize = 1_000_000;

    pub fn all(rules: Rules) -> Self {
        Self(rules.codes().collect())
    }

    pub fn codes(&self) -> &[Code] {
        &self.0
    }

    pub fn narrow(&mut self, answered: Move) {
        self.0.retain(|&secret| answered.fits(secret));
    }

    /// Returns the candidates that also fit `answered`. Many such lists are kept, so each is shrunk.
    pub fn narrowed(&self, answered: Move) -> Self {
        let mut codes = Vec::from_iter(self.0.iter().copied().filter(|&code| answered.fits(code)));
        codes.shrink_to_fit();
        Self(codes)
    }

    /// Counts the candidates that would give each answer to `guess`, indexed by [`Feedback::slot`].
    pub fn part_sizes(&self, guess: Code) -> [u32; Feedback::SLOTS] {
        let mut sizes = [0; Feedback::SLOTS];
        for &secret in &self.0 {
            sizes[Feedback::between(secret, guess).slot()] += 1;
        }
        sizes
    }
}
