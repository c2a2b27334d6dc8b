//! Finds the test files in a folder.

use std::path::{Path, PathBuf};

use anyhow::bail;
use file_id::FileId;
use walkdir::{DirEntry, WalkDir};

use super::names::{self, Role};
use crate::files::{self, FileError, is_hidden};
use crate::results::{MAX_TESTS, natural_order};
use crate::text;

const MAX_DEPTH: usize = 64;
/// The walk has a limit, because links can make a small tree look endless without forming a loop.
const MAX_ENTRIES: usize = 5 * MAX_TESTS;

#[derive(Default)]
pub struct Found {
    /// The name and the file of each test, in natural order.
    pub tests: Vec<(String, PathBuf)>,
    /// The files that are neither tests nor known to be something else.
    pub others: Vec<PathBuf>,
    /// The links that were followed. They may lead out of the folder.
    pub linked: Vec<PathBuf>,
    pub errors: Vec<FileError>,
}

/// Finds the tests below `root`, which may also be one file. The output folder `out` is skipped.
pub fn find(root: &Path, out: Option<&Path>) -> anyhow::Result<Found> {
    let mut found = Found::default();
    if !root.is_dir() {
        let file_name = Path::new(root.file_name().unwrap_or_default());
        let name = match names::role_of(file_name) {
            Role::Test(name) => name,
            _ => text::path(&file_name.with_extension("")),
        };
        // A test's name becomes its log folder, so a file called `...txt` must not give `..`.
        let name = if name.trim_matches('.').is_empty() { "Input".into() } else { name };
        found.tests.push((name, root.to_owned()));
        return Ok(found);
    }

    let out = out.and_then(files::identity);
    let walk = WalkDir::new(root).follow_links(true).min_depth(1).max_depth(MAX_DEPTH).into_iter();
    for (count, entry) in walk.filter_entry(|entry| !is_skipped(entry, out)).enumerate() {
        match entry {
            Ok(entry) => found.add(root, entry),
            Err(error) => found.add_error(root, &error),
        }
        if found.tests.len() > MAX_TESTS {
            bail!(
                "{} has over {MAX_TESTS} tests: split it, or play every secret with --all",
                text::path(root)
            );
        } else if count >= MAX_ENTRIES {
            bail!(
                "{} has over {MAX_ENTRIES} entries: name a folder that holds just the tests",
                text::path(root)
            );
        }
    }

    found
        .tests
        .sort_by(|(a, a_file), (b, b_file)| natural_order(a, b).then_with(|| a_file.cmp(b_file)));
    found.others.sort_unstable();
    for pair in found.tests.windows(2) {
        if let [(name, file), (next_name, next_file)] = pair
            && name == next_name
        {
            let cause = format!(
                "{} is also the test {}: rename or remove one",
                text::path(file),
                text::quote(name)
            );
            found.errors.push(FileError::new(next_file, None, cause));
        }
    }
    Ok(found)
}

impl Found {
    fn add(&mut self, root: &Path, entry: DirEntry) {
        if entry.path_is_symlink() {
            self.linked.push(entry.path().to_owned());
        }
        let is_folder = entry.file_type().is_dir();
        match role_below(root, entry.path()) {
            _ if is_folder && entry.depth() == MAX_DEPTH => {
                self.errors.push(FileError::new(
                    entry.path(),
                    None,
                    format!("folders are nested over {MAX_DEPTH} deep"),
                ));
            }
            _ if is_folder && !entry.file_name().eq_ignore_ascii_case("input.txt") => {}
            Role::Test(name) => self.tests.push((name, entry.into_path())),
            Role::Unknown => self.others.push(entry.into_path()),
            Role::Ignored => {}
        }
    }

    /// Records an error of the walk, unless no test can have been missed because of it.
    fn add_error(&mut self, root: &Path, error: &walkdir::Error) {
        let path = error.path().unwrap_or(root);
        let is_dead_link = path.is_symlink() && !path.exists();
        let is_named_like_a_test = matches!(role_below(root, path), Role::Test(_));
        let is_loop = error.loop_ancestor().is_some();
        let is_hidden = path != root && is_hidden(path);
        if is_loop || is_hidden || (is_dead_link && !is_named_like_a_test) {
            return;
        }
        if let Some(cause) = error.io_error() {
            self.errors.push(FileError::new(path, None, cause));
        }
    }
}

fn role_below(root: &Path, path: &Path) -> Role {
    names::role_of(path.strip_prefix(root).unwrap_or(path))
}

/// Whether the entry is hidden, holds output, or is `data/sample` of an ICPC package.
fn is_skipped(entry: &DirEntry, out: Option<FileId>) -> bool {
    let name = entry.file_name();
    let is_icpc_sample = || {
        let folder = || files::folder_of(entry.path()).canonicalize().unwrap_or_default();
        name.eq_ignore_ascii_case("sample")
            && folder().file_name().is_some_and(|name| name.eq_ignore_ascii_case("data"))
    };
    let holds_output = || {
        name.eq_ignore_ascii_case("output")
            || files::is_stamped(entry.path())
            || (out.is_some() && files::identity(entry.path()) == out)
    };
    is_hidden(entry.path()) || (entry.file_type().is_dir() && (holds_output() || is_icpc_sample()))
}
