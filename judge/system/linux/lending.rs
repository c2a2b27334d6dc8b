//! Lending a running solution's streams to a child process, whose stdin is a Unix socket for that.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use crate::system::Event;
use crate::system::unix::pipes::read_once;

const DESCRIPTOR_COUNT: usize = 4;
const ANCILLARY_BYTES: usize = rustix::cmsg_space!(ScmRights(DESCRIPTOR_COUNT));

/// The judge's ends of a solution's stdin, stdout and stderr, and the descriptor of its guard.
pub struct Streams<'a>([BorrowedFd<'a>; DESCRIPTOR_COUNT]);

impl<'a> Streams<'a> {
    /// A write to `stdin` must never block.
    pub(super) fn new(
        [stdin, stdout, stderr]: [BorrowedFd<'a>; 3],
        guard: Option<BorrowedFd<'a>>,
    ) -> Self {
        // Stdin takes the place of a missing guard, since it never has anything to read.
        Self([stdin, stdout, stderr, guard.unwrap_or(stdin)])
    }
}

/// The parent's end of the socket.
pub struct Lender(UnixStream);

impl Lender {
    /// Also returns the child's stdin.
    pub fn for_a_child() -> io::Result<(Self, Stdio)> {
        let (parents_end, childs_end) = UnixStream::pair()?;
        Ok((Self(parents_end), OwnedFd::from(childs_end).into()))
    }

    /// Sends the bytes, and with them the streams.
    pub fn send(&mut self, bytes: &[u8], streams: Option<Streams>) -> io::Result<()> {
        // If the kernel refuses the descriptors, the bytes go without them. That costs only speed.
        let sent = streams.and_then(|streams| self.send_some_with(bytes, &streams));
        self.0.write_all(&bytes[sent.unwrap_or(0)..])
    }

    /// Returns how many bytes were sent.
    fn send_some_with(&self, bytes: &[u8], streams: &Streams) -> Option<usize> {
        let mut space = [MaybeUninit::uninit(); ANCILLARY_BYTES];
        let mut ancillary = SendAncillaryBuffer::new(&mut space);
        ancillary.push(SendAncillaryMessage::ScmRights(&streams.0));
        sendmsg(&self.0, &[IoSlice::new(bytes)], &mut ancillary, SendFlags::NOSIGNAL).ok()
    }
}

/// The child's end of the socket. Reading gives the bytes, and sets the streams aside.
pub struct Borrower {
    socket: BorrowedFd<'static>,
    descriptors: Vec<OwnedFd>,
    buffer: Vec<u8>,
}

impl Borrower {
    pub fn on_stdin() -> Self {
        let socket = rustix::stdio::stdin();
        Self { socket, descriptors: Vec::new(), buffer: Vec::new() }
    }

    /// The streams that came with the bytes that have been read since the last call.
    pub fn take_streams(&mut self) -> Option<BorrowedStreams<'_>> {
        // Fewer descriptors arrive if this process may open no more.
        let [stdin, stdout, stderr, guard] =
            std::mem::take(&mut self.descriptors).try_into().ok()?;
        Some(BorrowedStreams { stdin, stdout, stderr, guard, buffer: &mut self.buffer })
    }
}

impl Read for Borrower {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut space = [MaybeUninit::uninit(); ANCILLARY_BYTES];
        let mut ancillary = RecvAncillaryBuffer::new(&mut space);
        let slices = &mut [IoSliceMut::new(bytes)];
        let received = recvmsg(self.socket, slices, &mut ancillary, RecvFlags::empty())?;
        for message in ancillary.drain() {
            if let RecvAncillaryMessage::ScmRights(descriptors) = message {
                self.descriptors.extend(descriptors);
            }
        }
        Ok(received.bytes)
    }
}

/// The child's copies of the [`Streams`]. Dropping the value closes them.
pub struct BorrowedStreams<'a> {
    stdin: OwnedFd,
    stdout: OwnedFd,
    stderr: OwnedFd,
    guard: OwnedFd,
    buffer: &'a mut Vec<u8>,
}

