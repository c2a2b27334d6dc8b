//! Copying a running solution, with ptrace.
//!
//! Theory of operation. The solution starts in its usual sandbox, under one more filter, which stops
//! it at every system call that could reach beyond its own memory. We make its writes for it, and
//! leave it stopped there. To copy it, we have it make a `clone` with the launcher's pass, and then
//! put back the registers in both, so that neither sees the pass or the call.
//!
//! Only one copy runs at a time. They share the stdin pipe, which is emptied after each turn, and
//! nothing else: whatever a copy does that could tell it from a fresh process is [`ForkUnsupported`], and ends it.

mod calls;
mod descriptors;
mod tracee;
mod watchman;

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::mem;
use std::os::fd::AsFd;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use super::Confinement;
use super::launcher::LauncherThread;
use super::procfs::{self, ProcStatus};
use super::sandbox::bpf::{Action, Filter};
use super::sandbox::{Guard, renounce_privileges, syscalls};
use crate::results::{ResourceUsage, SandboxLevel};
use crate::system::{Copyable, Event, ForkUnsupported};
use calls::{Clocks, Handling};
use descriptors::{Descriptors, Stream};
use tracee::{Pause, Registers, Tracee};
use watchman::Watchman;

/// What all the copies of one process have in common.
struct Family {
    stdin: (PipeReader, PipeWriter),
    /// Never read, since we make the writes.
    _outputs: [PipeReader; 2],
    inodes: [(u64, Stream); 3],
    clocks: Clocks,
    budget: ResourceUsage,
    pass: u64,
    watchman: Watchman,
    /// The parent of every copy, and what it must not free.
    _launcher: (LauncherThread, Arc<[Filter; 2]>),
}

struct Traced {
    tracee: Tracee,
    /// What it goes on with: as if its last write had just returned.
    registers: Option<Registers>,
    unread: Vec<u8>,
    written: Vec<u8>,
    /// `None` if they may have changed.
    descriptors: Option<Descriptors>,
    has_relatives: bool,
    spent: ResourceUsage,
    /// Pages of files that a fresh process would still have resident, and a copy starts without.
    shed_kib: u64,
    file_kib: u64,
    family: Rc<Family>,
}

impl Confinement {
    /// The launcher's filters hold its child's exec for the guard, which is when we take hold of it.
    pub fn start_copyable(
        &self,
        budget: ResourceUsage,
    ) -> Result<Box<dyn Copyable>, ForkUnsupported> {
        if self.support.level() != SandboxLevel::Full {
            return Err("it needs the full sandbox".into());
        }
        let pass = self.exec.pass;
        let sandbox = syscalls::for_solution(self.support, &self.policy, pass, Action::Notify);
        let filters = Arc::new([calls::filter(pass), sandbox]);
        let theirs = filters.clone();
        let (launcher, listener) = LauncherThread::start(self.exec.clone(), move || {
            renounce_privileges()?;
            theirs[0].install().and_then(|_| theirs[1].install())
        })?;
        let guard =
            Guard::new(listener.ok_or("it needs the full sandbox")?, self.policy.clone(), true);
        start((launcher, filters), guard, pass, budget)
    }
}

fn start(
    (mut launcher, filters): (LauncherThread, Arc<[Filter; 2]>),
    guard: Guard,
    pass: u64,
    budget: ResourceUsage,
) -> Result<Box<dyn Copyable>, ForkUnsupported> {
    let (stdin, (stdout, their_stdout), (stderr, their_stderr)) =
        (io::pipe()?, io::pipe()?, io::pipe()?);
    let inode = |pipe: &PipeReader| {
        rustix::fs::fstat(pipe).map(|found| found.st_ino).map_err(io::Error::from)
    };
    let inodes = [
        (inode(&stdin.0)?, Stream::Stdin),
        (inode(&stdout)?, Stream::Stdout),
        (inode(&stderr)?, Stream::Stderr),
    ];
    let mut seized = Ok(());
    let child = launcher
        .spawn_while([stdin.0.as_fd(), their_stdout.as_fd(), their_stderr.as_fd()], || {
            watchman::has_call(&guard).then(|| seized = guard.admit(tracee::seize)).is_some()
        });
    seized?;
    let tracee = Tracee::at_exec(
        child.map_err(|error| ForkUnsupported(format!("it cannot be started ({error})")))?,
    )?;
    let family = Rc::new(Family {
        stdin,
        _outputs: [stdout, stderr],
        inodes,
        clocks: Clocks::now(),
        budget,
        pass,
        watchman: Watchman::start(guard)?,
        _launcher: (launcher, filters),
    });
    let (registers, unread, written, descriptors, has_relatives, spent, shed_kib, file_kib) =
        Default::default();
    Ok(Box::new(Traced {
        tracee,
        registers,
        unread,
        written,
        descriptors,
        has_relatives,
        spent,
        shed_kib,
        file_kib,
        family,
    }))
}

