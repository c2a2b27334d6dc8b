//! Keeps a copy of the standings that a run is about to replace.
//!
//! The copies of `results` are `results-earlier/1`, `results-earlier/2` and so on. They hold secrets
//! and everyone's sources, so their folder is hidden from solutions, as the output folder is.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;
use walkdir::WalkDir;

use super::contestant::{self, ContestantFolder};
use super::names::RESULTS;
use super::{fingerprint, graded_files, json};
use crate::files::{self, STAMP};
use crate::results::{Blame, Failure, Test};
use crate::system::scratch::{self, Scratch};
use crate::system::{self, interrupt};
use crate::text;

/// The folder beside `out` that holds the copies.
pub fn folder_beside(out: &Path) -> PathBuf {
    // A path such as `.` does not show the folder's name.
    let real = || dunce::canonicalize(out).unwrap_or_else(|_| out.to_owned());
    let out = if out.file_name().is_some() { out.to_owned() } else { real() };
    let mut name = out.file_name().unwrap_or_default().to_owned();
    name.push("-earlier");
    out.with_file_name(name)
}

/// The copies of `out`, without those that are known to be for other tests.
pub fn copies_for_same_tests(out: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let secrets_in =
        |folder: &Path| contestant::all_in(folder).iter().find_map(ContestantFolder::secrets);
    let secrets = secrets_in(out);
    let parent = folder_beside(out);
    let mut copies = entries_of(&parent).with_context(|| {
        format!("cannot look for earlier results, so move {} away first", text::path(&parent))
    })?;
    copies.retain(|copy| match (&secrets, secrets_in(copy)) {
        (Some(now), Some(then)) => *now == then,
        _ => true,
    });
    copies.sort_unstable();
    Ok(copies)
}

/// A folder that does not exist has no entries.
fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if files::is_not_found(&error) => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.path())).collect(),
    }
}

/// Copies the standings in `out` if grading into `folders` would drop someone, or replace results
/// from other tests. Returns a sentence for the user if it does. The caller holds the folder's lock.
pub fn back_up_before_loss<'a>(
    out: &Path,
    folders: impl Iterator<Item = &'a ContestantFolder>,
    tests: &[Test],
) -> Result<Option<String>, Failure> {
    let owners: HashSet<&str> = folders.map(ContestantFolder::owner).collect();
    let secrets = fingerprint::of_secrets(tests);
    let mut dropped = HashSet::new();
    let earlier = contestant::all_in(out);
    for folder in &earlier {
        interrupt::check()?;
        match folder.secrets() {
            Some(earlier_secrets) if earlier_secrets != secrets => {
                return back_up(out, "they are for other tests").map(Some);
            }
            Some(_) if !owners.contains(folder.owner()) => {
                dropped.insert(folder.owner());
            }
            _ => {}
        }
    }
    if dropped.is_empty() {
        return Ok(None);
    }
    let reason = format!("this run leaves out {}", text::count(dropped.len(), "contestant"));
    back_up(out, &reason).map(Some)
}

/// Copies the standings in `out`, whole or not at all, and returns a sentence that says where to.
pub(super) fn back_up(out: &Path, reason: &str) -> Result<String, Failure> {
    let parent = folder_beside(out);
    let cannot_keep = || {
        let parent = text::path(&parent);
        format!("cannot keep the earlier results in {parent}, so choose another --out")
    };
    let scratch = prepare(&parent).with_context(cannot_keep).bad_input()?;
    let is_taken = |number: &usize| parent.join(number.to_string()).symlink_metadata().is_ok();
    let number = (1..).take_while(is_taken).count() + 1;
    let kept = parent.join(number.to_string());

    let draft = scratch.path().join("draft");
    let copied = copy_standings(out, &draft, &kept);
    interrupt::check()?;
    let renamed = copied.and_then(|()| Ok(system::rename(&draft, &kept)?));
    renamed.with_context(cannot_keep).judge_failure()?;
    Ok(format!("the earlier results are kept in {}, since {reason}", text::path(&kept)))
}

/// Makes the folder for the copies, and a draft folder in it.
fn prepare(parent: &Path) -> io::Result<Scratch> {
    fs::create_dir_all(parent)?;
    fs::write(parent.join(STAMP), "")?;
    scratch::sweep(parent);
    Scratch::new_in(parent)
}

/// Copies the standings and the contestants' folders into `draft`, which will be renamed to `kept`.
fn copy_standings(out: &Path, draft: &Path, kept: &Path) -> anyhow::Result<()> {
    fs::create_dir(draft)?;
    if json::holds_standings(&out.join(RESULTS)) {
        fs::copy(out.join(RESULTS), draft.join(RESULTS))?;
    }
    for folder in contestant::all_in(out) {
        for entry in WalkDir::new(&folder.path) {
            interrupt::check().ok().context("interrupted")?;
            let entry = entry?;
            let copy = draft.join(entry.path().strip_prefix(out)?);
            if entry.file_type().is_dir() {
                fs::create_dir(copy)?;
            } else if entry.file_type().is_file() {
                fs::copy(entry.path(), copy)?;
            }
        }
        // Replay commands must name the program that was graded then, and not a later version.
        let file = draft.join(&folder.name).join(RESULTS);
        if let Ok(mut results) = json::read_run(&file) {
            graded_files::move_arguments(&mut results.solution_arguments, &kept.join(&folder.name));
            files::put(&file, |out| json::write(out, &results))?;
        }
    }
    Ok(())
}
