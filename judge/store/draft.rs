//! Writes a whole run into a draft folder before any file of the earlier run is touched.
//!
//! Everything that takes time or disk space happens first, so Ctrl-C or a full disk costs only the
//! draft. The files are then renamed into place, with `results.json` last.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::json;
use super::ledger::Ledger;
use super::names::{LOG, RESULTS, STDERR};
use super::spool::Spool;
use crate::files::{self, cannot_write};
use crate::results::{Results, TestResult};
use crate::system::scratch::Scratch;
use crate::system::{self, interrupt};
use crate::text;

pub struct RunDraft<'a> {
    root: &'a Path,
    /// The games that get a log, each with its index in the run. This is emptied once the logs are
    /// in place, so that `drop` leaves their folders alone.
    logged: &'a [(usize, &'a TestResult)],
    folder: Scratch,
    writers: Writers,
    /// Lists all the logs of the new run.
    ledger: Ledger,
    /// The logs that differ from the earlier run's.
    changed: Vec<Rename>,
}

/// A file in the draft, and the path that it will have.
struct Rename {
    from: PathBuf,
    to: PathBuf,
}

/// The threads that write the logs. A small run has none, since they would cost more time than they save.
struct Writers(Option<ThreadPool>);

impl Writers {
    fn start(log_count: usize, jobs: usize) -> anyhow::Result<Self> {
        const LOGS_PER_THREAD: usize = 256;
        let threads = (log_count / LOGS_PER_THREAD).min(jobs);
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Ok(Self(pool.transpose().context("cannot start a worker; try fewer --jobs")?))
    }

    fn try_map<Item: Sync, T: Send>(
        &self,
        items: &[Item],
        work: impl Fn(&Item) -> anyhow::Result<T> + Send + Sync,
    ) -> anyhow::Result<Vec<T>> {
        match &self.0 {
            Some(pool) => pool.install(|| items.par_iter().map(work).collect()),
            None => items.iter().map(work).collect(),
        }
    }
}

impl<'a> RunDraft<'a> {
    pub fn write(
        root: &'a Path,
        results: &Results,
        logged: &'a [(usize, &'a TestResult)],
        stderr: &Spool,
        jobs: usize,
    ) -> anyhow::Result<Self> {
        let writers = Writers::start(logged.len(), jobs)?;
        // Only the error's kind is kept. Its text names the draft, which the user has never heard of.
        let folder = Scratch::new_in(root).map_err(|error| io::Error::from(error.kind()));
        let folder = folder.with_context(|| cannot_write(&root.join(RESULTS)))?;
        let mut draft =
            Self { root, logged, folder, writers, ledger: Ledger::default(), changed: Vec::new() };

        draft.write_results(results).with_context(|| cannot_write(&root.join(RESULTS)))?;
        let disqualification = results.disqualification();
        let write_logs = |&(index, test): &(usize, &TestResult)| {
            draft.write_logs(index, &test.name, test.log_in_run(disqualification), stderr)
        };
        for (ledger, changed) in draft.writers.try_map(logged, write_logs)? {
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

    /// Writes the logs of one game, and returns a ledger of them and the renames that they need.
    fn write_logs(
        &self,
        index: usize,
        test: &str,
        log: Vec<u8>,
        stderr: &Spool,
    ) -> anyhow::Result<(Ledger, Vec<Rename>)> {
        interrupt::check().map_err(|_| anyhow!("interrupted"))?;
        // A folder needs disk space too, so it is made now and not during the renaming.
        let folder = self.root.join(test);
        fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
        let stderr = stderr.get(index).with_context(|| cannot_write(&folder))?;
        let mut ledger = Ledger::default();
        let mut changed = Vec::new();
        for (name, content) in [(LOG, Some(log)), (STDERR, stderr)] {
            let Some(content) = content else { continue };
            let draft = self.folder.path().join(format!("{index}-{name}"));
            let file = folder.join(name);
            // An unchanged log is left alone. On a rerun most are unchanged, and a rename over an
            // existing file is slow, because ext4 then flushes the new one to disk.
            if !files::has_content(&file, &content) {
                fs::write(&draft, &content).with_context(|| cannot_write(&file))?;
                changed.push(Rename { from: draft, to: file });
            }
            ledger.add(format!("{test}/{name}"), &content);
        }
        Ok((ledger, changed))
    }

    pub fn put_in_place(mut self) -> anyhow::Result<()> {
        // The new logs go into the ledger before they exist. If the judge is killed during the
        // renames, a later run can then still remove them.
        // This is the last step that needs disk space.
        let earlier = Ledger::read(self.root);
        let mut old_and_new = earlier.clone();
        old_and_new.extend(self.ledger.clone());
        old_and_new.write(self.root)?;

        let rename = |Rename { from, to }: &Rename| {
            system::rename(from, to).with_context(|| cannot_write(to))
        };
        self.writers
            .try_map(&self.changed, rename)
            .with_context(|| format!("the logs in {} are incomplete", text::path(self.root)))?;
        self.logged = &[];
        earlier.remove_files_not_in(&mut self.ledger, self.root);
        // If this fails, the ledger merely goes on naming logs that are gone.
        _ = self.ledger.write(self.root);
        rename(&Rename { from: self.folder.path().join(RESULTS), to: self.root.join(RESULTS) })
    }
}

impl Drop for RunDraft<'_> {
    /// If the draft was not put in place, this removes the empty folders that were made for its logs.
    fn drop(&mut self) {
        for (_, test) in self.logged {
            let depth = test.name.split('/').count();
            for folder in self.root.join(&test.name).ancestors().take(depth) {
                _ = fs::remove_dir(folder);
            }
        }
    }
}
