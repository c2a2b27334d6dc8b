//! Renaming files and folders. Every rename that the judge makes goes through here.
//!
//! On Windows a virus scanner or the search indexer opens a new file for a moment, and a rename fails
//! while it does. So a rename that fails in that way is tried again for about two seconds.

use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

use tempfile::NamedTempFile;

use super::os::disk;

/// The pause before the second try. Each later pause is twice as long.
const FIRST_PAUSE: Duration = Duration::from_millis(2);
const MAX_RETRIES: u32 = 10;

/// Like [`fs::rename`], but waits for a file that another program is holding.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    retry(|| fs::rename(&from, &to), disk::may_be_held_open, thread::sleep)
}

/// Like [`NamedTempFile::persist`], but waits for a file that another program is holding. After a
/// failure the temporary file is removed.
pub fn persist(file: NamedTempFile, to: impl AsRef<Path>) -> io::Result<()> {
    // `persist` consumes the file, and hands it back in its error.
    let mut unsaved = Some(file);
    let attempt = || {
        let file = unsaved.take().expect("a failed attempt hands the file back");
        file.persist(&to).map(drop).map_err(|failure| {
            unsaved = Some(failure.file);
            failure.error
        })
    };
    retry(attempt, disk::may_be_held_open, thread::sleep)
}

fn retry(
    mut attempt: impl FnMut() -> io::Result<()>,
    is_temporary: impl Fn(&io::Error) -> bool,
    mut pause: impl FnMut(Duration),
) -> io::Result<()> {
    for retries in 0..MAX_RETRIES {
        match attempt() {
            Err(error) if is_temporary(&error) => pause(FIRST_PAUSE * 2_u32.pow(retries)),
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{self, NotFound, PermissionDenied};

    use super::*;

    /// Retries a rename that fails `failures` times. Returns its error, and the milliseconds waited.
    fn failing(kind: ErrorKind, failures: usize) -> (Option<ErrorKind>, u128) {
        let mut errors = vec![kind; failures].into_iter();
        let mut waited = Duration::ZERO;
        let outcome = retry(
            || errors.next().map_or(Ok(()), |kind| Err(kind.into())),
            |error| error.kind() == PermissionDenied,
            |pause| waited += pause,
        );
        (outcome.err().map(|error| error.kind()), waited.as_millis())
    }

    #[test]
    fn only_a_held_file_is_waited_for_and_not_for_long() {
        assert_eq!(failing(PermissionDenied, 0), (None, 0));
        assert_eq!(failing(PermissionDenied, 3), (None, 14));
        assert_eq!(failing(PermissionDenied, 10), (None, 2046));
        assert_eq!(failing(PermissionDenied, 11), (Some(PermissionDenied), 2046));
        assert_eq!(failing(NotFound, 1), (Some(NotFound), 0));
    }

    #[test]
    fn a_file_that_cannot_be_saved_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let file = NamedTempFile::new_in(&folder).unwrap();
        let error = persist(file, folder.path().join("missing/file")).unwrap_err();
        assert_eq!(error.kind(), NotFound);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
