//! Plays the interactor's side of one game over a pair of streams, with no judge around it.

use std::io::{self, BufRead, Write};

use super::referee::Referee;
use super::{Code, Move};

/// Plays until the referee ends the game or the input does, and returns the legal guesses.
pub fn converse(
    referee: &mut Referee,
    mut input: impl BufRead,
    mut output: impl Write,
    mut on_move: impl FnMut(Move),
) -> io::Result<Vec<Code>> {
    let mut guesses = Vec::new();
    let mut input_ended = false;
    while referee.ending().is_none() && !input_ended {
        let received = input.fill_buf()?;
        let length = received.len();
        input_ended = length == 0;
        // A last line with no line feed counts as a guess. This function does not see the process,
        // so it cannot tell whether a crash cut the line short.
        for answered in referee.hear(if input_ended { b"\n" } else { received }) {
            guesses.push(answered.guess);
            on_move(answered);
            match output.write_all(&answered.feedback.line()).and_then(|()| output.flush()) {
                // A solution may close its input and go on guessing.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
                other => other?,
            }
        }
        input.consume(length);
    }
    Ok(guesses)
}
