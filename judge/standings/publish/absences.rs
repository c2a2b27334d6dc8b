//! Refuses to publish standings that have lost someone who was graded before. That happens when a
//! folder that holds only late work is graded.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::results::standings::{Row, Standings, Status};
use crate::store::json::{self, Saved};
use crate::store::{RESULTS, earlier};
use crate::{files, text};

/// How many people the message names.
const MAX_NAMED: usize = 10;

/// Fails if someone who is graded in earlier standings for these tests is now absent. It also fails
/// if someone who is graded on a page in `site` is now absent, or has no row at all.
pub fn refuse_if_graded_before(
    standings: &Standings,
    results_folder: &Path,
    page_list: &Path,
    site: &Path,
) -> anyhow::Result<()> {
    let is_absent = |row: &&Row| row.entry.status == Status::Absent;
    let absent: HashSet<String> = standings.rows.iter().filter(is_absent).map(name_of).collect();
    if !absent.is_empty() {
        for copy in earlier::copies_for_same_tests(results_folder)? {
            let mut lost = graded_in_copy(&copy).with_context(|| cannot_tell(&copy))?;
            lost.retain(|name| absent.contains(name));
            refuse_if_any(&lost, &copy)?;
        }
    }
    if files::exists(page_list)? {
        let everyone: HashSet<String> = standings.rows.iter().map(name_of).collect();
        let mut lost = graded_on_pages(page_list, site)?;
        lost.retain(|name| absent.contains(name) || !everyone.contains(name));
        refuse_if_any(&lost, site)?;
    }
    Ok(())
}

/// The name as the list of pages spells it.
fn name_of(row: &Row) -> String {
    text::no_formula(&row.entry.name)
}

fn graded_in_copy(copy: &Path) -> anyhow::Result<Vec<String>> {
    let file = copy.join(RESULTS);
    // A copy that a run made after an interrupted one may hold no standings.
    if !files::exists(&file)? {
        return Ok(Vec::new());
    }
    let Saved::Standings(before) = json::read(&file)? else { return Ok(Vec::new()) };
    Ok(before.rows.iter().filter(|row| row.entry.status == Status::Graded).map(name_of).collect())
}

/// The people who were graded when the list was written, and whose pages are in `site`.
fn graded_on_pages(page_list: &Path, site: &Path) -> anyhow::Result<Vec<String>> {
    let damaged = || format!("{} is damaged: delete it", text::path(page_list));
    let mut graded = Vec::new();
    for line in csv::Reader::from_path(page_list).with_context(damaged)?.deserialize() {
        let [name, _id, status, page]: [String; 4] = line.with_context(damaged)?;
        if status == Status::Graded.name() && files::exists(&site.join(page))? {
            graded.push(name);
        }
    }
    Ok(graded)
}

fn cannot_tell(copy: &Path) -> String {
    let copy = text::path(copy);
    format!("cannot tell whether the absent were graded before, so move {copy} away first")
}

fn refuse_if_any(lost: &[String], folder: &Path) -> anyhow::Result<()> {
    let named = Vec::from_iter(lost.iter().take(MAX_NAMED).map(text::quote));
    let folder = text::path(folder);
    ensure!(
        lost.is_empty(),
        "the pages would show no work by {}, although they are graded in {folder}\n\
         If you graded only late work: put the late files in the class folder, grade that again, then publish\n\
         If they handed nothing in, have left, or now have another name, move {folder} away first",
        text::list_of(&named, lost.len())
    );
    Ok(())
}
