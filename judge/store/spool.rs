//! Holds every game's stderr in one temporary file, since together they may not fit in memory.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub struct Spool {
    folder: PathBuf,
    state: Mutex<Spooled>,
}

#[derive(Default)]
struct Spooled {
    file: Option<File>,
    /// The offset and the length in bytes of each test's stderr, by the test's index.
    extents: HashMap<usize, (u64, usize)>,
}

impl Spool {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), state: Mutex::default() }
    }

    /// Stores a test's stderr, in place of that of an earlier try.
    pub fn put(&self, test: usize, bytes: &[u8]) -> io::Result<()> {
        let Spooled { file, extents } =
            &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if bytes.is_empty() {
            extents.remove(&test);
            return Ok(());
        }
        let file = match file {
            Some(file) => file,
            None => file.insert(tempfile::tempfile_in(&self.folder)?),
        };
        extents.insert(test, (file.seek(SeekFrom::End(0))?, bytes.len()));
        file.write_all(bytes)
    }

    pub fn get(&self, test: usize) -> io::Result<Option<Vec<u8>>> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((mut file, &(offset, length))) = state.file.as_ref().zip(state.extents.get(&test))
        else {
            return Ok(None);
        };
        let mut bytes = vec![0; length];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes).map(|()| Some(bytes))
    }
}
