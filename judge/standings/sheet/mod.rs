//! A CSV file that remembers where each cell stands in its text, so that cells can be filled in and
//! lines added while every other byte stays as it was.

mod repeats;
mod workbook;

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8};

use crate::{files, text};
use workbook::Workbook;

/// Enough for Moodle's worksheet of the largest class.
const MAX_BYTES: u64 = 4 << 20;
/// Lines and cells take far more memory than their text, so they have limits of their own.
const MAX_LINES: usize = 30_000;
const MAX_CELLS: usize = 500_000;
/// Titles may stand above the headings.
const MAX_TITLE_LINES: usize = 20;
/// How many of a workbook's sheets are searched for the list.
const MAX_SHEETS: usize = 10;
/// The delimiters that are tried, in order of preference.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// The byte order mark. Without it, Excel reads UTF-8 as the local code page.
const BOM: &str = "\u{feff}";

pub struct Sheet {
    /// The file's name, escaped for messages.
    pub file: String,
    pub delimiter: char,
    /// The lines that have anything in them.
    pub lines: Vec<Line>,
    /// The index of the line of headings. A bare list has none.
    pub headings: Option<usize>,
    /// Says which sheet of a workbook was read, if it has several.
    pub warning: Option<String>,
    text: String,
    encoding: &'static Encoding,
    has_bom: bool,
}

#[derive(Default)]
pub struct Line {
    /// The line's number in the file, counted from 1.
    pub number: usize,
    /// The values of the cells, unquoted and trimmed.
    pub cells: Vec<String>,
    /// Where each cell stands in the text, with its quotes.
    spans: Vec<Range<usize>>,
}

/// A new value for one cell.
pub struct Edit {
    /// An index into [`Sheet::lines`].
    pub line: usize,
    pub column: usize,
    pub value: String,
}

/// The kinds of file that may be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formats {
    /// This is for a file that will be written back.
    Csv,
    /// A workbook is read as if it had been saved as CSV.
    CsvOrWorkbook,
}

/// Says whether a line could be the headings.
pub type IsHeading<'a> = &'a dyn Fn(&Line) -> bool;

impl Line {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The number of cells, without the empty ones at the end.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

impl Sheet {
    pub fn read(
        path: &Path,
        formats: Formats,
        encoding: Option<&'static Encoding>,
        is_heading: IsHeading,
    ) -> anyhow::Result<Self> {
        let file = text::path(path);
        let bytes = files::read_small(path, MAX_BYTES)?;
        if !workbook::is_workbook(&bytes) {
            return Self::decode(file, &bytes, encoding, is_heading);
        }
        ensure!(formats == Formats::CsvOrWorkbook, "{file} is a workbook: save it as CSV");
        Self::from_workbook(file, &bytes, is_heading)
    }

    /// Takes the first sheet that has headings, or else the first that is not empty.
    fn from_workbook(file: String, bytes: &[u8], is_heading: IsHeading) -> anyhow::Result<Self> {
        let mut workbook = Workbook::open(bytes).context(file.clone())?;
        let names = workbook.sheet_names();
        let mut chosen: Option<(&String, Self)> = None;
        for name in names.iter().take(MAX_SHEETS) {
            let text = workbook.read_as_csv(name, MAX_BYTES as usize).context(file.clone())?;
            let sheet = Self::parse(file.clone(), text, &[','], is_heading)?;
            if sheet.headings.is_some() {
                chosen = Some((name, sheet));
                break;
            }
            if chosen.is_none() && !sheet.lines.is_empty() {
                chosen = Some((name, sheet));
            }
        }
        let (name, sheet) = chosen.with_context(|| format!("{file} is empty"))?;
        let warning = (names.len() > 1).then(|| {
            format!("{file} has {} sheets, and only {} is read", names.len(), text::quote(name))
        });
        Ok(Self { warning, ..sheet })
    }

