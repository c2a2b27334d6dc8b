//! The judge's ends of a process's stdin, stdout and stderr.
//!
//! A process can close a stream and run on. So an end of file or a broken pipe only means that there
//! is nothing more to read or write, and never that the process has ended.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::mem;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, ioctl_fionread};

use crate::system::{Event, RunAs};

/// How much one read takes at least, if that much is there.
const READ_BYTES: usize = 16 * 1024;

/// Each stream is `None` once the process has closed its own end.
#[derive(Default)]
pub struct Pipes {
    pub stdin: Option<PipeWriter>,
    pub stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
    /// Input that has not fitted in the pipe yet. The move limit bounds its size.
    pending_input: VecDeque<u8>,
    /// Whether the last [`Self::wait`] found the stream readable, and it has not been read since.
    is_stdout_ready: bool,
    is_stderr_ready: bool,
    /// The bytes of the last event.
    buffer: Vec<u8>,
}

impl Pipes {
    /// Returns the judge's ends, and the descriptors for the process's stdin, stdout and stderr.
    pub fn open(run_as: RunAs) -> io::Result<(Self, [OwnedFd; 3])> {
        match run_as {
            RunAs::Solution(_) => Self::open_for_solution(),
            RunAs::Compiler { .. } => Self::open_for_compiler(),
        }
    }

    fn open_for_solution() -> io::Result<(Self, [OwnedFd; 3])> {
        let (child_stdin, stdin) = io::pipe()?;
        let (stdout, child_stdout) = io::pipe()?;
        let (stderr, child_stderr) = io::pipe()?;
        // A solution that reads nothing must not be able to block the judge.
        ioctl_fionbio(&stdin, true)?;
        let pipes = Self {
            stdin: Some(stdin),
            stdout: Some(stdout),
            stderr: Some(stderr),
            ..Self::default()
        };
        Ok((pipes, [child_stdin.into(), child_stdout.into(), child_stderr.into()]))
    }

    /// A compiler has no input, and its stdout and stderr share one pipe.
    fn open_for_compiler() -> io::Result<(Self, [OwnedFd; 3])> {
        let child_stdin = File::open("/dev/null")?;
        let (stdout, child_stdout) = io::pipe()?;
        let child_stderr = child_stdout.try_clone()?;
        let pipes = Self { stdout: Some(stdout), ..Self::default() };
        Ok((pipes, [child_stdin.into(), child_stdout.into(), child_stderr.into()]))
    }

    /// Stdin, stdout and stderr, if all are open and no input waits to be sent.
    pub fn descriptors(&self) -> Option<[BorrowedFd<'_>; 3]> {
        let stdin = self.stdin.as_ref().filter(|_| self.pending_input.is_empty())?;
        Some([stdin.as_fd(), self.stdout.as_ref()?.as_fd(), self.stderr.as_ref()?.as_fd()])
    }

    /// Whether [`Self::read`] has something to read without another [`Self::wait`].
    pub fn has_output_ready(&self) -> bool {
        self.is_stdout_ready || self.is_stderr_ready
    }

    /// Sleeps until there is output, one of the `others` is readable, or `timeout` has passed. It also
    /// sends pending input. Returns which of the `others` are readable.
    pub fn wait(
        &mut self,
        others: [Option<BorrowedFd>; 2],
        timeout: Duration,
    ) -> io::Result<[bool; 2]> {
        let stdin = self.stdin.as_ref().filter(|_| !self.pending_input.is_empty());
        // Stdout comes first, as it is usually ready: the kernel then sets up no wait on the rest.
        let sources = [
            (self.stdout.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.stderr.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (stdin.map(AsFd::as_fd), PollFlags::OUT),
            (others[0], PollFlags::IN),
            (others[1], PollFlags::IN),
        ];
        let mut polled = Vec::with_capacity(sources.len());
        for (source, event) in &sources {
            if let Some(source) = source {
                polled.push(PollFd::from_borrowed_fd(*source, *event));
            }
        }
        match poll(&mut polled, Some(&Timespec::try_from(timeout).unwrap_or_default())) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(errno) => return Err(errno.into()),
        }
        // `polled` leaves out the absent sources, so only a present one takes the next result.
        let mut results = polled.iter();
        let mut is_ready = [false; 5];
        for (index, (source, _)) in sources.iter().enumerate() {
            if source.is_some() {
                is_ready[index] = results.next().is_some_and(|it| !it.revents().is_empty());
            }
        }
        let [stdout_ready, stderr_ready, stdin_ready, others_ready @ ..] = is_ready;
        self.is_stdout_ready = stdout_ready;
        self.is_stderr_ready = stderr_ready;
        if stdin_ready {
            self.send_pending_input();
        }
        Ok(others_ready)
    }

