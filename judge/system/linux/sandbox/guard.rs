//! Answering the system calls that the filter holds for us.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustix::process::Pid;

use super::listener::{Call, CallReply, Listener};
use super::policy::{FileRuling, Policy};
use super::requests::{self, FileCall, Purpose};
use super::resolve;
use crate::system::Violation;
use crate::system::linux::procfs::{self, ProcStatus};

pub const MOST_THREADS: u64 = 256;
const MOST_REMEMBERED: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Intent {
    Probe,
    Open { writing: bool },
}

pub struct Guard {
    listener: Listener,
    policy: Arc<Policy>,
    backed_by_landlock: bool,
    /// Every game opens the same libraries, and no game can change where a path leads.
    rulings: HashMap<(Intent, PathBuf), FileRuling>,
}

impl Guard {
    pub fn new(listener: Listener, policy: Arc<Policy>, backed_by_landlock: bool) -> Self {
        Self { listener, policy, backed_by_landlock, rulings: HashMap::new() }
    }

    /// Answers one call of the solution `pid`, once the descriptor is readable. A violation gets no
    /// answer: the caller stays held, so that nothing more happens before the game is judged.
    pub fn answer(&mut self, pid: Pid) -> io::Result<Option<Violation>> {
        let Some(call) = self.listener.receive()? else { return Ok(None) };
        match self.decide(&call, pid) {
            Ok(reply) => self.listener.reply(&call, reply).map(|()| None),
            Err(violation) => Ok(self.listener.still_holds(&call).then_some(violation)),
        }
    }

    fn decide(&mut self, call: &Call, pid: Pid) -> Result<CallReply, Violation> {
        if let Some(request) = requests::all().find(|request| request.number == call.number) {
            return self.decide_on_file(request, call, pid);
        }
        let target = call.arguments[0] as i32;
        let (permitted, errno) = match call.number {
            libc::SYS_clone => (
                ProcStatus::of(pid).and_then(|status| status.number("Threads"))
                    < Some(MOST_THREADS),
                libc::EAGAIN,
            ),
            // Another thread would come out of exec without the parent-death signal.
            libc::SYS_execve => (call.thread == pid, libc::EPERM),
            libc::SYS_kill | libc::SYS_tgkill => (target == pid.as_raw_pid(), libc::EPERM),
            libc::SYS_tkill => {
                (procfs::threads(pid).any(|thread| thread.as_raw_pid() == target), libc::EPERM)
            }
            _ => (false, libc::ENOSYS),
        };
        Ok(if permitted { CallReply::Proceed } else { CallReply::Fail(errno) })
    }

    fn decide_on_file(
        &mut self,
        request: &FileCall,
        call: &Call,
        pid: Pid,
    ) -> Result<CallReply, Violation> {
        let after_path = call.arguments[request.path + 1];
        // Whatever the path is now, it may be another by the time that the kernel reads it.
        let truncates =
            requests::TRUNCATING_UNWRITTEN.contains(&(after_path as u32 & requests::TRUNCATION));
        let open = if truncates { CallReply::Fail(libc::EACCES) } else { CallReply::Proceed };
        let Some(asked) = read_path(call.thread, call.arguments[request.path]) else {
            return Ok(match request.purpose {
                Purpose::Probe => CallReply::Proceed,
                Purpose::Open if self.backed_by_landlock => open,
                _ => CallReply::Fail(libc::EACCES),
            });
        };
        let writes = |flags: u64| flags as u32 & requests::WRITING != 0;
        let (intent, if_allowed) = match request.purpose {
            Purpose::Change(_)
                if self.policy.is_bookkeeping(&asked, &resolve::for_caller(&asked, pid)) =>
            {
                return Ok(CallReply::Fail(libc::ENOENT));
            }
            Purpose::Change(operation) => return Err(Violation { operation, path: asked }),
            Purpose::Probe => (Intent::Probe, CallReply::Proceed),
            Purpose::Open => (Intent::Open { writing: writes(after_path) }, open),
            Purpose::OpenByStructure => {
                let mut flags = [0; 8];
                procfs::read_memory(call.thread, after_path, &mut flags);
                (
                    Intent::Open { writing: writes(u64::from_ne_bytes(flags)) },
                    CallReply::Fail(libc::ENOSYS),
                )
            }
        };
        let question = (intent, asked);
        match self.rule(&question, &start_of(request, call), pid) {
            FileRuling::Allowed => Ok(if_allowed),
            FileRuling::NotFound => Ok(CallReply::Fail(libc::ENOENT)),
            FileRuling::OwnMemoryMap => {
                let map = File::open(format!("/proc/{pid}/maps"));
                Ok(map
                    .and_then(|map| self.listener.hand_over(call, map.as_fd()))
                    .unwrap_or(CallReply::Fail(libc::ENOENT)))
            }
            FileRuling::Violation => {
                let operation =
                    if intent == (Intent::Open { writing: true }) { "write to" } else { "read" };
                Err(Violation { operation, path: question.1 })
            }
        }
    }

