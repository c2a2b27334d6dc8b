//! The list of a class, as a course system exports it or a teacher types it.

mod columns;
mod enrolment;
mod gradebook;
mod names;
mod sheet;

use std::cmp::Reverse;
use std::path::Path;

use anyhow::{bail, ensure};
use encoding_rs::Encoding;

pub use gradebook::Gradebook;

use super::intake::MAX_CONTESTANTS;
use crate::files;
use crate::interactor::Points;
use crate::text;
use columns::{Columns, Platform};
use sheet::SheetLine;

const MAX_BYTES: u64 = 32 << 20;

pub struct Roster {
    /// Escaped.
    file: String,
    text: String,
    encoding: &'static Encoding,
    /// Whether the file begins with a byte order mark, which is not in the text.
    is_marked: bool,
    delimiter: u8,
    lines: Vec<SheetLine>,
    columns: Columns,
    people: Vec<Member>,
}

struct Member {
    /// Among the lines.
    line: usize,
    name: String,
    id: Option<String>,
}

/// With a decimal point or a decimal comma.
fn number(cell: &str) -> Option<Points> {
    cell.replace(',', ".").parse().ok()
}

impl Roster {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let (file, saved) = (text::path(path), files::read_small(path, MAX_BYTES)?);
        ensure!(
            !saved.starts_with(b"PK\x03\x04") && !saved.starts_with(b"\xd0\xcf\x11\xe0"),
            "{file} is a workbook: save it as CSV"
        );
        let (text, encoding) = files::decode(&saved);
        let (text, is_marked) = (text.into_owned(), Encoding::for_bom(&saved).is_some());
        let readings = sheet::DELIMITERS.into_iter().map(|delimiter| {
            let mut lines = sheet::parse(&text, delimiter);
            // Excel's own way to name the delimiter.
            lines.retain(|line| line.number > 1 || !line.cell(0).starts_with("sep="));
            (delimiter, Columns::of(&lines), lines)
        });
        let (delimiter, columns, lines) = readings
            .min_by_key(|(delimiter, columns, lines)| Reverse(fit(*delimiter, columns, lines)))
            .expect("there are delimiters");
        let mut roster =
            Self { file, text, encoding, is_marked, delimiter, lines, columns, people: Vec::new() };
        roster.people = roster.find_people()?;
        Ok(roster)
    }

    fn find_people(&self) -> anyhow::Result<Vec<Member>> {
        let Self { file, lines, columns, .. } = self;
        let headings = columns.headings.map(|at| &lines[at]);
        let mut people = Vec::new();
        for (index, line) in lines.iter().enumerate().skip(lines.len() - columns.body(lines).len())
        {
            let place = format!("{file}:{}", line.number);
            ensure!(!line.has_unclosed_quote(&self.text), "{place}: a quote is never closed");
            if let Some(headings) = headings.filter(|headings| line.width() > headings.cells.len())
            {
                bail!(
                    "{place}: {} cells stand under {} headings: put quotes round a cell with {:?} in it",
                    line.width(),
                    headings.cells.len(),
                    char::from(self.delimiter)
                );
            }
            let cells = |columns: &[usize]| -> Vec<&str> {
                columns.iter().map(|&at| line.cell(at)).filter(|cell| !cell.is_empty()).collect()
            };
            let identifier = columns.id.map_or("", |column| line.cell(column));
            let id = match columns.platform {
                Platform::Moodle => identifier.rsplit(|it: char| !it.is_ascii_digit()).next(),
                _ => Some(identifier),
            };
            let id = id.filter(|id| !id.is_empty());
            let name = cells(&columns.name).join(" ");
            let name = [&*name].into_iter().chain(cells(&columns.logins)).chain([identifier]);
            let name =
                name.map(str::split_whitespace).map(Vec::from_iter).find(|it| !it.is_empty());
            // Canvas has lines such as "Points Possible" among the people, and a typed list has rules.
            let is_nobody = (id.is_none() && self.has_the_platforms_ids())
                || !line.cells.iter().any(|cell| cell.contains(char::is_alphanumeric))
                || headings.is_some_and(|headings| headings.cells == line.cells);
            if let Some(words) = name.filter(|_| !is_nobody) {
                let (name, id) = (text::escape(words.join(" ")), id.map(text::escape));
                people.push(Member { line: index, name, id });
            }
        }
        ensure!(!people.is_empty(), "{file} lists nobody: put a name on each line");
        ensure!(people.len() <= MAX_CONTESTANTS, "{file} lists over {MAX_CONTESTANTS} people");
        Ok(people)
    }

    fn has_the_platforms_ids(&self) -> bool {
        matches!(self.columns.platform, Platform::Moodle | Platform::Canvas)
    }

    fn line_of(&self, person: usize) -> &SheetLine {
        &self.lines[self.people[person].line]
    }
}

/// How well a delimiter explains the file: more is better.
fn fit(delimiter: u8, columns: &Columns, lines: &[SheetLine]) -> (usize, isize, bool) {
    let count = |wider_than| lines.iter().filter(|line| line.width() > wider_than).count() as isize;
    // A comma may well be part of a name.
    let is_telling = delimiter != b',' && count(1) > 0;
    match columns.headings.map(|at| lines[at].width()) {
        Some(width) => (width, -count(width), is_telling),
        None => (0, count(1), is_telling),
    }
}
