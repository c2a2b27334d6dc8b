//! Defines a strategy, and plays one over stdin and stdout, as a contestant's program would.

use std::io::{self, BufRead, Read, Write};

use crate::interactor::{Code, Move, protocol, quoting};

/// A guesser that plays one game.
pub trait Strategy {
    /// Returns the next guess, or `None` if no secret fits the answers so far.
    fn guess(&mut self) -> Option<Code>;

    /// Takes the answer to the last guess.
    fn hear(&mut self, answered: Move);
}

/// The reason why a game ended without a win.
#[derive(Debug, thiserror::Error)]
pub enum Unsolved {
    #[error("the answers ended before the secret was found")]
    EndOfInput,
    #[error("{0} is not an answer: write the bulls and the cows, such as `2 1`")]
    BadAnswer(String),
    #[error("no secret fits all the answers")]
    Contradiction,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Guesses until an answer says that the secret is found.
pub fn play(
    strategy: &mut dyn Strategy,
    mut answers: impl BufRead,
    mut guesses: impl Write,
) -> Result<(), Unsolved> {
    let mut line = Vec::new();
    loop {
        let guess = strategy.guess().ok_or(Unsolved::Contradiction)?;
        guesses.write_all(format!("{guess}\n").as_bytes())?;
        guesses.flush()?;

        line.clear();
        while line.trim_ascii().is_empty() {
            line.clear();
            let mut capped = answers.by_ref().take(protocol::MAX_LINE as u64);
            if capped.read_until(b'\n', &mut line)? == 0 {
                return Err(Unsolved::EndOfInput);
            }
        }
        let feedback = protocol::parse_answer(&String::from_utf8_lossy(&line))
            .filter(|answer| usize::from(answer.bulls) + usize::from(answer.cows) <= guess.length())
            .ok_or_else(|| Unsolved::BadAnswer(quoting::quote(line.trim_ascii())))?;
        let answered = Move { guess, feedback };
        if answered.wins() {
            return Ok(());
        }
        strategy.hear(answered);
    }
}
