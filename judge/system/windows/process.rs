//! A running program, with the job that holds it.

use std::os::windows::io::AsRawHandle;
use std::process::Child;
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};

use super::calls::wait_for_any;
use super::census::Census;
use super::job::Job;
use super::pipes::Streams;
use crate::results::ResourceUsage;
use crate::system::{Activity, Event, Exit, Process, ProcessOutcome};

pub struct JobLeader<'a> {
    child: Child,
    job: Job,
    streams: Streams,
    census_room: &'a mut Vec<u64>,
    started: Instant,
    spent: ResourceUsage,
    /// When it was last measured.
    was_busy: bool,
    /// Since then.
    was_answered: bool,
    census_cpu: Duration,
}

impl<'a> JobLeader<'a> {
    pub fn new(child: Child, job: Job, streams: Streams, census_room: &'a mut Vec<u64>) -> Self {
        let (started, spent) = (Instant::now(), ResourceUsage::default());
        Self {
            child,
            job,
            streams,
            census_room,
            started,
            spent,
            was_busy: true,
            was_answered: false,
            census_cpu: Duration::ZERO,
        }
    }

    /// Takes the figures that are cheap, and that outlast the process.
    fn sample(&mut self) {
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&memory) as u32;
        // SAFETY: it writes within the size given.
        unsafe { K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut memory, size) };
        self.note(self.job.cpu_time(), memory.PeakWorkingSetSize as u64 / 1024);
    }

    fn note(&mut self, cpu: Duration, memory_kib: u64) {
        self.spent.wall = self.clock();
        self.spent.cpu = self.spent.cpu.max(cpu);
        self.spent.memory_kib = self.spent.memory_kib.max(memory_kib);
    }

    /// Returns when they have let go of their files, which cannot be moved or removed until then.
    fn kill_all(&mut self) -> io::Result<i32> {
        self.job.kill();
        let status = self.child.wait()?;
        let patience = Instant::now() + Duration::from_secs(2);
        while !self.job.members().is_empty() && Instant::now() < patience {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(status.code().unwrap_or_default())
    }
}

impl Process for JobLeader<'_> {
    fn hear(&mut self, patience: Duration) -> io::Result<Option<Event<'_>>> {
        self.streams.hear(self.child.as_raw_handle(), patience)
    }

    fn tell(&mut self, bytes: &[u8]) {
        self.was_answered = true;
        self.streams.tell(bytes);
    }

    fn clock(&self) -> Duration {
        self.started.elapsed()
    }

    /// The census is dear, and is taken only if it has company or seems to have done nothing.
    fn measure(&mut self) -> ResourceUsage {
        let (cpu_before, members) = (self.spent.cpu, self.job.members());
        self.sample();
        self.was_busy = self.spent.cpu > cpu_before;
        if !self.was_busy || members.len() > 1 {
            let census = Census::of(&members, self.census_room);
            self.note(census.cpu, census.resident_kib);
            let has_run = mem::replace(&mut self.census_cpu, census.cpu) != census.cpu;
            self.was_busy |= census.busy || (!census.has_states && (has_run || self.was_answered));
        }
        self.was_answered = false;
        self.spent
    }

    /// Why it sleeps cannot be seen, so it is never known to be starved.
    fn activity(&self) -> Activity {
        let is_busy = self.was_busy || self.streams.has_unheard_output();
        if is_busy { Activity::Busy } else { Activity::Asleep }
    }

    fn has_ended(&self) -> bool {
        wait_for_any(&[self.child.as_raw_handle()], Duration::ZERO).unwrap_or(false)
    }

    fn stop(mut self) -> io::Result<ProcessOutcome> {
        self.sample();
        let code = self.kill_all()?;
        // An exception that nothing caught leaves its status as the exit code.
        let is_exception = [0x8000, 0xC000].contains(&(code as u32 >> 16));
        let exit = if is_exception { Exit::Signal(code) } else { Exit::Code(code) };
        let [stdout, stderr] = self.streams.leftovers();
        Ok(ProcessOutcome { id: self.child.id(), exit, spent: self.spent, stdout, stderr })
    }
}

impl Drop for JobLeader<'_> {
    fn drop(&mut self) {
        _ = self.kill_all();
    }
}