impl Copyable for Traced {
    fn run(&mut self) -> Result<Event<'_>, ForkUnsupported> {
        let (family, pid) = (self.family.clone(), self.tracee.pid());
        let (mut reader, mut writer) = (&family.stdin.0, &family.stdin.1);
        writer.write_all(&self.unread)?;
        let (before, began) = (self.spent, Instant::now());
        let cpu = || procfs::cpu_time(pid).unwrap_or_default();
        let own_cpu = cpu();
        let spent_now = || ResourceUsage {
            cpu: before.cpu + cpu().saturating_sub(own_cpu),
            wall: before.wall + began.elapsed(),
            ..before
        };

        family.watchman.watch(
            pid,
            own_cpu + family.budget.cpu.saturating_sub(before.cpu),
            family.budget.memory_kib,
        );
        let stream = self.run_to_a_write(spent_now);
        let has_opened = family.watchman.stand_down();
        self.unread
            .resize(rustix::io::ioctl_fionread(reader).map_err(io::Error::from)? as usize, 0);
        reader.read_exact(&mut self.unread)?;
        if has_opened? {
            self.descriptors = None;
        }

        self.spent = spent_now();
        if stream? == Stream::Stderr {
            return self.check_budget().map(|()| Event::Stderr(&self.written));
        }
        let status = ProcStatus::of(pid);
        let field = |key| status.as_ref().and_then(|status| status.number(key));
        let (peak, file) =
            field("VmHWM").zip(field("RssFile")).ok_or("its memory cannot be measured here")?;
        (self.spent.memory_kib, self.file_kib) = (peak.max(before.memory_kib), file);
        self.check_budget().map(|()| Event::Stdout(&self.written))
    }

    fn tell(&mut self, bytes: &[u8]) {
        self.unread.extend_from_slice(bytes);
    }

    fn copy(&mut self) -> Result<Box<dyn Copyable>, ForkUnsupported> {
        let registers = self.registers.ok_or("it has not begun")?;
        self.descriptors()?.check_nothing_is_shared()?;
        self.has_relatives = true;
        Ok(Box::new(Self {
            tracee: self.tracee.fork(registers, self.family.pass)?,
            unread: self.unread.clone(),
            written: Vec::new(),
            descriptors: self.descriptors.clone(),
            shed_kib: self.shed_kib + self.file_kib,
            family: self.family.clone(),
            ..*self
        }))
    }

    fn spent(&self) -> ResourceUsage {
        self.spent
    }
}

impl Traced {
    fn run_to_a_write(
        &mut self,
        spent_now: impl Fn() -> ResourceUsage,
    ) -> Result<Stream, ForkUnsupported> {
        let mut clock_readings = 0;
        loop {
            if self.tracee.resume(mem::take(&mut self.registers))? != Pause::SystemCall {
                return Err("it gets a signal".into());
            }
            let call = self.tracee.registers()?;
            match calls::handling(&call, self.has_relatives)? {
                Handling::Proceed => {}
                Handling::ChangesDescriptors => self.descriptors = None,
                Handling::ReadsClock => {
                    clock_readings += 1;
                    if clock_readings > calls::MOST_CLOCK_READINGS {
                        return Err("it plays against the clock".into());
                    }
                    self.registers =
                        Some(self.family.clocks.show(&self.tracee, &call, spent_now())?);
                }
                Handling::Writes => {
                    let stream = self.descriptors()?.output(call.arguments()[0])?;
                    calls::read_written(&self.tracee, &call, &mut self.written)?;
                    self.registers = Some(call.returning(self.written.len() as u64));
                    if stream != Stream::Nowhere {
                        return Ok(stream);
                    }
                }
            }
        }
    }

    fn descriptors(&mut self) -> Result<&Descriptors, ForkUnsupported> {
        let listed = match self.descriptors.take() {
            Some(known) => known,
            None => Descriptors::of(self.tracee.pid(), &self.family.inodes)?,
        };
        Ok(self.descriptors.insert(listed))
    }

    fn check_budget(&self) -> Result<(), ForkUnsupported> {
        let (ResourceUsage { cpu, wall, memory_kib }, budget) = (self.spent, self.family.budget);
        let is_over = cpu > budget.cpu
            || wall > budget.wall
            || memory_kib + self.shed_kib > budget.memory_kib;
        if is_over { Err(watchman::NEAR_A_LIMIT.into()) } else { Ok(()) }
    }
}
