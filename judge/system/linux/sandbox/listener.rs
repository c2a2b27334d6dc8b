//! Seccomp user notification. When the filter holds a system call, the caller sleeps, and the call
//! arrives on the listener's descriptor. The judge's reply lets it go on or makes it fail.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::{io, mem};

use libc::c_long;
use rustix::process::Pid;

pub struct Listener(OwnedFd);

/// A system call whose caller is waiting for the judge's reply.
pub struct Call {
    id: u64,
    pub thread: Pid,
    pub number: c_long,
    pub arguments: [u64; 6],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallReply {
    /// The kernel carries out the call.
    Proceed,
    /// The call fails with this error number.
    Fail(i32),
    /// The call is skipped, and returns this value.
    Return(i32),
}

/// The type that one `ioctl` request takes.
///
/// # Safety
/// For `REQUEST`, the kernel must read and write exactly one `Self`.
unsafe trait IoctlArgument {
    const REQUEST: libc::Ioctl;
}

// SAFETY: linux/seccomp.h pairs this request with this structure.
unsafe impl IoctlArgument for libc::seccomp_notif {
    const REQUEST: libc::Ioctl = libc::SECCOMP_IOCTL_NOTIF_RECV;
}

// SAFETY: linux/seccomp.h pairs this request with this structure.
unsafe impl IoctlArgument for libc::seccomp_notif_resp {
    const REQUEST: libc::Ioctl = libc::SECCOMP_IOCTL_NOTIF_SEND;
}

// SAFETY: linux/seccomp.h pairs this request with this structure.
unsafe impl IoctlArgument for libc::seccomp_notif_addfd {
    const REQUEST: libc::Ioctl = libc::SECCOMP_IOCTL_NOTIF_ADDFD;
}

// SAFETY: SECCOMP_IOCTL_NOTIF_ID_VALID reads a call's id. The request was renumbered in Linux 5.9, and
// this is the older number, which every kernel accepts.
unsafe impl IoctlArgument for u64 {
    const REQUEST: libc::Ioctl = 0x8008_2102_u32 as _;
}

impl Listener {
    pub(super) fn new(descriptor: OwnedFd) -> Self {
        Self(descriptor)
    }

    /// Takes the next held call, once the descriptor is readable. Returns `None` if the caller has been
    /// killed or interrupted in the meantime.
    pub fn receive(&self) -> io::Result<Option<Call>> {
        // SAFETY: all zeros is a valid notification, and the kernel requires it to be zeroed.
        let mut notification: libc::seccomp_notif = unsafe { mem::zeroed() };
        match self.ioctl(&mut notification) {
            Err(error) if matches!(error.raw_os_error(), Some(libc::ENOENT | libc::EINTR)) => {
                return Ok(None);
            }
            other => _ = other?,
        }
        let call = |thread| Call {
            id: notification.id,
            thread,
            number: notification.data.nr.into(),
            arguments: notification.data.args,
        };
        Ok(Pid::from_raw(notification.pid as i32).map(call))
    }

    pub fn reply(&self, call: &Call, reply: CallReply) -> io::Result<()> {
        loop {
            match self.send(call.id, reply) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // The caller is gone, and needs no reply.
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
                outcome => return outcome,
            }
        }
    }

    /// Gives the caller a descriptor for `file`, and returns the reply that tells it the descriptor's
    /// number. This needs Linux 5.9.
    pub fn hand_over(&self, call: &Call, file: BorrowedFd) -> io::Result<CallReply> {
        let mut request = libc::seccomp_notif_addfd {
            id: call.id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: libc::O_CLOEXEC as u32,
        };
        self.ioctl(&mut request).map(CallReply::Return)
    }

    /// Whether the caller is still waiting. If so, what was read from its memory belongs to this call.
    pub fn still_holds(&self, call: &Call) -> bool {
        let mut id = call.id;
        self.ioctl(&mut id).is_ok()
    }

    /// Whether [`CallReply::Proceed`] works, as it does from Linux 5.5. It is sent for a call that does
    /// not exist: a newer kernel rejects the call's id, and an older one rejects the reply first.
    pub fn can_let_calls_through(&self) -> bool {
        self.send(0, CallReply::Proceed)
            .is_err_and(|error| error.raw_os_error() == Some(libc::ENOENT))
    }

    fn send(&self, id: u64, reply: CallReply) -> io::Result<()> {
        let (val, error, flags) = match reply {
            CallReply::Proceed => (0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            CallReply::Fail(errno) => (0, -errno, 0),
            CallReply::Return(value) => (value.into(), 0, 0),
        };
        self.ioctl(&mut libc::seccomp_notif_resp { id, val, error, flags }).map(drop)
    }

    fn ioctl<T: IoctlArgument>(&self, argument: &mut T) -> io::Result<i32> {
        // SAFETY: the trait pairs each request with the structure that the kernel defines for it.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), T::REQUEST, &raw mut *argument) } {
            -1 => Err(io::Error::last_os_error()),
            value => Ok(value),
        }
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
