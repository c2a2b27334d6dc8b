//! The built-in strategies, which `builtin:NAME` and `cowjudge solve` play.

mod columns;
mod example;
mod first_consistent;
#[cfg(test)]
mod known_totals;
pub mod one_step;
pub mod optimal;
pub mod player;
mod symmetry;

use crate::interactor::candidates::TooLarge;
use crate::interactor::{Candidates, Rules};
use one_step::{Measure, OneStep};
use optimal::{Stored, TreePlayer};
pub use player::Strategy;

/// The name of a built-in strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Builtin {
    /// Asks every code in rising order
    Example,
    /// Asks the smallest code that fits every answer so far
    FirstConsistent,
    /// Asks the code that leaves the fewest candidates at worst
    Minimax,
    /// Asks the code that leaves the fewest candidates on average
    ExpectedSize,
    /// Asks the code whose answer tells the most
    Entropy,
    /// Asks the code with the most possible answers
    MostParts,
    /// Takes the fewest moves in total, as proved by search; for the olympiad's rules only
    Optimal,
    /// Has the shortest longest game, and then the fewest moves in total; for the olympiad's rules only
    OptimalWorstCase,
}

/// The reason why a built-in strategy cannot play under some rules.
#[derive(Debug, thiserror::Error)]
pub enum Unsupported {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(
        "{} plays only the olympiad's rules: `cowjudge optimize {} --emit best.c` writes the best \
         solution for these{}",
        .0.name(),
        .1.flags().join(" "),
        if *.0 == Builtin::Optimal { "" } else { ", and --max-moves limits its worst case" }
    )]
    NoStoredTree(Builtin, Rules),
}

impl Builtin {
    pub fn name(self) -> String {
        let value = clap::ValueEnum::to_possible_value(&self);
        value.map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Checks quickly whether [`Self::start`] would succeed.
    pub fn supports(self, rules: Rules) -> Result<(), Unsupported> {
        match self {
            Self::Example => Ok(()),
            Self::FirstConsistent => Ok(TooLarge::check(rules, Candidates::LIMIT, &self.name())?),
            Self::Minimax | Self::ExpectedSize | Self::Entropy | Self::MostParts => {
                Ok(TooLarge::check(rules, Measure::LIMIT, &self.name())?)
            }
            Self::Optimal | Self::OptimalWorstCase if rules == Stored::RULES => Ok(()),
            Self::Optimal | Self::OptimalWorstCase => Err(Unsupported::NoStoredTree(self, rules)),
        }
    }

    /// Returns a guesser for a new game.
    pub fn start(self, rules: Rules) -> Result<Box<dyn Strategy>, Unsupported> {
        self.supports(rules)?;
        Ok(match self {
            Self::Example => Box::new(example::Example(rules.codes())),
            Self::FirstConsistent => {
                Box::new(first_consistent::FirstConsistent(Candidates::all(rules)))
            }
            Self::Minimax => Box::new(OneStep::new(Measure::Minimax, rules)),
            Self::ExpectedSize => Box::new(OneStep::new(Measure::ExpectedSize, rules)),
            Self::Entropy => Box::new(OneStep::new(Measure::Entropy, rules)),
            Self::MostParts => Box::new(OneStep::new(Measure::MostParts, rules)),
            Self::Optimal => Box::new(TreePlayer(Stored::LeastTotal.tree(rules))),
            Self::OptimalWorstCase => Box::new(TreePlayer(Stored::LeastWorstCase.tree(rules))),
        })
    }
}