    fn rule(
        &mut self,
        question @ (intent, asked): &(Intent, PathBuf),
        start: &Path,
        pid: Pid,
    ) -> FileRuling {
        if let Some(&ruling) = self.rulings.get(question) {
            return ruling;
        }
        let real = resolve::for_caller(&start.join(asked), pid);
        let ruling = match *intent {
            Intent::Probe if self.policy.hides_name(&real) => FileRuling::NotFound,
            Intent::Probe => FileRuling::Allowed,
            Intent::Open { writing } => self.policy.rule_on_open(asked, &real, writing),
        };
        if is_same_for_every_caller(asked) && self.rulings.len() < MOST_REMEMBERED {
            self.rulings.insert(question.clone(), ruling);
        }
        ruling
    }
}

#[cfg(target_arch = "x86_64")]
impl Guard {
    /// Lets a held call through once `meet` has had its caller.
    pub fn admit(&self, meet: impl FnOnce(Pid) -> io::Result<()>) -> io::Result<()> {
        let Some(call) = self.listener.receive()? else { return Ok(()) };
        let met = meet(call.thread);
        let reply = if met.is_ok() { CallReply::Proceed } else { CallReply::Fail(libc::EPERM) };
        self.listener.reply(&call, reply).and(met)
    }

    /// Answers a lawful call about a file, for whichever copy makes it. Any other stays held.
    pub fn answer_on_a_file(&mut self) -> Result<(), crate::system::ForkUnsupported> {
        let Some(call) = self.listener.receive()? else { return Ok(()) };
        let request = requests::all().find(|request| request.number == call.number);
        let request = request.ok_or(match call.number {
            libc::SYS_clone => "it starts a thread",
            libc::SYS_execve => "it starts another program",
            _ => "it sends a signal",
        })?;
        let reply = self.decide_on_file(request, &call, call.thread);
        Ok(self.listener.reply(&call, reply.map_err(|_| "it touches a file")?)?)
    }
}

impl AsFd for Guard {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.listener.as_fd()
    }
}

/// The folder that a relative path starts from.
fn start_of(request: &FileCall, call: &Call) -> PathBuf {
    match (request.path, call.arguments[0] as i32) {
        (0, _) | (_, libc::AT_FDCWD) => "/proc/self/cwd".into(),
        (_, descriptor) => format!("/proc/self/fd/{descriptor}").into(),
    }
}

fn is_same_for_every_caller(path: &Path) -> bool {
    path.is_absolute() && !path.iter().any(|part| part == "proc" || part == "dev")
}

/// `None` for a path that is empty, too long or unreadable.
fn read_path(thread: Pid, mut address: u64) -> Option<PathBuf> {
    const STEP: u64 = 256;
    let mut path = Vec::new();
    while path.len() < libc::PATH_MAX as usize {
        // Aligned steps never cross into a page that the path does not reach.
        let mut buffer = [0; STEP as usize];
        let piece = &mut buffer[(address % STEP) as usize..];
        procfs::read_memory(thread, address, piece)?;
        let end = piece.iter().position(|&byte| byte == 0);
        path.extend_from_slice(&piece[..end.unwrap_or(piece.len())]);
        if end.is_some() {
            return (!path.is_empty()).then(|| OsString::from_vec(path).into());
        }
        address += piece.len() as u64;
    }
    None
}