    fn decode(
        file: String,
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
        is_heading: IsHeading,
    ) -> anyhow::Result<Self> {
        let (text, encoding) = files::decode_as(bytes, encoding);
        // Bytes that were not understood could not be written back as they were.
        let is_damaged = text.contains('\u{fffd}') && str::from_utf8(bytes).is_err();
        ensure!(
            !is_damaged,
            "{file} is not text in the encoding {}: save it as CSV in UTF-8",
            encoding.name()
        );
        let sheet = Self::parse(file, text.into_owned(), &DELIMITERS, is_heading)?;
        Ok(Self { encoding, has_bom: Encoding::for_bom(bytes).is_some(), ..sheet })
    }

    /// A sheet that has only its headings, for a file that does not exist yet.
    pub fn new(path: &Path, headings: &[&str]) -> anyhow::Result<Self> {
        Self::parse(text::path(path), headings.join(",") + "\n", &[','], &|_| true)
    }

    /// Splits the text into cells, with whichever of `delimiters` explains it best.
    fn parse(
        file: String,
        text: String,
        delimiters: &[char],
        is_heading: IsHeading,
    ) -> anyhow::Result<Self> {
        let read = |delimiter| -> anyhow::Result<Reading> {
            let lines = split(&text, delimiter).context(file.clone())?;
            Ok(Reading { delimiter, headings: find_headings(&lines, is_heading), lines })
        };
        let mut best = read(delimiters[0])?;
        for &delimiter in &delimiters[1..] {
            let reading = read(delimiter)?;
            if reading.fit() > best.fit() {
                best = reading;
            }
        }
        let Reading { delimiter, lines, headings } = best;
        let sheet = Self {
            file,
            delimiter,
            lines,
            headings,
            warning: None,
            text,
            encoding: UTF_8,
            has_bom: true,
        };
        sheet.check_cells()?;
        Ok(sheet)
    }

    /// Fails if a stray quote or delimiter has moved cells out of their columns.
    fn check_cells(&self) -> anyhow::Result<()> {
        for line in &self.lines {
            let mut cells = line.spans.iter().map(|span| self.text[span.clone()].trim_end());
            ensure!(
                !cells.any(has_unclosed_quote),
                "{}: a quote is never closed",
                self.place(line)
            );
        }
        let Some(headings) = self.heading_line() else { return Ok(()) };
        if let Some((_, line)) = self.body().find(|(_, line)| line.width() > headings.cells.len()) {
            bail!(
                "{}: {} cells stand under {} headings: put quotes round a cell with {:?} in it, or give every column a heading",
                self.place(line),
                line.width(),
                headings.cells.len(),
                self.delimiter
            );
        }
        Ok(())
    }

    pub fn heading_line(&self) -> Option<&Line> {
        self.headings.map(|index| &self.lines[index])
    }

    /// The headings, or nothing for a bare list.
    pub fn heading_cells(&self) -> &[String] {
        self.heading_line().map_or(&[], |line| &line.cells)
    }

    /// The lines below the headings, each with its index.
    pub fn body(&self) -> impl Iterator<Item = (usize, &Line)> + Clone {
        self.lines.iter().enumerate().skip(self.headings.map_or(0, |index| index + 1))
    }

    /// The number of cells in the longest line, which is the index that a new column gets.
    pub fn column_count(&self) -> usize {
        self.lines.iter().map(|line| line.cells.len()).max().unwrap_or(0)
    }

    /// As in `roster.csv:7`.
    pub fn place(&self, line: &Line) -> String {
        format!("{}:{}", self.file, line.number)
    }

