//! The sandbox of one command: which files are hidden from its solutions and compilers, and which
//! extra files the user lets solutions read.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;

use super::os::{real_path, reveals_the_judge};
use super::{Confinement, Launch, RunAs, Support};
use crate::results::SandboxLevel;
use crate::text;

/// The default confines nothing. All paths in it are absolute and have no links.
#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    support: Support,
    /// The tests, the results and the submissions. Each contestant of a class has a clone of the
    /// sandbox, so the long lists are shared.
    hidden: Arc<Vec<PathBuf>>,
    submissions: Arc<HashSet<PathBuf>>,
    /// The submitted files of the contestant whom this clone is for.
    own_submission: Vec<PathBuf>,
    hidden_names: Vec<PathBuf>,
    /// What `--allow-read` names.
    allowed_reads: Vec<PathBuf>,
}

impl Sandbox {
    pub fn new(support: Support) -> Self {
        Self { support, ..Self::default() }
    }

    pub fn level(&self) -> SandboxLevel {
        self.support.level()
    }

    /// Makes a file or a folder unreadable, even where it lies inside a readable folder.
    pub fn hide(&mut self, path: &Path) {
        Arc::make_mut(&mut self.hidden).push(real_path(path));
    }

    /// Makes a submitted file unreadable to everyone but its owner; see [`Self::for_owner_of`].
    pub fn hide_submission(&mut self, file: &Path) {
        // Most submissions lie in a hidden folder already, and need no rule of their own.
        if self.hidden_ancestor(file).is_none() {
            self.hide(file);
        }
        Arc::make_mut(&mut self.submissions).insert(real_path(file));
    }

    /// Stops a solution from asking whether a name exists in `folder`, as `stat` does. The folder
    /// is unreadable already, but a name in it may be a secret.
    pub fn hide_names(&mut self, folder: &Path) {
        self.hidden_names.push(real_path(folder));
    }

    /// The same sandbox for the contestant who submitted these files, and who may read them.
    pub fn for_owner_of(&self, files: &[&Path]) -> Self {
        Self { own_submission: files.iter().map(|file| real_path(file)).collect(), ..self.clone() }
    }

    /// The hidden file or folder that `path` is, or lies in.
    pub fn hidden_ancestor(&self, path: &Path) -> Option<&Path> {
        let real = real_path(path);
        self.hidden.iter().map(PathBuf::as_path).find(|hidden| real.starts_with(hidden))
    }

    /// Lets solutions read a file or a folder. Call it only after everything has been hidden.
    pub fn allow_read(&mut self, path: &Path) -> anyhow::Result<()> {
        let real = dunce::canonicalize(path)?;
        if reveals_the_judge(&real) {
            bail!("/proc shows the judge's own arguments, so no solution may read it");
        }
        if let Some(hidden) = self.hidden_ancestor(&real) {
            bail!(
                "{} holds tests, results or submissions, which no solution may read. Move the files that the solution needs to another folder",
                text::path(hidden)
            );
        }
        self.allowed_reads.push(real);
        Ok(())
    }

    pub fn allowed_reads(&self) -> &[PathBuf] {
        &self.allowed_reads
    }

    /// Adds this sandbox's rules to the program's own grants, and prepares to start it under both.
    pub fn confine(&self, mut launch: Launch) -> io::Result<Confinement> {
        let grants = &mut launch.grants;
        let hidden = self.hidden.iter().filter(|&path| !self.own_submission.contains(path));
        grants.hidden.extend(hidden.cloned());
        // An executable names its own libraries, and could name a rival's submission as one.
        grants.readable.retain(|path| !self.is_rival_submission(path));
        if let RunAs::Solution(_) = launch.run_as {
            grants.readable.extend_from_slice(&self.allowed_reads);
            grants.hidden_names.extend_from_slice(&self.hidden_names);
        }
        Confinement::new(launch, self.support)
    }

    fn is_rival_submission(&self, path: &Path) -> bool {
        if self.submissions.is_empty() {
            return false;
        }
        let real = real_path(path);
        self.submissions.contains(&real) && !self.own_submission.contains(&real)
    }
}
