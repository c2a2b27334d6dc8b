//! One judge at a time writes in an output folder, so that two runs are never mixed.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Context;

use crate::results::{Blame, Failure};
use crate::system::{disk, interrupt, scratch};
use crate::text;

/// Held until it is dropped, or the judge ends in any way.
pub struct FolderLock {
    _handle: Option<File>,
}

impl FolderLock {
    /// Makes the folder, and waits for its turn. If that is not at once, it calls `on_wait` first.
    pub fn take(folder: &Path, on_wait: impl FnOnce()) -> Result<Self, Failure> {
        make_folder(folder).bad_input()?;
        let (handle, mut on_wait) = (disk::open_for_locking(folder).ok(), Some(on_wait));
        // Any other error is a file system that cannot lock, which is no reason not to judge.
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
}

pub(super) fn make_folder(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| {
        format!("cannot make the output folder {} (--out chooses another)", text::path(folder))
    })
}
