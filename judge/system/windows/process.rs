//! A running program, with the job object that holds it.

use std::os::windows::io::AsRawHandle;
use std::process::Child;
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};

use super::calls::wait_for_any;
use super::job::Job;
use super::pipes::Pipes;
use super::process_list::GroupUsage;
use crate::results::ResourceUsage;
use crate::system::{Activity, Event, Exit, Process, ProcessOutcome};

pub struct Running<'a> {
    child: Child,
    job: Job,
    pipes: Pipes,
    process_list_buffer: &'a mut Vec<u64>,
    started: Instant,
    usage: ResourceUsage,
    /// Whether the program was busy at the last measurement.
    was_busy: bool,
    /// Whether it has been sent input since the last measurement.
    was_answered: bool,
    /// Its CPU time in the process list, when that was last read.
    listed_cpu: Duration,
}

impl<'a> Running<'a> {
    pub fn new(
        child: Child,
        job: Job,
        pipes: Pipes,
        process_list_buffer: &'a mut Vec<u64>,
    ) -> Self {
        Self {
            child,
            job,
            pipes,
            process_list_buffer,
            started: Instant::now(),
            usage: ResourceUsage::default(),
            was_busy: true,
            was_answered: false,
            listed_cpu: Duration::ZERO,
        }
    }

    /// Reads the figures that are cheap to get, and that are still there after the process has ended.
    fn sample(&mut self) {
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&memory) as u32;
        // SAFETY: the call writes within the size given.
        unsafe { K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut memory, size) };
        self.record(self.job.cpu_time(), memory.PeakWorkingSetSize as u64 / 1024);
    }

    fn record(&mut self, cpu: Duration, memory_kib: u64) {
        self.usage.wall = self.elapsed();
        self.usage.cpu = self.usage.cpu.max(cpu);
        self.usage.memory_kib = self.usage.memory_kib.max(memory_kib);
    }

    /// Kills the job's processes, and returns the program's exit code. It waits until they have all ended,
    /// because their files cannot be moved or removed before that.
    fn kill_all(&mut self) -> io::Result<i32> {
        self.job.kill();
        let status = self.child.wait()?;
        let deadline = Instant::now() + Duration::from_secs(2);
        while !self.job.members().is_empty() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(status.code().unwrap_or_default())
    }
}

impl Process for Running<'_> {
    fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event<'_>>> {
        self.pipes.next_event(self.child.as_raw_handle(), timeout)
    }

    fn write_stdin(&mut self, bytes: &[u8]) {
        self.was_answered = true;
        self.pipes.write_stdin(bytes);
    }

    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The process list is slow to read. So it is read only if the program has started other processes, or
    /// has used no CPU time since the last measurement.
    fn measure(&mut self) -> ResourceUsage {
        let cpu_before = self.usage.cpu;
        let members = self.job.members();
        self.sample();
        self.was_busy = self.usage.cpu > cpu_before;
        if !self.was_busy || members.len() > 1 {
            let group = GroupUsage::of(&members, self.process_list_buffer);
            self.record(group.cpu, group.resident_kib);
            let has_run = mem::replace(&mut self.listed_cpu, group.cpu) != group.cpu;
            // Where threads have no states, any sign of life since the last measurement counts.
            let seems_busy = !group.has_states && (has_run || self.was_answered);
            self.was_busy |= group.is_busy || seems_busy;
        }
        self.was_answered = false;
        self.usage
    }

    /// Windows does not show what a thread waits for, so this is never [`Activity::Starved`].
    fn activity(&self) -> Activity {
        let is_busy = self.was_busy || self.pipes.has_unread_output();
        if is_busy { Activity::Busy } else { Activity::Asleep }
    }

    fn has_ended(&self) -> bool {
        wait_for_any(&[self.child.as_raw_handle()], Duration::ZERO).unwrap_or(false)
    }

    fn stop(mut self) -> io::Result<ProcessOutcome> {
        self.sample();
        let code = self.kill_all()?;
        // An exception that nothing caught leaves its status as the exit code. These are the high halves
        // of the statuses of warnings and errors.
        let is_exception = [0x8000, 0xC000].contains(&(code as u32 >> 16));
        let exit = if is_exception { Exit::Signal(code) } else { Exit::Code(code) };
        let [stdout, stderr] = self.pipes.drain_output();
        // A process that is terminated from outside just has an exit code, like one that exits.
        Ok(ProcessOutcome {
            id: self.child.id(),
            exit,
            killer: None,
            usage: self.usage,
            stdout,
            stderr,
        })
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        _ = self.kill_all();
    }
}
