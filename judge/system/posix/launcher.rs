//! Starting a program in a process group of its own, within resource limits.

use std::io::{self, ErrorKind};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Mutex;

use rustix::io::Errno;
use rustix::process::{Pid, setrlimit};

use super::process::Running;
use super::watchdog::Watchdog;
use crate::system::unix::child::Child;
use crate::system::unix::gauge::Gauge;
use crate::system::unix::limits;
use crate::system::unix::pipes::Pipes;
use crate::system::{Launch, Pace, Process, StartError, Support};

/// macOS takes two steps to open a pipe and to mark it close-on-exec. A fork between them would leak the
/// pipe into another worker's solution, so this lock is held around both.
static FORK_LOCK: Mutex<()> = Mutex::new(());

/// A program that is ready to be started. All workers share one.
pub struct Confinement(Launch);

impl Confinement {
    pub fn new(launch: Launch, _: Support) -> io::Result<Self> {
        // If the judge's parent left this signal ignored, the exit status of each child would be lost.
        // SAFETY: the call takes no pointer.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        #[cfg(target_os = "macos")]
        super::usage::check_clock()?;
        limits::raise_own_descriptor_limit();
        Ok(Self(launch))
    }

    pub fn launcher(&self) -> io::Result<Launcher<'_>> {
        let _lock = FORK_LOCK.lock();
        Ok(Launcher { launch: &self.0, watchdog: Watchdog::start()? })
    }
}

/// Starts one worker's processes, one at a time.
pub struct Launcher<'a> {
    launch: &'a Launch,
    watchdog: Watchdog,
}

impl Launcher<'_> {
    pub fn start(&mut self, _: Pace) -> Result<impl Process, StartError> {
        let Launch { program, folder, run_as, .. } = self.launch;
        let mut command = Command::new(&program.path);
        command.arg0(&program.arguments[0]).args(&program.arguments[1..]).current_dir(folder);
        command.env_clear().envs(program.environment.iter().cloned()).process_group(0);
        let limits = limits::of(*run_as);
        // macOS refuses some limits outright, and the judge enforces its own in any case.
        let set_limits = move || {
            limits.iter().for_each(|&(resource, limit)| _ = setrlimit(resource, limit));
            Ok(())
        };
        // SAFETY: the closure only makes system calls.
        unsafe { command.pre_exec(set_limits) };

        let _lock = FORK_LOCK.lock();
        let (pipes, [stdin, stdout, stderr]) =
            Pipes::open(*run_as).map_err(|error| StartError::Setup("opening a pipe", error))?;
        let started =
            command.stdin(stdin).stdout(stdout).stderr(stderr).spawn().map_err(start_error)?;
        let child = Child::new(Pid::from_child(&started));
        let watch = self.watchdog.watch(child.pid());
        Ok(Running { watch, child, pipes, gauge: Gauge::start(*run_as, false) })
    }
}

/// Decides whether the machine lacked resources, or the file cannot be run.
fn start_error(error: io::Error) -> StartError {
    if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::WouldBlock)
        || matches!(Errno::from_io_error(&error), Some(Errno::NFILE | Errno::MFILE))
    {
        StartError::Setup("starting a process", error)
    } else {
        StartError::NotAProgram(error)
    }
}
