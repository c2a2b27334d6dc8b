//! The rules of the game, and the interactor, which holds the secret and answers guesses.
//! Nothing here knows about solutions or the judge.

pub mod adversary;
pub mod candidates;
pub mod code;
pub mod console;
pub mod feedback;
pub mod input;
mod moves;
pub mod points;
pub mod protocol;
pub mod quoting;
pub mod referee;
pub mod rules;
pub mod transcript;

pub use candidates::Candidates;
pub use code::Code;
pub use feedback::{Feedback, Move};
pub use moves::MoveStatistics;
pub use points::Points;
pub use referee::Secret;
pub use rules::Rules;

/// Returns the settings that make a property test draw the same cases on every run.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(4271),
        failure_persistence: None,
        ..Default::default()
    }
}
