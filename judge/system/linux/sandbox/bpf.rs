//! Compiling a table of system calls into a seccomp filter, which is a program in classic BPF.
//!
//! The crates that do this either lack the notify action or need a C library.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

use libc::{c_long, sock_filter};

use super::listener::Listener;

// The values of `AUDIT_ARCH_X86_64` and `AUDIT_ARCH_AARCH64`.
#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xc000_00b7;

// Offsets in `struct seccomp_data`.
const NUMBER_OFFSET: u32 = 0;
const ARCHITECTURE_OFFSET: u32 = 4;
const ARGUMENTS_OFFSET: u32 = 16;

/// What the filter does with a system call.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Allow,
    /// Skip the call, and fail it with this error number. With 0, the call seems to succeed.
    Fail(i32),
    /// Pause the caller until the judge replies through the [`Listener`].
    Notify,
    /// Stop the caller for its tracer.
    #[cfg(target_arch = "x86_64")]
    Trace,
    If(Box<Condition>),
}

/// A test of the 32 bits at `offset` in the call's data: after masking, are they one of some values?
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    offset: u32,
    mask: u32,
    any_of: Vec<u32>,
    then: Action,
    otherwise: Action,
}

impl Action {
    /// Tests some bits in the low half of an argument. The kernel reads only that half of an `int`.
    pub fn if_masked(
        argument: usize,
        mask: u32,
        any_of: &[u32],
        then: Self,
        otherwise: Self,
    ) -> Self {
        let offset = ARGUMENTS_OFFSET + 8 * argument as u32;
        Self::If(Box::new(Condition { offset, mask, any_of: any_of.to_vec(), then, otherwise }))
    }

    /// Tests the whole low half of an argument.
    pub fn if_among(argument: usize, any_of: &[u32], then: Self, otherwise: Self) -> Self {
        Self::if_masked(argument, u32::MAX, any_of, then, otherwise)
    }

    /// Tests all 64 bits of an argument.
    pub fn if_equal(argument: usize, value: u64, then: Self, otherwise: Self) -> Self {
        let test_high_half = Self::If(Box::new(Condition {
            offset: ARGUMENTS_OFFSET + 8 * argument as u32 + 4,
            mask: u32::MAX,
            any_of: vec![(value >> 32) as u32],
            then,
            otherwise: otherwise.clone(),
        }));
        Self::if_among(argument, &[value as u32], test_high_half, otherwise)
    }

    fn compile(&self) -> Vec<sock_filter> {
        let return_value = match self {
            Self::Allow => libc::SECCOMP_RET_ALLOW,
            Self::Fail(errno) => libc::SECCOMP_RET_ERRNO | *errno as u32,
            Self::Notify => libc::SECCOMP_RET_USER_NOTIF,
            #[cfg(target_arch = "x86_64")]
            Self::Trace => libc::SECCOMP_RET_TRACE,
            Self::If(branch) => return branch.compile(),
        };
        vec![statement(libc::BPF_RET, return_value)]
    }
}

impl Condition {
    fn compile(&self) -> Vec<sock_filter> {
        let otherwise = self.otherwise.compile();
        let mut code = vec![load(self.offset)];
        if self.mask != u32::MAX {
            code.push(statement(libc::BPF_ALU | libc::BPF_AND, self.mask));
        }
        for (index, &value) in self.any_of.iter().enumerate() {
            // A match jumps over the remaining tests and over the code for no match.
            let later_tests = self.any_of.len() - index - 1;
            code.push(skip_if(libc::BPF_JEQ, value, later_tests + otherwise.len()));
        }
        [code, otherwise, self.then.compile()].concat()
    }
}

/// A compiled seccomp filter.
pub struct Filter {
    code: Vec<sock_filter>,
    /// Whether some action is [`Action::Notify`], so that the filter needs a listener.
    notifies: bool,
}

impl Filter {
    /// Calls that are not in `table` get the action `unlisted`. If a call has several rows, the last one
    /// counts. Calls of another architecture all fail.
    pub fn new(table: Vec<(c_long, Action)>, unlisted: Action) -> Self {
        let end = table.iter().map(|&(number, _)| number as usize + 1).max().unwrap_or(0);
        let mut actions: Vec<&Action> = vec![&unlisted; end + 1];
        for (number, action) in &table {
            actions[*number as usize] = action;
        }
        // Neighbouring calls with the same action become one range.
        let mut ranges: Vec<(u32, &Action)> = (0..).zip(actions).collect();
        ranges.dedup_by_key(|&mut (_, action)| action);

        let prologue = vec![load(ARCHITECTURE_OFFSET), skip_if(libc::BPF_JEQ, ARCHITECTURE, 1)];
        let code = [
            prologue,
            Action::Fail(libc::ENOSYS).compile(),
            vec![load(NUMBER_OFFSET)],
            search(&ranges),
        ]
        .concat();
        let is_notify = |step: &sock_filter| {
            u32::from(step.code) == libc::BPF_RET && step.k == libc::SECCOMP_RET_USER_NOTIF
        };
        Self { notifies: code.iter().any(is_notify), code }
    }

    /// Installs the filter permanently, on this thread and all that it starts. It allocates nothing.
    pub fn install(&self) -> io::Result<Option<Listener>> {
        let program =
            libc::sock_fprog { len: self.code.len() as u16, filter: self.code.as_ptr().cast_mut() };
        // SAFETY: the kernel copies the program, which lives through the call.
        let attempt = |flags: libc::c_ulong| unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &raw const program,
            )
        };
        let needed = if self.notifies { libc::SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
        // Without this flag some kernels turn on Spectre defences, which would slow the solution down.
        let full_speed = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // With this flag (Linux 5.19), a signal cannot interrupt a call that is waiting for the
        // judge's reply.
        let uninterrupted = libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
        // The flags that this kernel does not know are dropped. gVisor knows neither.
        let mut results = [full_speed | uninterrupted, full_speed, 0]
            .into_iter()
            .map(|optional| attempt(needed | optional));
        let result = results.find(|&result| result >= 0).ok_or_else(io::Error::last_os_error)?;
        // SAFETY: when asked for a listener, the call returns a new descriptor that nothing else owns.
        Ok(self.notifies.then(|| Listener::new(unsafe { OwnedFd::from_raw_fd(result as RawFd) })))
    }
}

/// Compiles a binary search over ranges of call numbers. Each range is given by its first number.
fn search(ranges: &[(u32, &Action)]) -> Vec<sock_filter> {
    if let [(_, action)] = ranges {
        return action.compile();
    }
    let (low, high) = ranges.split_at(ranges.len() / 2);
    let (boundary, _) = high[0];
    let low = search(low);
    let high = search(high);
    // A conditional jump reaches only 255 instructions. Further than that, it leads to a plain jump.
    let branch = if low.len() <= usize::from(u8::MAX) {
        vec![skip_if(libc::BPF_JGE, boundary, low.len())]
    } else {
        let long_jump = statement(libc::BPF_JMP | libc::BPF_JA, low.len() as u32);
        vec![sock_filter { jf: 1, ..skip_if(libc::BPF_JGE, boundary, 0) }, long_jump]
    };
    [branch, low, high].concat()
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: u32) -> sock_filter {
    statement(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset)
}

/// Skips the next `steps` instructions if `comparison` holds between the loaded word and `value`.
fn skip_if(comparison: u32, value: u32, steps: usize) -> sock_filter {
    let jt = steps.try_into().expect("a branch of the table is short");
    sock_filter { jt, ..statement(libc::BPF_JMP | comparison, value) }
}
