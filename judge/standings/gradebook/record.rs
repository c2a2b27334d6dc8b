//! The record is a hidden file beside a gradebook. It says which marks cowjudge wrote, which
//! submissions still await a decision, and which submission each decision was about. Without the
//! record, every mark counts as the organiser's own.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files;

const MAX_BYTES: u64 = 64 << 20;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// The marks that cowjudge wrote, by the heading of their column and then by the person.
    pub columns: BTreeMap<String, BTreeMap<String, WrittenMark>>,
    /// What the last run on each folder or zip left open, by its full path.
    pub open: BTreeMap<String, OpenWork>,
    /// The submissions whose owners the organiser named in a decisions file. Each key joins that
    /// file, the submission's name and the person.
    #[serde(default)]
    pub assigned: BTreeMap<String, AssignedWork>,
}

/// The work that a decision was about. A name such as `cows` may be someone else's in another folder.
#[derive(Default, Serialize, Deserialize)]
pub struct AssignedWork {
    /// The full paths of the folders and zips that it was in.
    pub downloads: BTreeSet<String>,
    /// The submission's id in the course system, or else the hashes of its programs, as they were
    /// when it was last graded.
    pub signature: BTreeSet<String>,
}

/// The work in one folder that has no mark yet. A run on another folder, such as one of late work,
/// must not mark its owners absent.
#[derive(Default, Serialize, Deserialize)]
pub struct OpenWork {
    /// The names of the submissions whose owners are not known.
    pub unowned: BTreeSet<String>,
    /// The people who were undecided, or whom `--exclude` left out.
    pub undecided: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WrittenMark {
    pub mark: String,
    /// What the roster had in this cell at the time.
    pub in_roster: String,
    /// The submissions that earned the mark.
    pub submissions: Vec<String>,
    /// The fingerprint of the organiser's own tests, if the mark was earned on them.
    pub tests: Option<String>,
}

impl Record {
    /// The record's path: `.marks.csv.cowjudge` for `marks.csv`.
    pub fn path_for(gradebook: &Path) -> PathBuf {
        let mut name = OsString::from(".");
        name.push(gradebook.file_name().unwrap_or_default());
        name.push(".cowjudge");
        gradebook.with_file_name(name)
    }

    pub fn read(gradebook: &Path) -> Self {
        let bytes = files::read_small(&Self::path_for(gradebook), MAX_BYTES).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn write(&self, gradebook: &Path) -> anyhow::Result<()> {
        files::replace(&Self::path_for(gradebook), |out| Ok(serde_json::to_writer(out, self)?))
    }
}
