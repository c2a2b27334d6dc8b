//! Judges one game from the solution's lines alone, for a caller that runs the solution itself.

use std::io::{self, BufRead, Write};

use crate::interactor::console;
use crate::interactor::referee::Referee;
use crate::results::{TestResult, Verdict};
use crate::suite::Suite;

/// Plays the suite's first test with whoever is at the other end of the streams.
pub fn referee(suite: &Suite, input: impl BufRead, output: impl Write) -> io::Result<TestResult> {
    let test = &suite.tests[0];
    let mut referee = Referee::new(suite.rules, test.secret, suite.limits.max_moves.0);
    let guesses = console::converse(&mut referee, input, output, |_| {})?;
    let (verdict, message) = match referee.ending() {
        Some(ending) => (ending.into(), ending.to_string()),
        None => (Verdict::GaveUp, "the guesses ended before the secret was found".into()),
    };
    let unplayed = TestResult::unplayed(test, suite.rules, verdict, &message);
    Ok(TestResult { secret: referee.secret(), guesses, ..unplayed })
}