    /// Reads one stream that the last [`Self::wait`] found readable.
    pub fn read(&mut self) -> io::Result<Option<Event<'_>>> {
        // Stderr comes first, because a solution usually logs before it prints its guess.
        if mem::take(&mut self.is_stderr_ready) {
            Ok(read_some(&mut self.stderr, &mut self.buffer)?.map(Event::Stderr))
        } else if mem::take(&mut self.is_stdout_ready) {
            Ok(read_some(&mut self.stdout, &mut self.buffer)?.map(Event::Stdout))
        } else {
            Ok(None)
        }
    }

    /// Sends bytes to stdin without blocking. What does not fit is sent by a later [`Self::wait`].
    pub fn write_stdin(&mut self, bytes: &[u8]) {
        if self.stdin.is_some() && !bytes.is_empty() {
            self.pending_input.extend(bytes);
            self.send_pending_input();
        }
    }

    fn send_pending_input(&mut self) {
        let Some(stdin) = &mut self.stdin else { return };
        match stdin.write(self.pending_input.make_contiguous()) {
            // Nearly every write is whole, and clearing the queue is quicker than draining it.
            Ok(length) if length == self.pending_input.len() => self.pending_input.clear(),
            Ok(length) => _ = self.pending_input.drain(..length),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.stdin = None,
            // The pipe is full.
            Err(_) => {}
        }
    }

    /// Whether the process has written something that the judge has not read.
    pub fn has_unread_output(&self) -> bool {
        unread_bytes(&self.stdout) > 0 || unread_bytes(&self.stderr) > 0
    }

    /// Whether the judge has sent something that the process has not read.
    pub fn has_unread_input(&self) -> bool {
        unread_bytes(&self.stdin) > 0 || !self.pending_input.is_empty()
    }

    /// Takes what is in stdout and stderr now. It does not read to the end of file, because a process
    /// that has left its group may write for ever.
    pub fn drain_output(&mut self) -> io::Result<[Vec<u8>; 2]> {
        Ok([drain(&mut self.stdout)?, drain(&mut self.stderr)?])
    }
}

/// Reads once from a readable pipe. At the end of file it closes the pipe, and returns `None`.
fn read_some<'a>(
    pipe: &mut Option<PipeReader>,
    buffer: &'a mut Vec<u8>,
) -> io::Result<Option<&'a [u8]>> {
    let Some(reader) = pipe else { return Ok(None) };
    let bytes = read_once(reader, buffer)?;
    if bytes.is_none() {
        *pipe = None;
    }
    Ok(bytes)
}

/// Replaces the buffer's content with one read from a readable pipe. Returns `None` at the end of file.
pub fn read_once(pipe: impl AsFd, buffer: &mut Vec<u8>) -> io::Result<Option<&[u8]>> {
    buffer.clear();
    buffer.reserve(READ_BYTES);
    let length = rustix::io::read(pipe, spare_capacity(buffer))?;
    Ok((length > 0).then_some(buffer))
}

fn drain(pipe: &mut Option<PipeReader>) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; unread_bytes(pipe)];
    if let Some(reader) = pipe {
        reader.read_exact(&mut bytes)?;
    }
    Ok(bytes)
}

fn unread_bytes(pipe: &Option<impl AsFd>) -> usize {
    pipe.as_ref().and_then(|pipe| ioctl_fionread(pipe).ok()).unwrap_or(0) as usize
}
