//! The list of the logs that we wrote, so that a later run can remove those and nothing else.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use anyhow::Context;

use super::names::{LOG, STDERR};
use crate::files::{self, digest};

const FILE_NAME: &str = ".cowjudge-logs";
const MAX_BYTES: u64 = 256 << 20;

/// The fingerprint of each log, by its path below the output folder.
#[derive(Clone, Default)]
pub struct Ledger(BTreeMap<String, String>);

fn fingerprint(content: &[u8]) -> String {
    digest::of([content])[..16].to_owned()
}

impl Ledger {
    /// Reads the list in `root`. The folder may have come from anyone, so a line is ignored unless it
    /// names a log inside it.
    pub fn read(root: &Path) -> Self {
        let bytes = files::read_small(&root.join(FILE_NAME), MAX_BYTES).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let is_log = |path: &Path| {
            path.components().all(|part| matches!(part, Component::Normal(_)))
                && (path.ends_with(LOG) || path.ends_with(STDERR))
        };
        let entries = text
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(_, path)| is_log(path.as_ref()));
        Self(entries.map(|(fingerprint, path)| (path.to_owned(), fingerprint.to_owned())).collect())
    }

    pub fn write(&self, root: &Path) -> anyhow::Result<()> {
        let file = root.join(FILE_NAME);
        if self.0.is_empty() {
            _ = fs::remove_file(file);
            return Ok(());
        }
        let lines: String =
            self.0.iter().flat_map(|(path, fingerprint)| [fingerprint, " ", path, "\n"]).collect();
        if files::has_content(&file, lines.as_bytes()) {
            return Ok(());
        }
        files::put(&file, |out| out.write_all(lines.as_bytes()))
            .with_context(|| files::cannot_write(&file))
    }

    /// Whether the logs are all still there.
    pub fn is_complete(&self, root: &Path) -> bool {
        self.0.keys().all(|path| root.join(path).is_file())
    }

    /// Removes the logs that we wrote in `root`, as far as it can.
    pub fn remove_all(root: &Path) {
        let mut remaining = Self::default();
        Self::read(root).remove_files_not_in(&mut remaining, root);
        _ = remaining.write(root);
    }

    pub fn lists(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn add(&mut self, path: String, content: &[u8]) {
        self.0.insert(path, fingerprint(content));
    }

    pub fn extend(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// Removes our logs that `current` has not replaced, and the folders that this leaves empty.
    /// A log that the user has edited is left alone. One that cannot be removed is added to `current`.
    pub fn remove_files_not_in(self, current: &mut Self, root: &Path) {
        for (path, written_fingerprint) in self.0 {
            let file = root.join(&path);
            let folders = || file.ancestors().skip(1).take(path.matches('/').count());
            let is_as_written = || {
                files::read_small(&file, MAX_BYTES)
                    .is_ok_and(|content| fingerprint(&content) == written_fingerprint)
            };
            let is_behind_a_link = || folders().any(Path::is_symlink);
            if current.lists(&path) || is_behind_a_link() || !is_as_written() {
                continue;
            }
            match fs::remove_file(&file) {
                Ok(()) => _ = folders().try_for_each(fs::remove_dir),
                Err(_) => _ = current.0.insert(path.clone(), written_fingerprint),
            }
        }
    }
}
