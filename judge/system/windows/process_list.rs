//! Reading the system's list of all processes. Nothing else on Windows tells whether a thread is
//! waiting for a core.

use std::time::Duration;

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION, SYSTEM_THREAD_INFORMATION,
};

use super::calls::duration;

/// The resource usage of several processes together.
#[derive(Default)]
pub struct GroupUsage {
    /// The CPU time of their live threads.
    pub cpu: Duration,
    pub resident_kib: u64,
    /// Whether any thread is running, or waiting for a core or for the disk.
    pub is_busy: bool,
    /// Whether the system reports the states of threads. Wine does not.
    pub has_states: bool,
}

impl GroupUsage {
    /// Adds up the processes with these ids. The list can take a megabyte, so the caller keeps `buffer`
    /// from one call to the next.
    pub fn of(ids: &[usize], buffer: &mut Vec<u64>) -> Self {
        let mut usage = Self::default();
        let mut next =
            read_list(buffer).then_some(buffer.as_ptr().cast::<SYSTEM_PROCESS_INFORMATION>());
        while let Some(entry) = next {
            // SAFETY: each entry is followed by its threads, and holds the offset of the next one.
            unsafe {
                let process = entry.read_unaligned();
                let offset = process.NextEntryOffset as usize;
                next = (offset != 0).then(|| entry.byte_add(offset));
                if ids.contains(&process.UniqueProcessId.addr()) {
                    usage.resident_kib += process.WorkingSetSize as u64 / 1024;
                    let threads = entry.add(1).cast::<SYSTEM_THREAD_INFORMATION>();
                    for index in 0..process.NumberOfThreads as usize {
                        usage.add_thread(&threads.add(index).read_unaligned());
                    }
                }
            }
        }
        usage
    }

    fn add_thread(&mut self, thread: &SYSTEM_THREAD_INFORMATION) {
        // These are the kernel's thread states and wait reasons.
        const RUNNING_OR_ABOUT_TO: [u32; 5] = [1, 2, 3, 6, 7];
        const WAITING: u32 = 5;
        const FOR_A_PAGE: [u32; 2] = [2, 9];
        let [kernel_time, user_time, _] = thread.Reserved1;
        self.cpu += duration(kernel_time + user_time);
        self.has_states |= thread.ThreadState != 0;
        self.is_busy |= RUNNING_OR_ABOUT_TO.contains(&thread.ThreadState)
            || (thread.ThreadState == WAITING && FOR_A_PAGE.contains(&thread.WaitReason));
    }
}

/// Fills `buffer` with the list, and returns whether that succeeded.
fn read_list(buffer: &mut Vec<u64>) -> bool {
    loop {
        let start = buffer.as_mut_ptr().cast();
        let size = size_of_val(&buffer[..]);
        let mut needed = 0;
        // SAFETY: the call writes within the size given.
        match unsafe {
            NtQuerySystemInformation(SystemProcessInformation, start, size as u32, &mut needed)
        } {
            // The buffer gets twice the bytes needed, for processes that start in the meantime.
            STATUS_INFO_LENGTH_MISMATCH => {
                let bytes = 2 * size.max(needed as usize).max(4096);
                buffer.resize(bytes / size_of::<u64>(), 0);
            }
            status => return status >= 0,
        }
    }
}
