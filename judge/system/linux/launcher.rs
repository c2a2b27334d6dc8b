//! The launcher: the thread that starts a worker's processes.
//!
//! Installing a seccomp filter costs more than playing a game. So the filter is installed once, on
//! this thread, and every child inherits it. The kernel kills the children when this thread ends.
//!
//! Once the filter is installed, the thread must not allocate or free memory. The allocator may open a
//! file, and the thread would then wait for the guard, which is waiting for the thread. That is why
//! requests pass through a plain mutex, and not through a channel.

use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::{io, thread};

use super::spawn::{Exec, Spawner};
use crate::system::StartError;
use crate::system::unix::child::Child;

const STACK_BYTES: usize = 256 * 1024;

enum Request {
    /// Start the program with these descriptors as its stdin, stdout and stderr.
    Spawn([RawFd; 3]),
    Quit,
}

/// The worker's handle on its launcher. Dropping it ends the thread.
pub struct LauncherThread {
    requests: Arc<Slot<Request>>,
    replies: Arc<Slot<Result<Child, StartError>>>,
}

impl LauncherThread {
    /// Starts the thread, and runs `confine` on it. Returns the handle, and what `confine` returned.
    pub fn start<T: Send + 'static>(
        exec: Arc<Exec>,
        confine: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> io::Result<(Self, T)> {
        let launcher = Self { requests: Slot::new(), replies: Slot::new() };
        let requests = launcher.requests.clone();
        let replies = launcher.replies.clone();
        let confine_result = Slot::new();
        let confine_reply = confine_result.clone();
        thread::Builder::new().name("launcher".into()).stack_size(STACK_BYTES).spawn(
            move || {
                let mut spawner = Spawner::new(&exec);
                confine_reply.put(confine());
                while let Request::Spawn(streams) = requests.take() {
                    replies.put(spawner.spawn(streams));
                }
            },
        )?;
        Ok((launcher, confine_result.take()?))
    }

    /// Starts the program with these as its stdin, stdout and stderr.
    pub fn spawn(&mut self, streams: [BorrowedFd; 3]) -> Result<Child, StartError> {
        self.request_spawn(streams);
        self.replies.take()
    }

    /// Like [`Self::spawn`], for a child whose exec waits for the caller to do something. `try_to_unblock`
    /// is called until it returns true, or until the child has failed to start.
    #[cfg(target_arch = "x86_64")]
    pub fn spawn_while(
        &mut self,
        streams: [BorrowedFd; 3],
        mut try_to_unblock: impl FnMut() -> bool,
    ) -> Result<Child, StartError> {
        self.request_spawn(streams);
        while !self.replies.is_full() && !try_to_unblock() {}
        self.replies.take()
    }

    fn request_spawn(&self, streams: [BorrowedFd; 3]) {
        self.requests.put(Request::Spawn(streams.map(|stream| stream.as_raw_fd())));
    }
}

impl Drop for LauncherThread {
    fn drop(&mut self) {
        self.requests.put(Request::Quit);
    }
}

/// A mailbox that passes one value at a time to another thread, without allocating.
struct Slot<T> {
    value: Mutex<Option<T>>,
    filled: Condvar,
}

impl<T> Slot<T> {
    fn new() -> Arc<Self> {
        Arc::new(Self { value: Mutex::new(None), filled: Condvar::new() })
    }

    fn put(&self, value: T) {
        *self.value.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
        self.filled.notify_one();
    }

    #[cfg(target_arch = "x86_64")]
    fn is_full(&self) -> bool {
        self.value.lock().is_ok_and(|value| value.is_some())
    }

    /// Waits until there is a value.
    fn take(&self) -> T {
        let mut slot = self.value.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            if let Some(value) = slot.take() {
                return value;
            }
            slot = self.filled.wait(slot).unwrap_or_else(PoisonError::into_inner);
        }
    }
}
