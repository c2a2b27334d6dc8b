//! The hash of the judge's own source, which `build.rs` works out and `fingerprint::JUDGE` holds.
//!
//! Two checkouts of one commit get the same hash on any system. The library includes this module
//! only to test it.

use std::path::Path;
use std::{fs, io};

/// A 64-bit FNV-1a hash. It is written out here because the standard library's hasher may change
/// between releases of Rust, and a hashing crate would be compiled a second time for `build.rs`.
pub struct SourceHash(u64);

impl SourceHash {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    /// Adds the name and the content of a file, or of a folder and all that it holds.
    pub fn add_tree(&mut self, path: &Path) -> io::Result<()> {
        self.add(path.file_name().unwrap_or_default().as_encoded_bytes());
        if !path.is_dir() {
            let mut content = fs::read(path)?;
            // Git on Windows may put a carriage return before every line feed.
            content.retain(|&byte| byte != b'\r');
            self.add(&content);
            return Ok(());
        }
        let mut names = Vec::new();
        for entry in fs::read_dir(path)? {
            names.push(entry?.file_name().to_string_lossy().into_owned());
        }
        names.retain(|name| !is_left_by_a_tool(name));
        names.sort();
        names.iter().try_for_each(|name| self.add_tree(&path.join(name)))
    }

    /// The hash in hexadecimal.
    pub fn finish(self) -> String {
        format!("{:016x}", self.0)
    }

    fn add(&mut self, bytes: &[u8]) {
        let length = (bytes.len() as u64).to_le_bytes();
        for &byte in length.iter().chain(bytes) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}

/// Whether an editor, a file manager or Python made the file, so that it is on one machine only.
fn is_left_by_a_tool(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || ["__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash_of(files: &[(&str, &str)]) -> String {
        let checkout = tempfile::tempdir().unwrap();
        let root = checkout.path().join("judge");
        for (name, content) in files {
            let file = root.join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, content).unwrap();
        }
        let mut hash = SourceHash::new();
        hash.add_tree(&root).unwrap();
        hash.finish()
    }

    #[test]
    fn only_the_source_changes_the_hash() {
        let original = hash_of(&[("a.rs", "one\ntwo\n"), ("b/c.rs", "three\n")]);
        let elsewhere = [("b/c.rs", "three\r\n"), ("a.rs", "one\r\ntwo\r\n"), (".DS_Store", "?")];
        assert_eq!(hash_of(&elsewhere), original);
        assert_ne!(hash_of(&[("a.rs", "one\ntwo\n"), ("b/c.rs", "four\n")]), original);
        assert_ne!(hash_of(&[("a.rs", "one\ntwo\n"), ("b/d.rs", "three\n")]), original);
    }
}
