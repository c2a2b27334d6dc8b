//! One traced process, on x86-64.

use std::io;

use libc::user_regs_struct;
use nix::sys::ptrace::{self, AddressType, Options};
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid};
use rustix::process::Pid;

use crate::system::ForkUnsupported;
use crate::system::linux::vfork::PASS_ARGUMENT;
use crate::system::unix::child::Child;

impl From<nix::Error> for ForkUnsupported {
    fn from(errno: nix::Error) -> Self {
        io::Error::from(errno).into()
    }
}

/// Those of a process that is stopped in a system call.
#[derive(Clone, Copy)]
pub struct Registers(user_regs_struct);

impl Registers {
    pub fn number(&self) -> libc::c_long {
        self.0.orig_rax as _
    }

    pub fn arguments(&self) -> [u64; 4] {
        [self.0.rdi, self.0.rsi, self.0.rdx, self.0.r10]
    }

    /// The call is skipped, and seems to have given this.
    pub fn returning(self, result: u64) -> Self {
        Self(user_regs_struct { orig_rax: u64::MAX, rax: result, ..self.0 })
    }

    /// The instruction is run again, as a `clone` whose child is our own.
    fn cloning(self, pass: u64) -> Self {
        const INSTRUCTION_BYTES: u64 = 2;
        const { assert!(PASS_ARGUMENT == 4, "r8 is the fifth argument") };
        let (rdi, rip) =
            ((libc::CLONE_PARENT | libc::SIGCHLD) as u64, self.0.rip - INSTRUCTION_BYTES);
        Self(user_regs_struct {
            rip,
            rdi,
            rsi: 0,
            r8: pass,
            ..self.returning(libc::SYS_clone as u64).0
        })
    }
}

#[derive(PartialEq, Eq)]
pub enum Pause {
    SystemCall,
    Exec,
    Fork,
    Other,
}

/// It and its copies die with this thread, however that ends.
pub fn seize(pid: Pid) -> io::Result<()> {
    let events =
        Options::PTRACE_O_TRACESECCOMP | Options::PTRACE_O_TRACEFORK | Options::PTRACE_O_TRACEEXEC;
    Ok(ptrace::seize(
        nix::unistd::Pid::from_raw(pid.as_raw_pid()),
        events | Options::PTRACE_O_EXITKILL,
    )?)
}

pub struct Tracee(Child);

impl Tracee {
    /// Takes a seized child as it becomes the program, and hides the vDSO from it, so that reading a
    /// clock is a system call.
    pub fn at_exec(child: Child) -> Result<Self, ForkUnsupported> {
        let tracee = Self(child);
        if tracee.wait()? != Pause::Exec {
            return Err("it gets a signal".into());
        }
        // After the count come the arguments, the environment and the auxiliary vector.
        let mut address = tracee.registers()?.0.rsp + 8;
        for _ in 0..2 {
            while tracee.peek(address)? != 0 {
                address += 8;
            }
            address += 8;
        }
        while let key @ 1.. = tracee.peek(address)? {
            if key == libc::AT_SYSINFO_EHDR {
                tracee.poke(address, libc::AT_IGNORE)?;
            }
            address += 16;
        }
        Ok(tracee)
    }

    pub fn pid(&self) -> Pid {
        self.0.pid()
    }

    fn id(&self) -> nix::unistd::Pid {
        nix::unistd::Pid::from_raw(self.pid().as_raw_pid())
    }

    pub fn registers(&self) -> Result<Registers, ForkUnsupported> {
        Ok(Registers(ptrace::getregs(self.id())?))
    }

    pub fn peek(&self, address: u64) -> Result<u64, ForkUnsupported> {
        Ok(ptrace::read(self.id(), address as AddressType)? as u64)
    }

    pub fn poke(&self, address: u64, word: u64) -> Result<(), ForkUnsupported> {
        Ok(ptrace::write(self.id(), address as AddressType, word as _)?)
    }

    /// Runs it to its next pause.
    pub fn resume(&self, registers: Option<Registers>) -> Result<Pause, ForkUnsupported> {
        registers.map_or(Ok(()), |registers| ptrace::setregs(self.id(), registers.0))?;
        ptrace::cont(self.id(), None)?;
        self.wait()
    }

    /// Afterwards both must be resumed with `registers`.
    pub fn fork(&self, registers: Registers, pass: u64) -> Result<Self, ForkUnsupported> {
        const REFUSED: &str = "this machine refuses to copy it";
        // With system calls traced, a failed clone stops too, and never shows the program its pass.
        ptrace::setregs(self.id(), registers.cloning(pass).0)?;
        let mut copy = None;
        loop {
            ptrace::syscall(self.id(), None)?;
            if self.wait()? == Pause::Fork {
                copy = Pid::from_raw(ptrace::getevent(self.id())? as i32)
                    .map(|pid| Self(Child::new(pid)));
            } else if copy.is_some() || self.has_returned_from_clone()? {
                let copy = copy.ok_or(REFUSED)?;
                return copy.wait().map(|_| copy);
            }
        }
    }

    fn has_returned_from_clone(&self) -> Result<bool, ForkUnsupported> {
        // On the way in, the kernel has put this where the result will go.
        let call = self.registers()?;
        Ok(call.number() == libc::SYS_clone && call.0.rax as i64 != -i64::from(libc::ENOSYS))
    }

    /// A process that has ended is left to be reaped, so that its id stays its own.
    fn wait(&self) -> Result<Pause, ForkUnsupported> {
        let flags = WaitPidFlag::WEXITED
            | WaitPidFlag::WSTOPPED
            | WaitPidFlag::WNOWAIT
            | WaitPidFlag::__WALL;
        loop {
            return match waitid(Id::Pid(self.id()), flags) {
                Err(nix::Error::EINTR) => continue,
                Ok(WaitStatus::PtraceEvent(_, _, libc::PTRACE_EVENT_SECCOMP)) => {
                    Ok(Pause::SystemCall)
                }
                Ok(WaitStatus::PtraceEvent(_, _, libc::PTRACE_EVENT_EXEC)) => Ok(Pause::Exec),
                Ok(WaitStatus::PtraceEvent(_, _, libc::PTRACE_EVENT_FORK)) => Ok(Pause::Fork),
                Ok(WaitStatus::Exited(..) | WaitStatus::Signaled(..)) => {
                    Err("it ends before it wins".into())
                }
                other => Ok(other.map(|_| Pause::Other)?),
            };
        }
    }
}
