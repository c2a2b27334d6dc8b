//! The judge's ends of a process's stdin, stdout and stderr.
//!
//! Windows cannot wait for a pipe to become readable. So an overlapped read is always pending on stdout
//! and on stderr, and a write on stdin if there is input to send. The judge waits for one to finish.

use std::cell::UnsafeCell;
use std::fs::File;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::time::Duration;
use std::{io, mem, ptr};

use windows_sys::Win32::Foundation::{ERROR_IO_PENDING, GetLastError, HANDLE};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND,
    ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeA, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::Win32::System::Threading::CreateEventW;

use super::calls::{owned, wait_for_any};
use crate::system::{Event, RunAs};

/// How many bytes a pipe holds, and how many one read can take.
const CAPACITY: u32 = 64 * 1024;
/// Whatever was written to stderr before some stdout lies in the pending read and in the pipe. So two
/// reads get all of it, and after those stdout has its turn even if stderr is flooded.
const MAX_STDERR_READS_FIRST: u8 = 2;

pub struct Pipes {
    stdin: Pipe,
    stdout: Pipe,
    stderr: Pipe,
    /// Input to send once the pending write has finished. The move limit bounds its size.
    queued_input: Vec<u8>,
    /// How many reads of stderr have been reported ahead of the stdout that is waiting.
    stderr_reads_first: u8,
}

impl Pipes {
    /// Returns the judge's ends, and the files for the process's stdin, stdout and stderr.
    pub fn open(run_as: RunAs) -> io::Result<(Self, [File; 3])> {
        let (stdin, child_stdin) = Pipe::open(Direction::Out)?;
        let (stdout, child_stdout) = Pipe::open(Direction::In)?;
        let (stderr, child_stderr) = Pipe::open(Direction::In)?;
        let child_ends = match run_as {
            RunAs::Solution(_) => [child_stdin, child_stdout, child_stderr],
            RunAs::Compiler { .. } => [File::open("NUL")?, child_stdout.try_clone()?, child_stdout],
        };
        Ok((
            Self { stdin, stdout, stderr, queued_input: Vec::new(), stderr_reads_first: 0 },
            child_ends,
        ))
    }

