//! What one command's solutions and compilers may not read, and what more they may.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;

use super::os::{is_judges_own, real_path};
use super::{Confinement, Launch, RunAs, Support};
use crate::results::SandboxLevel;
use crate::text;

#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    support: Support,
    /// Shared, since each contestant of a class has a copy that hides all the others.
    hidden: Arc<Vec<PathBuf>>,
    submissions: Arc<HashSet<PathBuf>>,
    shown: Vec<PathBuf>,
    hidden_names: Vec<PathBuf>,
    admitted: Vec<PathBuf>,
}

impl Sandbox {
    pub fn new(support: Support) -> Self {
        Self { support, ..Self::default() }
    }

    pub fn level(&self) -> SandboxLevel {
        self.support.level()
    }

    /// Keeps a file or a folder unreadable, even where it lies inside a readable folder.
    pub fn hide(&mut self, path: &Path) {
        Arc::make_mut(&mut self.hidden).push(real_path(path));
    }

    /// Keeps a file from all but its owner. Most lie in a hidden folder, and then cost the others nothing.
    pub fn hide_submission(&mut self, file: &Path) {
        if self.hiding(file).is_none() {
            self.hide(file);
        }
        Arc::make_mut(&mut self.submissions).insert(real_path(file));
    }

    /// Keeps a hidden folder from `stat` too, where its very names may give a secret away.
    pub fn hide_names(&mut self, folder: &Path) {
        self.hidden_names.push(real_path(folder));
    }

    /// The same sandbox for the owner of these submitted files.
    pub fn showing(&self, files: &[&Path]) -> Self {
        Self { shown: files.iter().map(|file| real_path(file)).collect(), ..self.clone() }
    }

    pub fn admitted(&self) -> &[PathBuf] {
        &self.admitted
    }

    /// The hidden place that `path` lies in, if any.
    pub fn hiding(&self, path: &Path) -> Option<&Path> {
        let real = real_path(path);
        self.hidden.iter().map(PathBuf::as_path).find(|hidden| real.starts_with(hidden))
    }

    /// Lets solutions read more. Call it after all that is to be hidden has been named.
    pub fn admit(&mut self, path: &Path) -> anyhow::Result<()> {
        let real = dunce::canonicalize(path)?;
        if is_judges_own(&real) {
            bail!("/proc shows the judge's own arguments, and stays closed");
        } else if let Some(hidden) = self.hiding(&real) {
            bail!(
                "{} holds tests, results or submissions, which no solution may read. Move what it needs elsewhere",
                text::path(hidden)
            );
        }
        self.admitted.push(real);
        Ok(())
    }

    pub fn confine(&self, mut launch: Launch) -> io::Result<Confinement> {
        let grants = &mut launch.grants;
        let hidden = self.hidden.iter().filter(|&hidden| !self.shown.contains(hidden));
        grants.hidden.extend(hidden.cloned());
        // A program names its own libraries, and might name another's submission as one.
        let is_anothers =
            |real: PathBuf| self.submissions.contains(&real) && !self.shown.contains(&real);
        grants.readable.retain(|path| self.submissions.is_empty() || !is_anothers(real_path(path)));
        if let RunAs::Solution(_) = launch.run_as {
            grants.readable.extend_from_slice(&self.admitted);
            grants.hidden_names.extend_from_slice(&self.hidden_names);
        }
        Confinement::new(launch, self.support)
    }
}
