//! Preparing to start a program in the sandbox: once for the program, and once more for each worker.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;

use super::launcher::LauncherThread;
use super::lockstep;
use super::process::Running;
use super::sandbox::bpf::Action::Allow;
use super::sandbox::bpf::Filter;
use super::sandbox::ruleset::PathRules;
use super::sandbox::{Guard, Policy, Support, renounce_privileges, syscalls};
use super::spawn::Exec;
use crate::results::SandboxLevel;
use crate::system::unix::gauge::Gauge;
use crate::system::unix::limits;
use crate::system::unix::pipes::Pipes;
use crate::system::{Launch, Pace, Process, RunAs, StartError};

/// A program with its file policy, Landlock rules and seccomp filter. All workers share one.
pub struct Confinement {
    pub(super) exec: Arc<Exec>,
    run_as: RunAs,
    pub(super) support: Support,
    pub(super) policy: Arc<Policy>,
    filter: Option<Arc<Filter>>,
}

impl Confinement {
    pub fn new(launch: Launch, support: Support) -> io::Result<Self> {
        let Launch { program, folder, grants, run_as } = launch;
        let pass = getrandom::u64()?;
        let policy = match run_as {
            RunAs::Solution(_) => Policy::for_solution(grants, &folder, support.notification),
            RunAs::Compiler { .. } => Policy::for_compiler(grants, &folder),
        };
        let filter = support.seccomp.then(|| match run_as {
            RunAs::Solution(_) => syscalls::for_solution(support, &policy, pass, Allow),
            RunAs::Compiler { .. } => syscalls::for_compiler(support, pass),
        });
        // This comes before the Landlock rules, which may keep hundreds of files open.
        limits::raise_own_descriptor_limit();
        let ruleset = support.landlock.map(|_| PathRules::new(&policy)).transpose()?;
        let exec = Arc::new(Exec::new(&program, &folder, limits::of(run_as), ruleset, pass)?);
        Ok(Self { exec, run_as, support, policy: Arc::new(policy), filter: filter.map(Arc::new) })
    }

    /// Starts a worker's launcher thread, and installs the seccomp filter on it.
    pub fn launcher(&self) -> io::Result<Launcher<'_>> {
        let is_confined = self.support.level() != SandboxLevel::Off;
        let filter = self.filter.clone();
        let (thread, listener) = LauncherThread::start(self.exec.clone(), move || {
            if is_confined {
                renounce_privileges()?;
            }
            filter.map_or(Ok(None), |filter| filter.install())
        })?;
        let has_landlock = self.support.landlock.is_some();
        let guard =
            listener.map(|listener| Guard::new(listener, self.policy.clone(), has_landlock));
        Ok(Launcher { confinement: self, guard, thread })
    }
}

/// Starts one worker's processes, one at a time.
pub struct Launcher<'a> {
    confinement: &'a Confinement,
    // The guard is dropped before the thread. Once its listener is closed, the filter cannot block a
    // system call that the thread makes as it ends.
    guard: Option<Guard>,
    thread: LauncherThread,
}

impl Launcher<'_> {
    pub fn start(&mut self, pace: Pace) -> Result<impl Process, StartError> {
        let Confinement { run_as, support, .. } = *self.confinement;
        let pipe_error = |error| StartError::Setup("opening a pipe", error);
        let (pipes, child_ends) = Pipes::open(run_as).map_err(pipe_error)?;
        let child_streams @ [_, child_stdout, _] = child_ends.each_ref().map(AsFd::as_fd);
        let filler_bytes = match pace {
            Pace::Lockstep => Some(lockstep::fill_pipe(child_stdout).map_err(pipe_error)?),
            Pace::Free => None,
        };
        let child = self.thread.spawn(child_streams)?;
        let gauge = Gauge::start(run_as, support.seccomp);
        if let Some((filler_bytes, stdout)) = filler_bytes.zip(pipes.stdout.as_ref()) {
            lockstep::enable(stdout, &child, filler_bytes).map_err(pipe_error)?;
        }
        Ok(Running::new(child, pipes, gauge, pace, self.guard.as_mut()))
    }
}
