//! The list of a class, as a course system exports it or a teacher types it.

pub mod columns;
pub mod matching;
pub mod names;

use std::collections::HashSet;
use std::path::Path;

use anyhow::ensure;
use encoding_rs::Encoding;
use indexmap::IndexMap;

use super::intake::{MAX_CONTESTANTS, Submission};
use super::sheet::{Formats, Line, Sheet};
use crate::text;
use columns::Columns;

/// The names of summary lines, which are not people. They are written as `names::key` gives them.
const SUMMARIES: [&str; 5] = ["total", "totals", "average", "итого", "среднее"];

pub struct Roster {
    pub sheet: Sheet,
    pub columns: Columns,
    pub people: Vec<Person>,
}

/// One person on the roster. The texts are escaped.
pub struct Person {
    /// An index into the sheet's lines.
    pub line: usize,
    pub name: String,
    /// The name, followed by whatever tells it from a namesake's, as in `Anna Lee (7B)`.
    pub label: String,
    pub id: Option<String>,
}

/// What helps to read a roster whose headings or encoding we cannot recognise.
#[derive(Clone, Copy)]
pub struct ReadingHints<'a> {
    pub encoding: Option<&'static Encoding>,
    /// The heading that the organiser named for the marks.
    pub mark_heading: Option<&'a str>,
    pub submissions: &'a [Submission],
}

impl Roster {
    pub fn read(path: &Path, formats: Formats, hints: ReadingHints) -> anyhow::Result<Self> {
        let mark_key = hints.mark_heading.map(names::key).filter(|key| !key.is_empty());
        let is_heading = |line: &Line| {
            let names_the_marks =
                |key: &String| line.cells.iter().any(|cell| names::key(cell) == *key);
            columns::has_known_heading(line) || mark_key.as_ref().is_some_and(names_the_marks)
        };
        let mut sheet = Sheet::read(path, formats, hints.encoding, &is_heading)?;
        let columns = Columns::of(&mut sheet, hints.submissions);
        let people: Vec<Person> = sheet
            .body()
            .filter_map(|(index, _)| Person::on_line(&sheet, &columns, index))
            .collect();
        let file = &sheet.file;
        ensure!(!people.is_empty(), "{file} lists nobody: put a name on each line");
        ensure!(people.len() <= MAX_CONTESTANTS, "{file} lists over {MAX_CONTESTANTS} people");
        let mut roster = Self { sheet, columns, people };
        roster.label_namesakes();
        Ok(roster)
    }

    pub fn line_of(&self, person: usize) -> &Line {
        &self.sheet.lines[self.people[person].line]
    }

    /// Lists people for a question or a message, as in `Anna Lee or Anna Kim`.
    pub fn list_with_or(&self, people: &[usize]) -> String {
        const MAX_NAMED: usize = 5;
        let named = people.iter().take(MAX_NAMED).map(|&person| self.people[person].label.as_str());
        let others = (people.len() > MAX_NAMED).then_some("someone else");
        named.chain(others).collect::<Vec<_>>().join(" or ")
    }

    /// Adds a detail to the labels of people who share a name. Decisions refer to these labels, so the
    /// detail comes from a cell if possible: a line number would change when the roster is sorted.
    fn label_namesakes(&mut self) {
        let mut people_by_name: IndexMap<String, Vec<usize>> = IndexMap::new();
        for (index, person) in self.people.iter().enumerate() {
            people_by_name.entry(person.name.clone()).or_default().push(index);
        }
        for (name, namesakes) in people_by_name.iter().filter(|(_, people)| people.len() > 1) {
            let column = self.column_that_differs(namesakes);
            for &person in namesakes {
                let line = self.line_of(person);
                let detail = match (column, &self.people[person].id) {
                    (Some(_), Some(id)) if column == self.columns.id => id.clone(),
                    (Some(column), _) => text::escape(line.cell(column)),
                    (None, _) => format!("line {}", line.number),
                };
                self.people[person].label = format!("{name} ({detail})");
            }
        }
    }

    fn column_that_differs(&self, people: &[usize]) -> Option<usize> {
        let preferred = self.columns.id.iter().chain(&self.columns.logins).copied();
        preferred.chain(0..self.line_of(people[0]).width()).find(|&column| {
            let mut seen = HashSet::from([""]);
            people.iter().all(|&person| seen.insert(self.line_of(person).cell(column)))
        })
    }
}

impl Person {
    /// The person on a line of the sheet. There is none on a line of dashes, on repeated headings, on
    /// a line of totals, or on a line such as Canvas's "Points Possible", which has no id.
    fn on_line(sheet: &Sheet, columns: &Columns, index: usize) -> Option<Self> {
        let line = &sheet.lines[index];
        let identifier = columns.id.map_or("", |column| line.cell(column));
        let id = match columns::split_identifier(identifier) {
            Some((_, number)) if columns.platform.is_moodle() => number,
            _ => identifier,
        };
        let lacks_its_id = id.is_empty() && columns.platform.has_ids_in_downloads();
        if lacks_its_id || line.cells == sheet.heading_cells() {
            return None;
        }
        let parts = columns.name.iter().flat_map(|&column| line.cell(column).split_whitespace());
        let full_name = parts.collect::<Vec<_>>().join(" ");
        let logins = columns.logins.iter().map(|&column| line.cell(column));
        let mut names = [full_name.as_str()].into_iter().chain(logins).chain([identifier]);
        let name = text::escape(names.find(|name| name.contains(char::is_alphanumeric))?);
        if SUMMARIES.contains(&names::key(&name).as_str()) {
            return None;
        }
        let id = (!id.is_empty()).then(|| text::escape(id));
        Some(Self { line: index, label: name.clone(), name, id })
    }
}
