//! The interactor process: it referees one game after another for a worker.

use std::io::{self, Write};
use std::time::Instant;

use super::messages::{Decoder, Encoder, Reply, Request, Terms};
use crate::interactor::Move;
use crate::interactor::referee::Referee;
use crate::system::lending::{BorrowedStreams, Borrower};
use crate::system::{Event, terminal};

/// With this first argument, `cowjudge` runs as the interactor process.
pub const ARGUMENT: &str = "--serve-interactor";

/// A reply is sent once it holds this much of the solution's stderr, so that a flood takes no memory.
const MAX_STDERR_BYTES: usize = 16 * 1024;

/// Answers the requests on stdin until the worker closes it.
pub fn serve() -> io::Result<()> {
    let mut requests = Decoder::new(Borrower::on_stdin());
    let mut replies = terminal::unbuffered_stdout()?;
    let mut encoder = Encoder::default();
    let Some(Terms { rules, max_moves }) = requests.next_message()? else { return Ok(()) };
    let mut referee = None;
    while let Some(Request { new_game, output, loan_time }) = requests.next_message()? {
        if let Some(secret) = new_game {
            referee = Some(Referee::new(rules, secret, max_moves));
        }
        let referee = referee.as_mut().ok_or_else(|| io::Error::other("no game has begun"))?;
        let mut turn = Turn::new(referee);
        turn.hear(output);
        if let Some(streams) = requests.stream().take_streams() {
            turn.talk_over(streams, Instant::now() + loan_time);
        }
        replies.write_all(encoder.frame(&turn.into_reply())?)?;
    }
    Ok(())
}

/// What the interactor hears and answers between one request and its reply.
pub struct Turn<'a> {
    referee: &'a mut Referee,
    moves: Vec<Move>,
    unsent_answers: Vec<u8>,
    stderr: Vec<u8>,
}

impl<'a> Turn<'a> {
    pub fn new(referee: &'a mut Referee) -> Self {
        Self { referee, moves: Vec::new(), unsent_answers: Vec::new(), stderr: Vec::new() }
    }

    pub fn hear(&mut self, output: &[u8]) {
        self.referee.hear_each(output, |answered| {
            self.moves.push(answered);
            self.unsent_answers.extend_from_slice(&answered.feedback.line());
        });
    }

    /// Goes on with the dialogue until the game ends, or until the worker is needed.
    fn talk_over(&mut self, mut streams: BorrowedStreams, deadline: Instant) {
        while self.referee.ending().is_none() && self.stderr.len() < MAX_STDERR_BYTES {
            match streams.exchange(&mut self.unsent_answers, deadline) {
                Some(Event::Stdout(output)) => self.hear(output),
                Some(Event::Stderr(written)) => self.stderr.extend_from_slice(written),
                _ => break,
            }
        }
    }

    pub fn into_reply(self) -> Reply {
        Reply {
            moves: self.moves,
            unsent_answers: self.unsent_answers,
            stderr: self.stderr,
            ending: self.referee.ending().cloned(),
            unfinished_line: self.referee.unfinished_line().to_vec(),
            secret: self.referee.secret(),
        }
    }
}
