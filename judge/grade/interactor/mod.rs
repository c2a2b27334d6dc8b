//! A worker's interactor process: starting it, and having it judge the solution's output.
//!
//! Passing a move through the worker takes twice as many context switches as the move needs. So the
//! worker may **lend** the solution's streams with a request. The interactor then goes on with the
//! dialogue by itself. It replies when the game ends, when the loan's time is up, or when anything
//! happens that the worker must see to. The worker waits for that reply, so only one of the two uses
//! the streams at a time.

mod messages;
pub mod server;

use std::io;
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;

use crate::interactor::Secret;
use crate::results::{Blame, Failure};
use crate::system::lending::{Lender, Streams};
use crate::system::{cores, programs};
use messages::{Decoder, Encoder, Request};
pub use messages::{Reply, Terms};

/// The solution's streams, and how long the interactor may use them.
pub struct Loan<'a> {
    pub streams: Streams<'a>,
    pub time: Duration,
}

/// The interactor processes of one solution that no worker is using. Dropping the value ends them.
pub struct Interactors {
    terms: Terms,
    idle: Mutex<Vec<Connection>>,
}

impl Interactors {
    pub fn new(terms: Terms) -> Self {
        Self { terms, idle: Mutex::default() }
    }

    /// Returns a handle for the worker on `core`, and a function that gives the handle its process.
    /// The worker can set itself up while that function runs, which must be on an unpinned thread.
    pub fn for_core(&self, core: Option<usize>) -> (Interactor<'_>, impl FnOnce()) {
        let (sender, arriving) = mpsc::sync_channel(1);
        let provide = move || {
            let idle = self.idle().pop();
            _ = sender.send(idle.map_or_else(|| Connection::start(self.terms), Ok));
        };
        (Interactor { owner: self, arriving, connection: None, core, next_game: None }, provide)
    }

    /// Kills the processes, but does not wait for them to end.
    pub fn kill(&self) {
        for connection in self.idle().iter_mut() {
            _ = connection.process.kill();
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A worker's handle on its interactor. Dropping it leaves the process for a later worker.
pub struct Interactor<'a> {
    owner: &'a Interactors,
    /// The process waits here until the first request.
    arriving: Receiver<io::Result<Connection>>,
    connection: Option<Connection>,
    /// The worker's core. The process starts up on any free core, and is then pinned to this one.
    core: Option<usize>,
    /// A game that the interactor is told of with its first output, to save a round trip.
    next_game: Option<Secret>,
}

impl Interactor<'_> {
    pub fn begin(&mut self, secret: Secret) {
        self.next_game = Some(secret);
    }

    /// Has the interactor judge a piece of the solution's output, and what follows it during the loan.
    pub fn relay(&mut self, output: &[u8], loan: Option<Loan>) -> Result<Reply, Failure> {
        let (streams, loan_time) = loan.map(|loan| (loan.streams, loan.time)).unzip();
        let request = Request {
            new_game: self.next_game.take(),
            output,
            loan_time: loan_time.unwrap_or_default(),
        };
        let connection = match &mut self.connection {
            Some(connection) => connection,
            None => self.connection.insert(self.wait_for_process()?),
        };
        connection
            .ask(&request, streams)
            .context("the interactor process died, so the game has no verdict; run again")
            .judge_failure()
    }

    fn wait_for_process(&self) -> Result<Connection, Failure> {
        let started =
            self.arriving.recv().expect("the process is provided after the worker starts");
        let connection =
            started.context("cannot start a worker; try fewer --jobs").judge_failure()?;
        if let Some(core) = self.core {
            cores::pin(Some(&connection.process), core);
        }
        Ok(connection)
    }
}

impl Drop for Interactor<'_> {
    fn drop(&mut self) {
        self.owner.idle().extend(self.connection.take());
    }
}

/// An interactor process, with the streams to it and from it. Dropping the value kills the process.
struct Connection {
    process: Child,
    encoder: Encoder,
    requests: Lender,
    replies: Decoder<ChildStdout>,
}

impl Connection {
    /// The process needs no parent-death signal, because it ends when its input is closed.
    fn start(terms: Terms) -> io::Result<Self> {
        let (mut requests, stdin) = Lender::for_a_child()?;
        let mut encoder = Encoder::default();
        requests.send(encoder.frame(&terms)?, None)?;
        let mut command = programs::own_command();
        command.arg(server::ARGUMENT);
        let mut process = command.stdin(stdin).stdout(Stdio::piped()).spawn()?;
        let replies = Decoder::new(process.stdout.take().expect("stdout is piped"));
        Ok(Self { process, encoder, requests, replies })
    }

    fn ask(&mut self, request: &Request, streams: Option<Streams>) -> io::Result<Reply> {
        self.requests.send(self.encoder.frame(request)?, streams)?;
        self.replies.next_message()?.ok_or(io::ErrorKind::UnexpectedEof.into())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