    /// The file's bytes after these changes. There is at most one edit for each line.
    pub fn edited(&self, mut edits: Vec<Edit>, new_lines: &[Vec<String>]) -> Vec<u8> {
        edits.sort_by_key(|edit| edit.line);
        let mut text = String::new();
        let mut copied = 0;
        for Edit { line, column, value } in edits {
            let spans = &self.lines[line].spans;
            let last = spans.len() - 1;
            match spans.get(column) {
                Some(span) => text += &self.text[copied..span.start],
                None => {
                    text += &self.text[copied..spans[last].end];
                    text.extend(std::iter::repeat_n(self.delimiter, column - last));
                }
            }
            text += &quoted(&value, self.delimiter);
            copied = spans[column.min(last)].end;
        }
        text += &self.text[copied..];
        if !new_lines.is_empty() {
            self.append(&mut text, new_lines);
        }
        self.encode(&text)
    }

    fn append(&self, text: &mut String, lines: &[Vec<String>]) {
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| self.text.contains(end));
        let line_end = line_end.unwrap_or("\n");
        // Some programs read nothing after DOS's end-of-file byte.
        text.truncate(text.trim_end_matches(['\x1a', '\0']).len());
        if !text.ends_with(['\n', '\r']) {
            *text += line_end;
        }
        for cells in lines {
            *text += &joined(cells, self.delimiter);
            *text += line_end;
        }
    }

    /// The file keeps its encoding, unless that is UTF-16 or lacks a letter that is now needed.
    fn encode(&self, text: &str) -> Vec<u8> {
        let (bytes, _, lacks_a_letter) = self.encoding.encode(text);
        if self.has_bom || lacks_a_letter {
            return [BOM, text].concat().into_bytes();
        }
        bytes.into_owned()
    }
}

/// Whether there is a file to keep. An empty one is as good as none.
pub fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// What a text looks like with one delimiter.
struct Reading {
    delimiter: char,
    lines: Vec<Line>,
    headings: Option<usize>,
}

impl Reading {
    /// How well the delimiter explains the text. A greater tuple is better. It compares the number of
    /// headings first, then how many lines split as they should, and then the delimiter itself.
    fn fit(&self) -> (usize, usize, bool) {
        let count_lines_wider_than =
            |width| self.lines.iter().filter(|line| line.width() > width).count();
        // A comma may well be part of a name, so any other delimiter is better evidence.
        let is_unusual_and_used = self.delimiter != ',' && count_lines_wider_than(1) > 0;
        match self.headings.map(|index| self.lines[index].width()) {
            Some(width) => (width, MAX_LINES - count_lines_wider_than(width), is_unusual_and_used),
            None => (0, count_lines_wider_than(1), is_unusual_and_used),
        }
    }
}

/// The first of the widest lines that could be headings. A title such as "Students" could be too,
/// but it is narrower.
fn find_headings(lines: &[Line], is_heading: IsHeading) -> Option<usize> {
    let top = 0..lines.len().min(MAX_TITLE_LINES + 1);
    top.filter(|&index| is_heading(&lines[index])).rev().max_by_key(|&index| lines[index].width())
}

/// A cell whose quote is never closed has swallowed whatever follows it.
fn has_unclosed_quote(cell: &str) -> bool {
    let spans_lines = cell.contains(['\n', '\r']);
    let has_odd_quotes = cell.matches('"').count() % 2 == 1;
    cell.starts_with('"') && (has_odd_quotes || (spans_lines && !cell.ends_with('"')))
}

fn quoted(value: &str, delimiter: char) -> String {
    if value.contains([delimiter, '"', '\n', '\r']) {
        format!("\"{}\"", value.replace('"', "\"\""))
    } else {
        value.to_owned()
    }
}

fn joined(cells: &[String], delimiter: char) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| quoted(cell, delimiter)).collect();
    cells.join(&delimiter.to_string())
}

