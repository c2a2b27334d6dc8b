//! The long-lived interactor process: it referees one game after another for a judge's worker.
//!
//! Each message is a frame: a length, then that many bytes. A side reads a frame whole before it
//! writes, so the two can never both be stuck on a full pipe.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};

use super::referee::{Ending, Referee};
use super::{Code, Move, Rules, Secret};

/// With this first argument, `cowjudge` runs as the interactor process.
pub const ARGUMENT: &str = "--serve-interactor";

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct NewGame {
    pub rules: Rules,
    pub secret: Secret,
    pub max_moves: u32,
}

/// A piece of the solution's output. A game's first request also starts it, to save a round trip.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request<'a> {
    pub new_game: Option<NewGame>,
    pub output: &'a [u8],
}

/// The moves that a request's output made, and the state of the game after them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Reply {
    pub moves: Vec<Move>,
    pub ending: Option<Ending>,
    pub unfinished_line: Vec<u8>,
    pub secret: Code,
}

impl Reply {
    pub fn to(output: &[u8], referee: &mut Referee) -> Self {
        Self {
            moves: referee.hear(output),
            ending: referee.ending().cloned(),
            unfinished_line: referee.unfinished_line().to_vec(),
            secret: referee.secret(),
        }
    }
}

/// Answers requests until the judge closes the pipe.
pub fn serve(from_judge: impl BufRead, to_judge: impl Write) -> io::Result<()> {
    let mut judge = Channel::new(from_judge, to_judge);
    let mut referee = None;
    while let Some(Request { new_game, output }) = judge.receive()? {
        if let Some(game) = new_game {
            referee = Some(Referee::new(game.rules, game.secret, game.max_moves));
        }
        let referee = referee.as_mut().ok_or_else(|| io::Error::other("no game has begun"))?;
        let reply = Reply::to(output, referee);
        judge.send(&reply)?;
    }
    Ok(())
}

const HEADER_BYTES: usize = size_of::<u32>();

/// One side's ends of the two pipes.
pub struct Channel<Reader, Writer> {
    reader: Reader,
    writer: Writer,
    /// Every frame passes through this buffer, so that none has to be allocated.
    frame: Vec<u8>,
}

impl<Reader: BufRead, Writer: Write> Channel<Reader, Writer> {
    pub fn new(reader: Reader, writer: Writer) -> Self {
        Self { reader, writer, frame: Vec::new() }
    }

    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.frame.resize(HEADER_BYTES, 0);
        postcard::to_io(message, &mut self.frame).map_err(io::Error::other)?;
        let length = (self.frame.len() - HEADER_BYTES) as u32;
        self.frame[..HEADER_BYTES].copy_from_slice(&length.to_ne_bytes());
        self.writer.write_all(&self.frame)
    }

    /// Reads the next message. Returns `None` if the other side has closed the pipe.
    pub fn receive<'a, T: Deserialize<'a>>(&'a mut self) -> io::Result<Option<T>> {
        let mut header = [0; HEADER_BYTES];
        match self.reader.read_exact(&mut header) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
            other => other?,
        }
        self.frame.resize(u32::from_ne_bytes(header) as usize, 0);
        self.reader.read_exact(&mut self.frame)?;
        postcard::from_bytes(&self.frame).map(Some).map_err(io::Error::other)
    }
}