impl BorrowedStreams<'_> {
    /// Sends `input` to the solution, and returns what it writes next.
    ///
    /// Returns `None` if anything else happens first, which the lender must see to: a full or closed
    /// pipe, a call for the guard, the deadline, or an error. Whatever has not been sent by then
    /// stays in `input`.
    pub fn exchange(&mut self, input: &mut Vec<u8>, deadline: Instant) -> Option<Event<'_>> {
        if !input.is_empty() {
            let sent = rustix::io::write(&self.stdin, input).ok()?;
            if sent < input.len() {
                input.drain(..sent);
                return None;
            }
            input.clear();
        }
        let time_left =
            Timespec::try_from(deadline.checked_duration_since(Instant::now())?).ok()?;
        let mut polled = [
            PollFd::new(&self.stdout, PollFlags::IN),
            PollFd::new(&self.stderr, PollFlags::IN),
            PollFd::new(&self.guard, PollFlags::IN),
        ];
        poll(&mut polled, Some(&time_left)).ok()?;
        match polled.map(|source| !source.revents().is_empty()) {
            [_, _, true] | [false, false, _] => None,
            // Stderr comes first, because a solution usually logs before it prints its guess.
            [_, true, _] => read_once(&self.stderr, self.buffer).ok()?.map(Event::Stderr),
            [true, _, _] => read_once(&self.stdout, self.buffer).ok()?.map(Event::Stdout),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{PipeReader, PipeWriter};
    use std::os::fd::AsFd;
    use std::time::Duration;

    use super::*;
    use crate::results::Limits;
    use crate::system::RunAs;
    use crate::system::unix::pipes::Pipes;

    /// The other ends of the streams that were lent.
    struct Solution {
        stdin: PipeReader,
        stdout: PipeWriter,
        stderr: PipeWriter,
        guard: PipeWriter,
    }

    fn lend() -> (Borrower, Solution) {
        let (pipes, [stdin, stdout, stderr]) =
            Pipes::open(RunAs::Solution(Limits::default())).unwrap();
        let (held_calls, guard) = io::pipe().unwrap();
        let (parents_end, childs_end) = UnixStream::pair().unwrap();
        let streams = Streams::new(pipes.descriptors().unwrap(), Some(held_calls.as_fd()));
        Lender(parents_end).send(b"request", Some(streams)).unwrap();

        let childs_end: &UnixStream = Box::leak(Box::new(childs_end));
        let mut borrower = Borrower { socket: childs_end.as_fd(), ..Borrower::on_stdin() };
        let mut request = [0; 7];
        borrower.read_exact(&mut request).unwrap();
        assert_eq!(&request, b"request");
        let solution =
            Solution { stdin: stdin.into(), stdout: stdout.into(), stderr: stderr.into(), guard };
        (borrower, solution)
    }

    fn much_later() -> Instant {
        Instant::now() + Duration::from_secs(600)
    }

    #[test]
    fn the_borrower_answers_and_hears_stderr_first() {
        let (mut borrower, mut solution) = lend();
        solution.stdout.write_all(b"1234\n").unwrap();
        solution.stderr.write_all(b"trace").unwrap();
        let mut streams = borrower.take_streams().unwrap();
        let mut input = b"1 2\n".to_vec();
        assert_eq!(streams.exchange(&mut input, much_later()), Some(Event::Stderr(b"trace")));
        assert_eq!(streams.exchange(&mut input, much_later()), Some(Event::Stdout(b"1234\n")));
        assert_eq!(input, b"");
        let mut answer = [0; 4];
        solution.stdin.read_exact(&mut answer).unwrap();
        assert_eq!(&answer, b"1 2\n");
        drop(streams);
        assert!(borrower.take_streams().is_none());
    }

    #[test]
    fn a_call_for_the_guard_or_the_deadline_ends_the_loan_even_if_a_guess_waits() {
        let (mut borrower, mut solution) = lend();
        solution.stdout.write_all(b"1234\n").unwrap();
        let mut streams = borrower.take_streams().unwrap();
        let past = Instant::now() - Duration::from_millis(1);
        assert_eq!(streams.exchange(&mut Vec::new(), past), None);
        solution.guard.write_all(b"call").unwrap();
        assert_eq!(streams.exchange(&mut Vec::new(), much_later()), None);
    }

    #[test]
    fn what_does_not_fit_in_the_pipe_is_handed_back() {
        const INPUT_BYTES: usize = 4 << 20;
        let (mut borrower, solution) = lend();
        let mut input = vec![b'x'; INPUT_BYTES];
        assert_eq!(borrower.take_streams().unwrap().exchange(&mut input, much_later()), None);
        let sent = rustix::io::ioctl_fionread(&solution.stdin).unwrap() as usize;
        assert!(sent > 0);
        assert_eq!(sent + input.len(), INPUT_BYTES);
    }
}
