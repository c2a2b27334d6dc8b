//! The gradebook of an earlier run. It is edited in place of the roster, so that all that the
//! organiser has changed in it stays.

use anyhow::{bail, ensure};
use indexmap::IndexMap;

use super::column::MarkColumn;
use crate::standings::roster::{Roster, names};
use crate::standings::sheet::Line;
use crate::text;

pub struct EarlierGradebook {
    pub roster: Roster,
    /// For each person on today's roster, their line here. A newcomer has none.
    pub lines: Vec<Option<usize>>,
    /// The column here for the marks, unless it has to be added.
    pub mark_column: Option<usize>,
    /// For each column here, the column of today's roster that has the same heading.
    sources: Vec<Option<usize>>,
}

impl EarlierGradebook {
    pub fn new(earlier: Roster, today: &Roster, marks: &MarkColumn) -> anyhow::Result<Self> {
        let sources =
            (0..earlier.sheet.column_count()).map(|column| source(&earlier, today, column));
        let sources: Vec<Option<usize>> = sources.collect();
        let mark_column = if earlier.sheet.headings.is_none() {
            Some(today.sheet.column_count())
        } else {
            let mut headings = earlier.sheet.heading_cells().iter();
            headings.position(|heading| *heading == marks.heading)
        };
        let mut gradebook = Self { sources, mark_column, roster: earlier, lines: Vec::new() };
        let columns = &gradebook.roster.columns;
        let mut identifying = today.columns.name.iter().chain(&today.columns.id);
        ensure!(
            columns.platform == today.columns.platform
                && identifying.all(|&column| gradebook.sources.contains(&Some(column))),
            "{} exists, but its headings are not those of {}: choose another --gradebook",
            gradebook.roster.sheet.file,
            today.sheet.file
        );
        gradebook.lines = gradebook.find_people(today, marks.index)?;
        Ok(gradebook)
    }

    /// The cells of a newcomer's line, in the order of the columns here.
    pub fn cells_for(&self, listed: &Line) -> Vec<String> {
        let cell = |source: &Option<usize>| source.map_or("", |column| listed.cell(column));
        self.sources.iter().map(cell).map(str::to_owned).collect()
    }

    fn find_people(
        &self,
        today: &Roster,
        mark_column: Option<usize>,
    ) -> anyhow::Result<Vec<Option<usize>>> {
        let mut unclaimed = group_by_identity(&self.roster);
        let mut lines = vec![None; today.people.len()];
        for (identity, people) in group_by_identity(today) {
            let mut candidates = unclaimed.swap_remove(&identity).unwrap_or_default();
            let has_namesakes = people.len() > 1 || candidates.len() > 1;
            for &person in &people {
                let is_theirs = |&candidate: &usize| {
                    let line = self.roster.line_of(candidate);
                    !has_namesakes || self.agrees(line, today.line_of(person), mark_column)
                };
                let found = candidates.iter().position(is_theirs);
                lines[person] =
                    found.map(|index| self.roster.people[candidates.remove(index)].line);
            }
            let unplaced = people.iter().find(|&&person| lines[person].is_none());
            if let (Some(&person), Some(&candidate)) = (unplaced, candidates.first()) {
                bail!(
                    "{}: this may or may not be {} of {}: make their lines the same in both files",
                    self.roster.sheet.place(self.roster.line_of(candidate)),
                    text::quote(&today.people[person].label),
                    today.sheet.place(today.line_of(person))
                );
            }
        }
        Ok(lines)
    }

    /// Whether the line here has all that the roster's line has, apart from the mark.
    fn agrees(&self, line: &Line, listed: &Line, mark_column: Option<usize>) -> bool {
        self.sources.iter().enumerate().all(|(column, &source)| {
            let cell = source.filter(|_| source != mark_column).map_or("", |own| listed.cell(own));
            cell.is_empty() || cell == line.cell(column)
        })
    }
}

/// Where there are no headings, the columns are in the same order.
fn source(earlier: &Roster, today: &Roster, column: usize) -> Option<usize> {
    let headings = today.sheet.heading_cells();
    match earlier.sheet.heading_line() {
        None if headings.is_empty() => Some(column),
        None => None,
        Some(line) if headings.get(column).is_some_and(|own| own == line.cell(column)) => {
            Some(column)
        }
        Some(line) => headings.iter().position(|own| !own.is_empty() && own == line.cell(column)),
    }
}

/// What stays the same about a person from one export to the next. An id that no course system
/// gave may be a mere line number, and a spreadsheet drops its leading zeros.
pub fn identity(roster: &Roster, person: usize) -> String {
    let person = &roster.people[person];
    let id = person.id.as_deref().unwrap_or_default().trim_start_matches('0');
    if roster.columns.platform.shares_ids() {
        id.to_owned()
    } else {
        format!("{} {id}", names::words(&person.name).join(" "))
    }
}

fn group_by_identity(roster: &Roster) -> IndexMap<String, Vec<usize>> {
    let mut groups: IndexMap<String, Vec<usize>> = IndexMap::new();
    for person in 0..roster.people.len() {
        groups.entry(identity(roster, person)).or_default().push(person);
    }
    groups
}
