//! A whole run, written aside before any of the earlier one is touched.
//!
//! All that takes time or room comes first, so Ctrl-C or a full disk costs only the draft. Putting it
//! in place is renaming, with `results.json` last as the sign that all is there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::ledger::Ledger;
use super::spool::Spool;
use super::{LOG, RESULTS, STDERR, json};
use crate::files::{self, cannot_write};
use crate::results::{Results, TestResult};
use crate::system::interrupt;
use crate::system::scratch::Scratch;
use crate::text;

pub struct RunDraft<'a> {
    root: &'a Path,
    /// The games that get a log, each with its place in the run.
    logged: &'a [(usize, &'a TestResult)],
    folder: Scratch,
    writers: ThreadPool,
    ledger: Ledger,
    /// Each log that differs from the earlier run's: where it is, and where it belongs.
    changed: Vec<[PathBuf; 2]>,
}

impl<'a> RunDraft<'a> {
    pub fn write(
        root: &'a Path,
        results: &Results,
        logged: &'a [(usize, &'a TestResult)],
        stderr: &Spool,
        jobs: usize,
    ) -> anyhow::Result<Self> {
        const LOGS_WORTH_A_THREAD: usize = 256;
        let threads = (logged.len() / LOGS_WORTH_A_THREAD).clamp(1, jobs);
        let writers = ThreadPoolBuilder::new().num_threads(threads).build();
        let writers = writers.context("cannot start a worker; try fewer --jobs")?;
        // The error would name the draft, which the user has never heard of.
        let folder = Scratch::new_in(root).map_err(|error| io::Error::from(error.kind()));
        let folder = folder.with_context(|| cannot_write(&root.join(RESULTS)))?;
        let mut draft =
            Self { root, logged, folder, writers, ledger: Ledger::default(), changed: Vec::new() };

        draft.write_results(results).with_context(|| cannot_write(&root.join(RESULTS)))?;
        let write_logs = |&(index, test): &_| draft.write_logs(index, test, stderr);
        let written: anyhow::Result<Vec<_>> =
            draft.writers.install(|| logged.par_iter().map(write_logs).collect());
        for (ledger, changed) in written? {
            draft.ledger.extend(ledger);
            draft.changed.extend(changed);
        }
        Ok(draft)
    }

    fn write_results(&self, results: &Results) -> io::Result<()> {
        let mut out =
            BufWriter::with_capacity(64 * 1024, File::create(self.folder.path().join(RESULTS))?);
        json::write(&mut out, results).and_then(|()| out.flush())
    }

    fn write_logs(
        &self,
        index: usize,
        test: &TestResult,
        stderr: &Spool,
    ) -> anyhow::Result<(Ledger, Vec<[PathBuf; 2]>)> {
        interrupt::check().map_err(|_| anyhow!("interrupted"))?;
        // A folder takes room, so it too is made now.
        let folder = self.root.join(&test.name);
        fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
        let stderr = stderr.get(index).with_context(|| cannot_write(&folder))?;
        let (mut ledger, mut changed) = (Ledger::default(), Vec::new());
        for (name, content) in [(LOG, Some(test.log())), (STDERR, stderr)] {
            let Some(content) = content else { continue };
            let [aside, file] =
                [self.folder.path().join(format!("{index}-{name}")), folder.join(name)];
            // Renaming over a file makes ext4 flush it, and on a rerun most logs are the same.
            if !files::holds(&file, &content) {
                fs::write(&aside, &content).with_context(|| cannot_write(&file))?;
                changed.push([aside, file]);
            }
            ledger.note(format!("{}/{name}", test.name), &content);
        }
        Ok((ledger, changed))
    }

    pub fn put_in_place(mut self) -> anyhow::Result<()> {
        // An unlisted log would outlive the next run, and pass for its own. This is the last step that needs room.
        let earlier = Ledger::read(self.root);
        let mut both = earlier.clone();
        both.extend(self.ledger.clone());
        both.write(self.root)?;

        let rename =
            |[from, to]: &[PathBuf; 2]| fs::rename(from, to).with_context(|| cannot_write(to));
        self.writers
            .install(|| self.changed.par_iter().try_for_each(rename))
            .with_context(|| format!("the logs in {} are incomplete", text::path(self.root)))?;
        self.logged = &[];
        earlier.remove_files_not_in(&mut self.ledger, self.root);
        // If this fails, the list merely goes on naming logs that are gone.
        _ = self.ledger.write(self.root);
        rename(&[self.folder.path().join(RESULTS), self.root.join(RESULTS)])
    }
}

impl Drop for RunDraft<'_> {
    /// Removes the folders that were made for logs which never came.
    fn drop(&mut self) {
        for (_, test) in self.logged {
            for folder in self.root.join(&test.name).ancestors().take(test.name.split('/').count())
            {
                _ = fs::remove_dir(folder);
            }
        }
    }
}
