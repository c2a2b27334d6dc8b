//! The text styles and the table of moves that `debug`, `play` and `duel` share.

use anstyle::Style;

use crate::interactor::{Code, Feedback, Rules};
pub use crate::report::wrap::{fill, verdict_message};
use crate::text;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// Writes an answer as `1 bull, 2 cows`.
pub fn in_words(Feedback { bulls, cows }: Feedback) -> String {
    format!("{}, {}", text::count(bulls.into(), "bull"), text::count(cows.into(), "cow"))
}

/// A table of moves that is written a row at a time.
#[derive(Clone, Copy)]
pub struct Board {
    guess_width: usize,
}

impl Board {
    pub fn new(rules: Rules) -> Self {
        Self { guess_width: rules.length().max("Guess".len()) }
    }

    pub fn heading(self) -> String {
        format!("Move  {:1$}  Bulls  Cows", "Guess", self.guess_width)
    }

    pub fn row(self, number: usize, guess: Code, Feedback { bulls, cows }: Feedback) -> String {
        format!("{number:>4}  {guess:0$}  {bulls:>5}  {cows:>4}", self.guess_width)
    }
}
