//! Reading small files. This is the one place where a file's bytes become text.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::bail;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::system::disk;
use crate::text;

/// An error in a file, with its line if that is known.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", text::path(file), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct FileError {
    pub file: PathBuf,
    pub line: Option<usize>,
    pub cause: String,
}

impl FileError {
    pub fn new(file: &Path, line: Option<usize>, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), line, cause: cause.to_string() }
    }
}

/// Fails if the tests' files have any errors, and lists them all, so that the user can fix them in one go.
pub fn fail_if_any(mut errors: Vec<FileError>) -> anyhow::Result<()> {
    match errors.len() {
        0 => Ok(()),
        1 => Err(errors.remove(0).into()),
        count => {
            let list: Vec<String> = errors.iter().map(FileError::to_string).collect();
            bail!("{count} errors in the tests:\n{}", list.join("\n"))
        }
    }
}

/// Returns the text, and the encoding that it was detected to be in.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A short text fits many code pages. The hint favours Cyrillic ones, which the olympiad used.
    let (text, encoding, _) = detector.guess(Some(b"by"), Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// Like [`decode`], but in the encoding that the user has named, if any. A byte order mark
/// overrides that name.
pub fn decode_as<'a>(
    bytes: &'a [u8],
    encoding: Option<&'static Encoding>,
) -> (Cow<'a, str>, &'static Encoding) {
    let Some(encoding) = encoding else { return decode(bytes) };
    let (text, encoding, _) = encoding.decode(bytes);
    (text, encoding)
}

/// The text with `\n` for every kind of line end, and without DOS's end-of-file byte and padding.
pub fn text_of(bytes: &[u8]) -> String {
    let text = decode(bytes).0.replace(['\0', '\x1a'], "").replace("\r\n", "\n");
    text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

pub fn read_text(file: &Path, max_bytes: u64) -> Result<String, FileError> {
    Ok(text_of(&read_small(file, max_bytes)?))
}

/// Reads a regular file of at most `max_bytes`. A pipe or a device is refused unopened, as it
/// might never end.
pub fn read_small(file: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        if disk::is_stream(file) || !fs::metadata(file)?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let mut bytes = Vec::with_capacity(64);
        File::open(file)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > max_bytes {
            return Err(io::Error::other(format!(
                "larger than the limit of {} KiB",
                max_bytes / 1024
            )));
        }
        Ok(bytes)
    };
    read().map_err(|error| FileError::new(file, None, error))
}

/// The entry of `folder` that has this name in any letter case. Two such entries are an error.
pub fn find_any_case(folder: &Path, name: &str) -> Result<Option<PathBuf>, FileError> {
    let entries = fs::read_dir(folder).map_err(|error| FileError::new(folder, None, error))?;
    let names = entries.flatten().map(|entry| entry.file_name());
    let mut found: Vec<PathBuf> = names
        .filter(|entry| entry.eq_ignore_ascii_case(name))
        .map(|entry| folder.join(entry))
        .collect();
    found.sort_unstable();
    match &found[..] {
        [first, second, ..] => {
            let cause =
                format!("{} has the same name but for letter case: remove one", text::path(second));
            Err(FileError::new(first, None, cause))
        }
        _ => Ok(found.pop()),
    }
}
