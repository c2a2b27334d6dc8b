//! The long-lived interactor process: it referees one game after another for a judge's worker.
//!
//! Each message is a frame: a length, then that many bytes. A side reads a frame whole before it
//! writes, so the two can never both be stuck on a full pipe.

use std::io::{self, BufRead, Write};

use serde::de::DeserializeOwned;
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
pub struct Request {
    pub new_game: Option<NewGame>,
    pub output: Vec<u8>,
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
pub fn serve(mut from_judge: impl BufRead, mut to_judge: impl Write) -> io::Result<()> {
    let mut referee = None;
    while let Some(Request { new_game, output }) = receive(&mut from_judge)? {
        if let Some(game) = new_game {
            referee = Some(Referee::new(game.rules, game.secret, game.max_moves));
        }
        let referee = referee.as_mut().ok_or_else(|| io::Error::other("no game has begun"))?;
        send(&mut to_judge, &Reply::to(&output, referee))?;
    }
    Ok(())
}

const HEADER_BYTES: usize = size_of::<u32>();

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut frame = Vec::with_capacity(64);
    frame.resize(HEADER_BYTES, 0);
    let mut frame = postcard::to_extend(message, frame).map_err(io::Error::other)?;
    let length = (frame.len() - HEADER_BYTES) as u32;
    frame[..HEADER_BYTES].copy_from_slice(&length.to_ne_bytes());
    pipe.write_all(&frame)
}

/// Reads the next message. Returns `None` if the other side has closed the pipe.
pub fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> io::Result<Option<T>> {
    let mut header = [0; HEADER_BYTES];
    match pipe.read_exact(&mut header) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
        other => other?,
    }
    let mut body = vec![0; u32::from_ne_bytes(header) as usize];
    pipe.read_exact(&mut body)?;
    postcard::from_bytes(&body).map(Some).map_err(io::Error::other)
}