/// The lines that have anything in them, apart from Excel's `sep=` line.
fn split(text: &str, delimiter: char) -> anyhow::Result<Vec<Line>> {
    let line_break = if text.contains('\n') { '\n' } else { '\r' };
    let mut fields = Fields::new(text, delimiter);
    let mut lines = Vec::new();
    let mut line = Line::default();
    let mut cell_count = 0;
    let mut number = 1;
    let mut counted_up_to = 0;
    while let Some(field) = fields.read() {
        line.cells.push(field.value);
        line.spans.push(field.span);
        ensure!(
            cell_count + line.cells.len() <= MAX_CELLS,
            "it has over {MAX_CELLS} cells: remove the columns that are not needed"
        );
        if !field.ends_line {
            continue;
        }
        let start = line.spans[0].start;
        number += text[counted_up_to..start].matches(line_break).count();
        counted_up_to = start;
        let complete = Line { number, ..std::mem::take(&mut line) };
        let names_delimiter = number == 1 && complete.cell(0).starts_with("sep=");
        if complete.width() > 0 && !names_delimiter {
            cell_count += complete.cells.len();
            lines.push(complete);
            ensure!(lines.len() <= MAX_LINES, "it has over {MAX_LINES} lines");
        }
    }
    Ok(lines)
}

struct Field {
    value: String,
    span: Range<usize>,
    ends_line: bool,
}

/// Reads a text cell by cell. `csv_core` is used because `csv` does not say where a cell stands.
struct Fields<'a> {
    text: &'a str,
    reader: csv_core::Reader,
    /// How many bytes of the text have been read.
    offset: usize,
    /// The reader writes each cell here. It has room for the longest possible one.
    buffer: Vec<u8>,
}

impl<'a> Fields<'a> {
    fn new(text: &'a str, delimiter: char) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
        Self { text, reader, offset: 0, buffer: vec![0; text.len() + 1] }
    }

    fn read(&mut self) -> Option<Field> {
        let start = self.offset;
        let mut length = 0;
        loop {
            let input = &self.text.as_bytes()[self.offset..];
            let (result, read, written) = self.reader.read_field(input, &mut self.buffer[length..]);
            self.offset += read;
            length += written;
            let ends_line = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => return None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
            };
            // The byte that ended the cell has been read too, unless the end of the text did that.
            let end = if input.is_empty() { self.offset } else { self.offset - 1 };
            let spelling = self.text[start..end].trim_start_matches(['\r', '\n']);
            let is_padding = |letter: char| letter.is_whitespace() || letter.is_control();
            let value = String::from_utf8_lossy(&self.buffer[..length]);
            let value = value.trim_matches(is_padding).to_owned();
            return Some(Field { value, span: end - spelling.len()..end, ends_line });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bare(text: &str) -> Sheet {
        let sheet = Sheet::parse("a.csv".into(), text.into(), &[';'], &|_| false).unwrap();
        Sheet { has_bom: false, ..sheet }
    }

    #[test]
    fn a_cell_is_filled_in_and_no_other_byte_changes() {
        let sheet = bare("a;\"b\"\r\n\r\n\"c\n;\";old;  x\r\n;;\r\nя");
        let read: Vec<_> =
            sheet.lines.iter().map(|line| (line.number, line.cells.join("|"))).collect();
        assert_eq!(read, [(1, "a|b".into()), (3, "c\n;|old|x".into()), (6, "я".into())]);
        let edits = (0..3).map(|line| Edit { line, column: 1, value: "1;5".into() }).collect();
        assert_eq!(
            String::from_utf8(sheet.edited(edits, &[])).unwrap(),
            "a;\"1;5\"\r\n\r\n\"c\n;\";\"1;5\";  x\r\n;;\r\nя;\"1;5\""
        );
    }

    #[test]
    fn a_new_line_ends_as_the_others_do() {
        let line = [vec!["x".to_owned(), "\"y\"".to_owned()]];
        for (before, after) in [
            ("a", "a\nx;\"\"\"y\"\"\"\n"),
            ("a\r\n\x1a", "a\r\nx;\"\"\"y\"\"\"\r\n"),
            ("a\rb", "a\rb\rx;\"\"\"y\"\"\"\r"),
        ] {
            assert_eq!(bare(before).edited(Vec::new(), &line), after.as_bytes());
        }
    }
}
