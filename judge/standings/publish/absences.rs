//! Refuses to publish standings in which someone who was graded before has become absent. That
//! happens when a folder that holds only late work is graded with the whole roster.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::results::standings::{Standings, Status};
use crate::store::json::{self, Saved};
use crate::store::{RESULTS, earlier};
use crate::text;

/// How many people the message names.
const MAX_NAMED: usize = 10;

/// Fails if one of the absent is graded on a page in `site`, or in earlier standings for these tests.
pub fn refuse_if_graded_before(
    standings: &Standings,
    results_folder: &Path,
    page_list: &Path,
    site: &Path,
) -> anyhow::Result<()> {
    let absent = names_with(standings, Status::Absent);
    if absent.is_empty() {
        return Ok(());
    }
    for copy in earlier::copies_for_same_tests(results_folder) {
        // A copy that a run made after an interrupted one may hold no standings.
        if let Ok(Saved::Standings(before)) = json::read(&copy.join(RESULTS)) {
            let graded = HashSet::from_iter(names_with(&before, Status::Graded));
            refuse_if_among(&absent, &graded, &copy)?;
        }
    }
    if page_list.exists() {
        let graded = graded_on_pages(page_list, site)
            .with_context(|| format!("{} is damaged: delete it", text::path(page_list)))?;
        refuse_if_among(&absent, &graded, site)?;
    }
    Ok(())
}

/// The names of the rows with this status, as the list of pages spells them.
fn names_with(standings: &Standings, status: Status) -> Vec<String> {
    let rows = standings.rows.iter().filter(|row| row.entry.status == status);
    rows.map(|row| text::no_formula(&row.entry.name)).collect()
}

/// The people who were graded when the list was written, and whose pages are in `site`.
fn graded_on_pages(page_list: &Path, site: &Path) -> csv::Result<HashSet<String>> {
    let mut graded = HashSet::new();
    for line in csv::Reader::from_path(page_list)?.deserialize() {
        let [name, _id, status, page]: [String; 4] = line?;
        if status == Status::Graded.name() && site.join(page).exists() {
            graded.insert(name);
        }
    }
    Ok(graded)
}

fn refuse_if_among(
    absent: &[String],
    graded: &HashSet<String>,
    folder: &Path,
) -> anyhow::Result<()> {
    let names =
        Vec::from_iter(absent.iter().filter(|&name| graded.contains(name)).map(text::quote));
    let folder = text::path(folder);
    ensure!(
        names.is_empty(),
        "the pages would show {} as absent, although they are graded in {folder}\n\
         If you graded only late work: put the late files in the class folder, grade that again, then publish\n\
         If they really handed nothing in, move {folder} away first",
        text::list_of(&names[..names.len().min(MAX_NAMED)], names.len())
    );
    Ok(())
}
