//! A lock on an output folder. It lets one judge write at a time, so that two runs are never mixed.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Context;

use crate::results::{Blame, Failure};
use crate::system::{disk, interrupt, scratch};
use crate::text;

/// The lock is held until this is dropped, or the judge ends in any way.
pub struct FolderLock {
    _handle: Option<File>,
}

impl FolderLock {
    /// Makes the folder and locks it. If another judge has the lock, this calls `on_wait` and waits.
    pub fn take(folder: &Path, on_wait: impl FnOnce()) -> Result<Self, Failure> {
        make_folder(folder).bad_input()?;
        let handle = disk::open_for_locking(folder).ok();
        let mut on_wait = Some(on_wait);
        // An error other than `WouldBlock` means that the file system has no locks. The judge then
        // goes on without one.
        while let Some(Err(TryLockError::WouldBlock)) = handle.as_ref().map(File::try_lock) {
            if let Some(on_wait) = on_wait.take() {
                on_wait();
            }
            interrupt::check()?;
            thread::sleep(Duration::from_millis(20));
        }
        scratch::sweep(folder);
        Ok(Self { _handle: handle })
    }

    /// What to tell the user while waiting for the lock.
    pub fn waiting_note(folder: &Path) -> String {
        format!("waiting for another judge to finish with {}", text::path(folder))
    }
}

pub(super) fn make_folder(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| {
        format!("cannot make the output folder {} (--out chooses another)", text::path(folder))
    })
}
