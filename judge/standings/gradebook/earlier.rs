//! The gradebook that an earlier run wrote. If it exists, the new marks go into it and not into a
//! fresh copy of the roster, so that the organiser's own changes to it are kept.

use std::collections::{HashMap, HashSet};

use anyhow::{anyhow, ensure};
use indexmap::IndexMap;

use super::column::MarkColumn;
use crate::standings::roster::{Roster, names};
use crate::standings::sheet::Line;
use crate::text;

pub struct EarlierGradebook {
    /// The gradebook's file, read in the same way as a roster.
    pub roster: Roster,
    /// For each person on the current roster, the index of their line in the gradebook. Someone who is
    /// new on the roster has none.
    pub lines: Vec<Option<usize>>,
    /// The gradebook's column for the marks, unless it has to be added.
    pub mark_column: Option<usize>,
    /// For each column of the gradebook, the column of the current roster that has the same heading.
    roster_columns: Vec<Option<usize>>,
}

impl EarlierGradebook {
    pub fn new(earlier: Roster, current: &Roster, marks: &MarkColumn) -> anyhow::Result<Self> {
        let roster_columns: Vec<Option<usize>> = (0..earlier.sheet.column_count())
            .map(|column| roster_column_for(&earlier, current, column))
            .collect();
        let mark_column = if earlier.sheet.headings.is_none() {
            Some(current.sheet.column_count())
        } else {
            let mut headings = earlier.sheet.heading_cells().iter();
            headings.position(|heading| *heading == marks.heading)
        };
        let mut gradebook =
            Self { roster_columns, mark_column, roster: earlier, lines: Vec::new() };
        let columns = &gradebook.roster.columns;
        let mut identifying = current.columns.name.iter().chain(&current.columns.id);
        ensure!(
            columns.platform == current.columns.platform
                && identifying.all(|&column| gradebook.roster_columns.contains(&Some(column))),
            "{} exists, but its headings are not those of {}: choose another --gradebook",
            gradebook.roster.sheet.file,
            current.sheet.file
        );
        gradebook.lines = gradebook.find_people(current, marks.index)?;
        Ok(gradebook)
    }

    /// The cells of a newcomer's line, in the order of the gradebook's columns.
    pub fn cells_for(&self, roster_line: &Line) -> Vec<String> {
        let cell = |roster_column: &Option<usize>| {
            roster_column.map_or("", |column| roster_line.cell(column))
        };
        self.roster_columns.iter().map(cell).map(str::to_owned).collect()
    }

    /// For each person on the current roster, finds the index of their line in the gradebook.
    fn find_people(
        &self,
        current: &Roster,
        mark_column: Option<usize>,
    ) -> anyhow::Result<Vec<Option<usize>>> {
        let mut unclaimed = group_by_identity(&self.roster);
        let mut lines = vec![None; current.people.len()];
        for (identity, people) in group_by_identity(current) {
            let mut candidates = unclaimed.swap_remove(&identity).unwrap_or_default();
            let has_namesakes = people.len() > 1 || candidates.len() > 1;
            for &person in &people {
                let is_theirs = |&candidate: &usize| {
                    let line = self.roster.line_of(candidate);
                    !has_namesakes
                        || self.has_same_cells(line, current.line_of(person), mark_column)
                };
                let found = candidates.iter().position(is_theirs);
                lines[person] =
                    found.map(|index| self.roster.people[candidates.remove(index)].line);
            }
            let without_line = people.iter().find(|&&person| lines[person].is_none());
            if let (Some(&person), Some(&candidate)) = (without_line, candidates.first()) {
                return Err(self.cannot_tell(candidate, current, person));
            }
        }
        if !current.columns.platform.has_ids_in_downloads() {
            self.refuse_changed_ids(current, &lines)?;
        }
        Ok(lines)
    }

    /// Fails if a newcomer has the name of a line that is nobody's now. They may be one person whose
    /// id has changed, as when a list is numbered anew. A second line would part them from their mark.
    fn refuse_changed_ids(&self, current: &Roster, lines: &[Option<usize>]) -> anyhow::Result<()> {
        let claimed: HashSet<usize> = lines.iter().flatten().copied().collect();
        let mut unclaimed_by_name = HashMap::new();
        for (index, person) in self.roster.people.iter().enumerate() {
            if !claimed.contains(&person.line) {
                unclaimed_by_name.insert(names::sorted_key(&person.name), index);
            }
        }
        for newcomer in (0..lines.len()).filter(|&person| lines[person].is_none()) {
            let name = names::sorted_key(&current.people[newcomer].name);
            if let Some(&candidate) = unclaimed_by_name.get(&name) {
                return Err(self.cannot_tell(candidate, current, newcomer));
            }
        }
        Ok(())
    }

    /// The error for a `candidate` in the gradebook who may be this `person` of the current roster.
    fn cannot_tell(&self, candidate: usize, current: &Roster, person: usize) -> anyhow::Error {
        anyhow!(
            "{}: this may or may not be {} of {}: make their lines the same in both files",
            self.roster.sheet.place(self.roster.line_of(candidate)),
            text::quote(&current.people[person].label),
            current.sheet.place(current.line_of(person))
        )
    }

    /// Whether a line of the gradebook has every filled cell of a line of the roster, except the mark.
    fn has_same_cells(&self, line: &Line, roster_line: &Line, mark_column: Option<usize>) -> bool {
        self.roster_columns.iter().enumerate().all(|(column, &roster_column)| {
            let Some(roster_column) = roster_column else { return true };
            let cell = roster_line.cell(roster_column);
            Some(roster_column) == mark_column || cell.is_empty() || cell == line.cell(column)
        })
    }
}

/// The column of the current roster that has the same heading as this column of the gradebook. If
/// neither file has headings, their columns are taken to be in the same order.
fn roster_column_for(earlier: &Roster, current: &Roster, column: usize) -> Option<usize> {
    let headings = current.sheet.heading_cells();
    match earlier.sheet.heading_line() {
        None if headings.is_empty() => Some(column),
        None => None,
        Some(line) if headings.get(column).is_some_and(|heading| heading == line.cell(column)) => {
            Some(column)
        }
        Some(line) => {
            headings.iter().position(|heading| !heading.is_empty() && heading == line.cell(column))
        }
    }
}

/// A key that finds the same person in the next export. A course system's id is enough. Any other id
/// may be a mere line number, so the name is added. Leading zeros are dropped, as a spreadsheet does.
pub fn identity(roster: &Roster, person: usize) -> String {
    let person = &roster.people[person];
    let id = person.id.as_deref().unwrap_or_default().trim_start_matches('0');
    if roster.columns.platform.has_ids_in_downloads() {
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
