//! Job objects, with which Windows limits, measures and kills a process together with all that it starts.

use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::*;

use super::calls::{checked, duration, owned};
use crate::system::RunAs;

/// A job object. Its processes are killed when the value is dropped, or when the judge dies.
pub struct Job(OwnedHandle);

impl Job {
    pub fn unlimited() -> io::Result<Self> {
        Self::new(JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default())
    }

    /// A job with limits that back up the judge's own. With `is_single_process`, its program can start
    /// no other.
    pub fn limited(run_as: RunAs, is_single_process: bool) -> io::Result<Self> {
        /// A job counts memory that is reserved and never touched. That is allowed, so it gets a margin.
        const UNTOUCHED_KIB: u64 = 4 << 20;
        const TIME_UNITS_PER_SECOND: i64 = 10_000_000;
        let memory_kib = match run_as {
            RunAs::Solution(limits) => limits.memory.kib(),
            RunAs::Compiler { memory_kib, .. } => memory_kib,
        };
        let mut basic_limits = JOBOBJECT_BASIC_LIMIT_INFORMATION {
            // Without the first flag, a crashed program would wait for someone to close a dialog.
            LimitFlags: JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
                | JOB_OBJECT_LIMIT_JOB_TIME
                | JOB_OBJECT_LIMIT_JOB_MEMORY,
            PerJobUserTimeLimit: run_as.system_cpu_seconds() as i64 * TIME_UNITS_PER_SECOND,
            ..Default::default()
        };
        if is_single_process {
            basic_limits.LimitFlags |= JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
            basic_limits.ActiveProcessLimit = 1;
        }
        Self::new(JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            BasicLimitInformation: basic_limits,
            JobMemoryLimit: ((memory_kib + UNTOUCHED_KIB) * 1024).try_into().unwrap_or(usize::MAX),
            ..Default::default()
        })
    }

    fn new(mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION) -> io::Result<Self> {
        limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: a job needs no name or attributes, and the class and size are those of `limits`.
        unsafe {
            let job = owned(CreateJobObjectW(ptr::null(), ptr::null()))?;
            let limits = (&raw const limits).cast();
            checked(SetInformationJobObject(job.as_raw_handle(), class, limits, size))?;
            Ok(Self(job))
        }
    }

    pub fn add_process(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: a closed handle only makes the call fail.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }

    /// The CPU time of all the job's processes, including those that have ended.
    pub fn cpu_time(&self) -> Duration {
        let account: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation, Default::default());
        duration(account.TotalUserTime + account.TotalKernelTime)
    }

    /// The ids of the job's live processes.
    pub fn members(&self) -> Vec<usize> {
        /// A `JOBOBJECT_BASIC_PROCESS_ID_LIST` with room for 256 ids. The second number is their count.
        #[repr(C)]
        struct List([u32; 2], [usize; 256]);
        let List([_, count], ids) = self.query(JobObjectBasicProcessIdList, List([0; 2], [0; _]));
        ids.into_iter().take(count as usize).collect()
    }

    /// `answer` must be the plain structure that goes with `class`. On failure it is returned unchanged.
    fn query<T>(&self, class: JOBOBJECTINFOCLASS, mut answer: T) -> T {
        let job = self.0.as_raw_handle();
        let buffer = (&raw mut answer).cast();
        // SAFETY: the call writes only numbers, within the size given.
        unsafe {
            QueryInformationJobObject(job, class, buffer, size_of::<T>() as u32, ptr::null_mut())
        };
        answer
    }

    pub fn kill(&self) {
        // SAFETY: the call takes no pointer.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}
