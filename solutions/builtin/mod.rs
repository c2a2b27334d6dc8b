//! The built-in strategies, and their side of the protocol.

mod columns;
mod example;
mod first_consistent;
#[cfg(test)]
mod ladder;
pub mod one_step;
pub mod optimal;
pub mod player;
mod symmetry;

use crate::interactor::candidates::TooLarge;
use crate::interactor::{Candidates, Code, Move, Rules};
use one_step::{Measure, OneStep};
use optimal::{Follower, Stored};

/// One game's guesser.
pub trait Strategy {
    /// The next guess, or `None` when no secret fits the answers heard.
    fn guess(&mut self) -> Option<Code>;

    /// Takes the answer to the last guess.
    fn hear(&mut self, answered: Move);
}

/// A reference solution.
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
    /// Plays the proved least total of moves; the olympiad's rules only
    Optimal,
    /// Plays the proved least worst case, with the least total; the olympiad's rules only
    OptimalWorstCase,
}

/// Why a reference solution cannot play under some rules.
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

    /// Tells, at no cost, whether [`Self::start`] would succeed.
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

    /// A guesser for a new game.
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
            Self::Optimal => Box::new(Follower(Stored::LeastTotal.tree(rules))),
            Self::OptimalWorstCase => Box::new(Follower(Stored::LeastWorstCase.tree(rules))),
        })
    }
}
