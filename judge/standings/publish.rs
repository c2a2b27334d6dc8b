//! Handing back: a folder with the public table, and a page for each contestant.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;

use crate::files::{self, cannot_write};
use crate::plan;
use crate::report::handout;
use crate::report::inert::{Inert, Spelling};
use crate::results::standings::{Entry, Row, Standings};
use crate::results::{Blame, Failure, Results, TestResult};
use crate::store::json::{self, Saved};
use crate::store::{RESULTS, contestant};
use crate::system::interrupt;
use crate::text;

pub const TABLE: &str = "index.html";
pub const PAGES: &str = "contestants";
/// How our pages start, so that no other file is replaced or removed.
const MARK: &[u8] = b"<!-- Written by cowjudge publish, which will replace it. -->\n";
/// What some system allows in no file's name.
const UNFIT: [char; 9] = ['<', '>', ':', '"', '/', '\\', '|', '?', '*'];

/// Publishes the standings in `file`, and returns how many contestants got a page.
pub fn publish(file: &Path, dir: &Path, reveal: bool) -> Result<usize, Failure> {
    let standings = read(file).bad_input()?;
    let revealed = |row: &Row| match &row.entry.logs {
        Some(logs) if reveal => read_run(file, logs, &row.entry).map(Some).bad_input(),
        _ => Ok(None),
    };
    let (table, folder) = (dir.join(TABLE), dir.join(PAGES));
    let pages = page_files(&standings, &folder);
    check_folder(file, dir, pages.iter().chain([&table])).bad_input()?;
    // Each run is read twice, since all together may not fit in memory.
    standings.rows.par_iter().try_for_each(|row| revealed(row).map(drop))?;
    fs::create_dir_all(&folder).with_context(|| cannot_write(&folder)).bad_input()?;

    interrupt::deferred(|| {
        // Earlier pages may reveal the games, so none stays, whatever happens next.
        remove_pages(&folder).with_context(|| cannot_write(&folder)).judge_failure()?;
        put(&table, |out| handout::write_standings(out, &standings))?;
        standings.rows.par_iter().zip(&pages).try_for_each(|(row, page)| {
            let run = interrupt::check().and_then(|()| revealed(row))?;
            put(page, |out| handout::write_contestant(out, &standings, row, run.as_ref()))
        })
    })?;
    Ok(pages.len())
}

fn read(file: &Path) -> anyhow::Result<Standings> {
    match json::read(file)? {
        Saved::Standings(standings) => Ok(standings),
        Saved::Run(_) => bail!(
            "{} holds one solution's run: name the output folder of `cowjudge standings`",
            text::path(file)
        ),
    }
}

/// A contestant's own run, which must be the one that their row was made from.
fn read_run(standings: &Path, logs: &str, entry: &Entry) -> anyhow::Result<Results> {
    let file = files::folder_of(standings).join(logs).join(RESULTS);
    let run = json::read_run(&file)
        .with_context(|| format!("--reveal needs the games of {}", entry.name))?;
    let games = run.tests.iter().map(TestResult::outcome);
    ensure!(
        Some(&run.solution) == entry.solution.as_ref() && games.eq(entry.games.iter().copied()),
        "{} is not the run that the standings show for {}: run `cowjudge standings` again",
        text::path(&file),
        entry.name
    );
    Ok(run)
}

/// In the rows' order. Names that come out alike are numbered in their own order, so that a change
/// of places swaps no pages.
fn page_files(standings: &Standings, folder: &Path) -> Vec<PathBuf> {
    let names = || standings.rows.iter().map(|row| &row.entry.name);
    let mut fitted = BTreeMap::from_iter(names().map(|name| (name, name.replace(UNFIT, "_"))));
    let distinct = contestant::assign(folder, fitted.values().map(String::as_str), &[]);
    fitted.values_mut().zip(distinct).for_each(|(name, distinct)| *name = distinct.name);
    names().map(|name| folder.join(format!("{}.html", fitted[name]))).collect()
}

fn check_folder<'a>(
    results: &Path,
    dir: &Path,
    mut pages: impl Iterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    ensure!(
        !plan::lies_in(results, dir) && !dir.join(RESULTS).exists(),
        "{} holds results, and with them the secrets: publish to a folder of its own",
        text::path(dir)
    );
    match pages.find(|page| page.symlink_metadata().is_ok() && !is_ours(page)) {
        Some(page) => bail!(
            "{} exists, and `publish` did not write it: move it, or choose another folder",
            text::path(page)
        ),
        None => Ok(()),
    }
}

fn is_ours(page: &Path) -> bool {
    let mut start = [0; MARK.len()];
    let mut read = || File::open(page)?.read_exact(&mut start);
    page.is_file() && read().is_ok() && start == MARK
}

fn remove_pages(folder: &Path) -> io::Result<()> {
    fs::read_dir(folder)?.try_for_each(|entry| {
        let page = entry?.path();
        if is_ours(&page) { fs::remove_file(page) } else { Ok(()) }
    })
}

fn put(page: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let written = files::put(page, |out| {
        out.write_all(MARK)?;
        write(&mut Inert::new(out, Spelling::Entity))
    });
    written.with_context(|| cannot_write(page)).judge_failure()
}
