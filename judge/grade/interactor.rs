//! Starts a worker's interactor process, and exchanges messages with it.

use std::io::{self, BufReader};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use anyhow::Context;

use crate::interactor::service::{self, Channel, NewGame, Reply, Request};
use crate::results::{Blame, Failure};
use crate::system::{cores, programs};

pub struct Interactor {
    process: Child,
    channel: Channel<BufReader<ChildStdout>, ChildStdin>,
    /// A game that the interactor is told of with its first output, to save a round trip.
    next_game: Option<NewGame>,
    /// The core to pin the process to at the first request. Until then it starts up on any free core.
    core: Option<usize>,
}

impl Interactor {
    /// The process needs no parent-death signal, because it ends when its input is closed.
    pub fn start() -> io::Result<Self> {
        let mut command = programs::own_command();
        command.arg(service::ARGUMENT);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let requests = process.stdin.take().expect("stdin is piped");
        let replies = process.stdout.take().expect("stdout is piped");
        let channel = Channel::new(BufReader::new(replies), requests);
        Ok(Self { process, channel, next_game: None, core: None })
    }

    /// Names the core of its worker. The process is pinned to that core at the first request.
    pub fn for_core(mut self, core: Option<usize>) -> Self {
        self.core = core;
        self
    }

    pub fn begin(&mut self, game: NewGame) {
        self.next_game = Some(game);
    }

    /// Has the interactor judge a piece of the solution's output.
    pub fn relay(&mut self, output: &[u8]) -> Result<Reply, Failure> {
        if let Some(core) = self.core.take() {
            cores::pin(Some(&self.process), core);
        }
        self.channel
            .send(&Request { new_game: self.next_game.take(), output })
            .and_then(|()| self.channel.receive()?.ok_or(io::ErrorKind::UnexpectedEof.into()))
            .context("the interactor process died, so the game has no verdict; run again")
            .judge_failure()
    }
}

impl Drop for Interactor {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