    /// Waits for output, or for the end of `process`.
    pub fn next_event(
        &mut self,
        process: HANDLE,
        timeout: Duration,
    ) -> io::Result<Option<Event<'_>>> {
        self.stdout.begin();
        self.stderr.begin();
        let events = [&self.stdout, &self.stderr, &self.stdin].map(Pipe::completion_event);
        wait_for_any(&Vec::from_iter(events.into_iter().flatten().chain([process])), timeout)?;
        self.write_stdin(&[]);
        let has_output = self.stdout.finishes_within(Duration::ZERO);
        if self.stderr_reads_first < MAX_STDERR_READS_FIRST
            && self.stderr.finishes_within(Duration::ZERO)
        {
            if has_output {
                self.stderr_reads_first += 1;
            }
            return Ok(self.stderr.finish().map(Event::Stderr));
        }
        self.stderr_reads_first = 0;
        Ok(has_output.then(|| self.stdout.finish().map(Event::Stdout)).flatten())
    }

    pub fn write_stdin(&mut self, bytes: &[u8]) {
        self.queued_input.extend(bytes);
        if self.stdin.finishes_within(Duration::ZERO) {
            self.stdin.finish();
        }
        if !self.stdin.is_pending && !self.queued_input.is_empty() {
            self.stdin.bytes = mem::take(&mut self.queued_input);
            self.stdin.begin();
        }
    }

    pub fn has_unread_output(&self) -> bool {
        self.stdout.finishes_within(Duration::ZERO) || self.stderr.finishes_within(Duration::ZERO)
    }

    /// Takes what is left in stdout and stderr, once the processes have been killed.
    pub fn drain_output(&mut self) -> [Vec<u8>; 2] {
        /// A process outside the job may have been handed the pipe, and may keep it open.
        const TIMEOUT: Duration = Duration::from_secs(2);
        [&mut self.stdout, &mut self.stderr].map(|pipe| {
            let mut left = Vec::new();
            pipe.begin();
            while pipe.finishes_within(TIMEOUT) && left.len() <= 2 * CAPACITY as usize {
                left.extend(pipe.finish().unwrap_or_default());
                pipe.begin();
            }
            left
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    In,
    Out,
}

/// One end of a pipe. While a transfer is pending, Windows uses `state` and `bytes`, so they must be
/// neither touched nor moved.
struct Pipe {
    handle: OwnedHandle,
    direction: Direction,
    event: OwnedHandle,
    state: Box<UnsafeCell<OVERLAPPED>>,
    bytes: Vec<u8>,
    is_pending: bool,
}

impl Pipe {
    /// Returns the judge's end and the process's. Only a named pipe allows overlapped transfers.
    fn open(direction: Direction) -> io::Result<(Self, File)> {
        let name = format!(r"\\.\pipe\cowjudge-{:x}", getrandom::u64()?);
        let is_read = direction == Direction::In;
        let access = if is_read { PIPE_ACCESS_INBOUND } else { PIPE_ACCESS_OUTBOUND };
        let access = access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        let c_name = format!("{name}\0");
        let mode = PIPE_REJECT_REMOTE_CLIENTS;
        // SAFETY: the name ends with a NUL, and the other pointers may be null.
        let handle = unsafe {
            let pipe = CreateNamedPipeA(
                c_name.as_ptr(),
                access,
                mode,
                1,
                CAPACITY,
                CAPACITY,
                0,
                ptr::null(),
            );
            owned(pipe)?
        };
        // SAFETY: an event needs no attributes and no name.
        let event = unsafe { owned(CreateEventW(ptr::null(), 1, 0, ptr::null()))? };
        let child_end = File::options().read(!is_read).write(is_read).open(name)?;
        let state = OVERLAPPED { hEvent: event.as_raw_handle(), ..Default::default() };
        let bytes = vec![0; if is_read { CAPACITY as usize } else { 0 }];
        let state = Box::new(UnsafeCell::new(state));
        Ok((Self { handle, direction, event, state, bytes, is_pending: false }, child_end))
    }

    /// Starts a read into `bytes`, or a write from it. Nothing starts once the process has closed its end.
    fn begin(&mut self) {
        if self.is_pending {
            return;
        }
        let pipe = self.handle.as_raw_handle();
        let state = self.state.get();
        let start = self.bytes.as_mut_ptr();
        let length = self.bytes.len() as u32;
        // SAFETY: the bytes and the state are left alone until `finish`, which `drop` calls too.
        self.is_pending = unsafe {
            let finished = match self.direction {
                Direction::In => ReadFile(pipe, start, length, ptr::null_mut(), state),
                Direction::Out => WriteFile(pipe, start, length, ptr::null_mut(), state),
            };
            finished != 0 || GetLastError() == ERROR_IO_PENDING
        };
    }

    fn completion_event(&self) -> Option<HANDLE> {
        self.is_pending.then(|| self.event.as_raw_handle())
    }

    fn finishes_within(&self, timeout: Duration) -> bool {
        self.completion_event()
            .is_some_and(|event| wait_for_any(&[event], timeout).unwrap_or(false))
    }

    /// Waits for the pending transfer, and returns what it carried.
    fn finish(&mut self) -> Option<&[u8]> {
        let mut length = 0;
        // SAFETY: the state is that of this pipe's transfer. If that failed, it carried nothing.
        unsafe {
            GetOverlappedResult(self.handle.as_raw_handle(), self.state.get(), &mut length, 1)
        };
        self.is_pending = false;
        (length > 0).then(|| &self.bytes[..length as usize])
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        if self.is_pending {
            // SAFETY: the state is that of this pipe's transfer.
            unsafe { CancelIoEx(self.handle.as_raw_handle(), self.state.get()) };
            self.finish();
        }
    }
}
