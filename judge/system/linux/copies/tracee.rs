//! Controls one process with ptrace, on x86-64.

use std::io;

use libc::user_regs_struct;
use nix::sys::ptrace::{self, AddressType, Options};
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid};
use rustix::process::Pid;

use crate::results::Obstacle;
use crate::system::linux::spawn::PASS_ARGUMENT;
use crate::system::unix::child::Child;

const WORD_BYTES: u64 = 8;

impl From<nix::Error> for Obstacle {
    fn from(errno: nix::Error) -> Self {
        io::Error::from(errno).into()
    }
}

/// The registers of a process that is stopped in a system call.
#[derive(Clone, Copy)]
pub struct Registers(user_regs_struct);

impl Registers {
    pub fn number(&self) -> libc::c_long {
        self.0.orig_rax as _
    }

    pub fn arguments(&self) -> [u64; 4] {
        [self.0.rdi, self.0.rsi, self.0.rdx, self.0.r10]
    }

    /// The registers with which the call is skipped, and seems to have returned `result`.
    pub fn returning(self, result: u64) -> Self {
        Self(user_regs_struct { orig_rax: u64::MAX, rax: result, ..self.0 })
    }

    /// The registers with which the `syscall` instruction runs again as a `clone`. The new process
    /// is a child of the judge, and not of the solution.
    fn cloning(self, pass: u64) -> Self {
        const INSTRUCTION_BYTES: u64 = 2;
        const { assert!(PASS_ARGUMENT == 4, "r8 is the fifth argument") };
        Self(user_regs_struct {
            rip: self.0.rip - INSTRUCTION_BYTES,
            rdi: (libc::CLONE_PARENT | libc::SIGCHLD) as u64,
            rsi: 0,
            r8: pass,
            ..self.returning(libc::SYS_clone as u64).0
        })
    }
}

/// Why a traced process has stopped.
#[derive(PartialEq, Eq)]
pub enum Pause {
    SystemCall,
    Exec,
    Fork,
    Other,
}

/// Starts tracing a process. The kernel kills it and its copies when the calling thread ends.
pub fn seize(pid: Pid) -> io::Result<()> {
    let options = Options::PTRACE_O_TRACESECCOMP
        | Options::PTRACE_O_TRACEFORK
        | Options::PTRACE_O_TRACEEXEC
        | Options::PTRACE_O_EXITKILL;
    Ok(ptrace::seize(nix::unistd::Pid::from_raw(pid.as_raw_pid()), options)?)
}

/// A traced process, which is killed when this is dropped.
pub struct Tracee(Child);

impl Tracee {
    /// Waits until a seized child has become the solution, and leaves it before its first instruction.
    pub fn at_exec(child: Child) -> Result<Self, Obstacle> {
        let tracee = Self(child);
        if tracee.wait()? != Pause::Exec {
            return Err(Obstacle::GetsSignal);
        }
        tracee.hide_vdso()?;
        Ok(tracee)
    }

    /// Without the vDSO, reading a clock is a system call, which the judge can answer.
    fn hide_vdso(&self) -> Result<(), Obstacle> {
        // The stack holds the number of arguments, two lists that each end in a null pointer, and
        // then the auxiliary vector, which has pairs of a key and a value.
        let arguments = self.registers()?.0.rsp + WORD_BYTES;
        let environment = self.skip_list(arguments)?;
        let mut address = self.skip_list(environment)?;
        loop {
            match self.peek(address)? {
                libc::AT_NULL => return Ok(()),
                libc::AT_SYSINFO_EHDR => self.poke(address, libc::AT_IGNORE)?,
                _ => {}
            }
            address += 2 * WORD_BYTES;
        }
    }

    /// Returns the address after the null pointer that ends a list.
    fn skip_list(&self, mut address: u64) -> Result<u64, Obstacle> {
        while self.peek(address)? != 0 {
            address += WORD_BYTES;
        }
        Ok(address + WORD_BYTES)
    }

    pub fn pid(&self) -> Pid {
        self.0.pid()
    }

    fn nix_pid(&self) -> nix::unistd::Pid {
        nix::unistd::Pid::from_raw(self.pid().as_raw_pid())
    }

    pub fn registers(&self) -> Result<Registers, Obstacle> {
        Ok(Registers(ptrace::getregs(self.nix_pid())?))
    }

    /// Reads one word of the process's memory.
    pub fn peek(&self, address: u64) -> Result<u64, Obstacle> {
        Ok(ptrace::read(self.nix_pid(), address as AddressType)? as u64)
    }

    /// Writes one word of the process's memory.
    pub fn poke(&self, address: u64, word: u64) -> Result<(), Obstacle> {
        Ok(ptrace::write(self.nix_pid(), address as AddressType, word as _)?)
    }

    /// Runs the process until it next stops.
    pub fn resume(&self, registers: Option<Registers>) -> Result<Pause, Obstacle> {
        if let Some(registers) = registers {
            ptrace::setregs(self.nix_pid(), registers.0)?;
        }
        ptrace::cont(self.nix_pid(), None)?;
        self.wait()
    }

    /// Returns a copy of the process. Afterwards both must be resumed with `registers`.
    pub fn fork(&self, registers: Registers, pass: u64) -> Result<Self, Obstacle> {
        ptrace::setregs(self.nix_pid(), registers.cloning(pass).0)?;
        let mut copy = None;
        loop {
            // This stops the process after a failed clone too, so that it never sees the pass.
            ptrace::syscall(self.nix_pid(), None)?;
            if self.wait()? == Pause::Fork {
                let pid = Pid::from_raw(ptrace::getevent(self.nix_pid())? as i32);
                copy = pid.map(|pid| Self(Child::new(pid)));
            } else if let Some(copy) = copy {
                copy.wait()?;
                return Ok(copy);
            } else if let Some(error) = self.error_of_clone()? {
                return Err(error.into());
            }
        }
    }

    /// Returns `None` if the process has not yet come back from its `clone`.
    fn error_of_clone(&self) -> Result<Option<io::Error>, Obstacle> {
        let call = self.registers()?;
        let errno = (call.0.rax as i32).wrapping_neg();
        // On the way into a call, the kernel puts ENOSYS where the result will go.
        let has_returned = call.number() == libc::SYS_clone && errno != libc::ENOSYS;
        Ok(has_returned.then(|| io::Error::from_raw_os_error(errno)))
    }

    /// A process that has ended is not reaped here, so that its id cannot pass to another.
    fn wait(&self) -> Result<Pause, Obstacle> {
        let flags = WaitPidFlag::WEXITED
            | WaitPidFlag::WSTOPPED
            | WaitPidFlag::WNOWAIT
            | WaitPidFlag::__WALL;
        let status = loop {
            match waitid(Id::Pid(self.nix_pid()), flags) {
                Err(nix::Error::EINTR) => {}
                status => break status?,
            }
        };
        match status {
            WaitStatus::PtraceEvent(_, _, libc::PTRACE_EVENT_SECCOMP) => Ok(Pause::SystemCall),
            WaitStatus::PtraceEvent(_, _, libc::PTRACE_EVENT_EXEC) => Ok(Pause::Exec),
            WaitStatus::PtraceEvent(_, _, libc::PTRACE_EVENT_FORK) => Ok(Pause::Fork),
            WaitStatus::Exited(..) | WaitStatus::Signaled(..) => Err(Obstacle::Ends),
            _ => Ok(Pause::Other),
        }
    }
}
