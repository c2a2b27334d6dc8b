//! While the tracer waits for the running copy, this thread answers the sandbox for it, and kills it
//! if it hangs or outgrows its budget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};

use crate::system::linux::procfs::{self, ProcStatus};
use crate::system::linux::sandbox::Guard;
use crate::system::{ForkUnsupported, interrupt};

pub const NEAR_A_LIMIT: &str =
    "it comes near a limit; a higher --time-limit or --memory-limit avoids that";
const TICK: Duration = Duration::from_millis(10);

/// The thread ends soon after this is dropped.
pub struct Watchman(Arc<Mutex<Duty>>);

#[derive(Default)]
struct Duty {
    /// It is not reaped while it is here, so its id is its own.
    running: Option<Watched>,
    has_opened: bool,
    complaint: Option<ForkUnsupported>,
}

struct Watched {
    pid: Pid,
    most_cpu: Duration,
    most_kib: u64,
    /// Its CPU time, if it was asleep at the last look.
    asleep_at: Option<Duration>,
}

impl Watchman {
    pub fn start(guard: Guard) -> io::Result<Self> {
        let watch = Arc::default();
        let shared = Arc::downgrade(&watch);
        thread::Builder::new().name("watchman".into()).spawn(move || keep_watch(guard, &shared))?;
        Ok(Self(watch))
    }

    pub fn watch(&self, pid: Pid, most_cpu: Duration, most_kib: u64) {
        lock(&self.0).running = Some(Watched { pid, most_cpu, most_kib, asleep_at: None });
    }

    /// Tells whether the copy may have opened a file, or why it was killed.
    pub fn stand_down(&self) -> Result<bool, ForkUnsupported> {
        let watch = mem::take(&mut *lock(&self.0));
        watch.complaint.map_or(Ok(watch.has_opened), Err)
    }
}

fn lock(watch: &Mutex<Duty>) -> MutexGuard<'_, Duty> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits a moment for a held call.
pub fn has_call(guard: &Guard) -> bool {
    let mut source = [PollFd::new(guard, PollFlags::IN)];
    poll(&mut source, Timespec::try_from(TICK).ok().as_ref()).is_ok()
        && source[0].revents().contains(PollFlags::IN)
}

fn keep_watch(mut guard: Guard, shared: &Weak<Mutex<Duty>>) {
    let mut last_look = Instant::now();
    while let (has_call, Some(watch)) = (has_call(&guard), shared.upgrade()) {
        let Duty { running, has_opened, complaint } = &mut *lock(&watch);
        let mut found = if has_call { guard.answer_on_a_file().err() } else { None };
        *has_opened |= has_call;
        let Some(running) = running else { continue };
        if found.is_none() && last_look.elapsed() >= TICK {
            last_look = Instant::now();
            found = running.look().map(ForkUnsupported::from);
        }
        if let Some(found) = found {
            complaint.get_or_insert(found);
            _ = kill_process(running.pid, Signal::KILL);
        }
    }
}

impl Watched {
    fn look(&mut self) -> Option<&'static str> {
        let (cpu, status) = (procfs::cpu_time(self.pid)?, ProcStatus::of(self.pid)?);
        let is_asleep = status.field("State")?.starts_with('S');
        let was_asleep_at = mem::replace(&mut self.asleep_at, is_asleep.then_some(cpu));
        if cpu > self.most_cpu || status.number("VmHWM") > Some(self.most_kib) {
            Some(NEAR_A_LIMIT)
        } else if is_asleep && was_asleep_at == Some(cpu) {
            Some("it waits while a guess is due")
        } else {
            interrupt::check().err().map(|_| "the run is interrupted")
        }
    }
}
