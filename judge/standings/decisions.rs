//! The decisions file: a CSV file in which cowjudge asks what it cannot know, and the organiser
//! answers. Lines are only ever added to it.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, ensure};

use super::mark::Mark;
use super::sheet::{Formats, Line, Sheet};
use crate::{files, text};

const HEADINGS: [&str; 5] = ["Submission", "Person", "Program", "Mark", "Question"];

/// A line with at least one answer. Its texts are escaped.
pub struct Decision {
    /// The file and the line, as in `decisions.csv:3`.
    pub place: String,
    pub submission: String,
    pub person: Option<String>,
    pub program: Option<String>,
    pub mark: Option<Mark>,
    /// Whether a line for this submission has a question. Then cowjudge wrote the name, so it is
    /// not misspelt even if this run has no such submission.
    pub was_asked: bool,
}

pub struct Question {
    /// The name of the row in the standings.
    pub submission: String,
    /// The question about whose work it is, as in `Is this Katharine Wu?`.
    pub about_owner: Option<String>,
    /// Why the score cannot be taken for the mark, as a sentence.
    pub doubt: Option<String>,
    /// What the organiser is asked to do about that doubt.
    pub about_work: Option<&'static str>,
}

impl Question {
    pub fn text(&self) -> String {
        self.with_doubt(self.doubt.as_deref())
    }

    /// The question without the doubt, for a reader who has just seen that in the standings.
    pub fn short_text(&self) -> String {
        self.with_doubt(None)
    }

    fn with_doubt(&self, doubt: Option<&str>) -> String {
        let sentences = [self.about_owner.as_deref(), doubt, self.about_work];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

pub struct DecisionsFile {
    sheet: Sheet,
    /// The index of the column for each of [`HEADINGS`].
    columns: [usize; 5],
    exists: bool,
}

/// A name as a cell of the file has it. A spreadsheet may keep or drop the apostrophe that stops a
/// name from being a formula, so names are compared in this form.
pub fn as_cell(name: &str) -> String {
    text::no_formula(name.trim())
}

impl DecisionsFile {
    /// A file that does not exist yet, or is empty, has no decisions.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let column_of = |cells: &[String], heading: &str| {
            cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading))
        };
        let exists = super::sheet::has_content(path);
        let sheet = if exists {
            Sheet::read(path, Formats::Csv, None, &|line| {
                column_of(&line.cells, HEADINGS[0]).is_some()
            })?
        } else {
            Sheet::new(path, &HEADINGS)?
        };
        let mut columns = [0; 5];
        for (column, heading) in columns.iter_mut().zip(HEADINGS) {
            *column = column_of(sheet.heading_cells(), heading).with_context(|| {
                format!(
                    "{} has no column {heading}: a decisions file has the headings {}",
                    sheet.file,
                    HEADINGS.join(",")
                )
            })?;
        }
        Ok(Self { sheet, columns, exists })
    }

    /// The cells of a line, in the order of [`HEADINGS`].
    fn cells<'a>(&self, line: &'a Line) -> [&'a str; 5] {
        self.columns.map(|column| line.cell(column))
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.sheet
            .body()
            .map(|(_, line)| line)
            .filter(|line| line.cells != self.sheet.heading_cells())
    }

    fn is_answered(&self, line: &Line) -> bool {
        let [_, person, program, mark, _] = self.cells(line);
        [person, program, mark].iter().any(|answer| !answer.is_empty())
    }

    pub fn decisions(&self) -> anyhow::Result<Vec<Decision>> {
        let asked: HashSet<&str> = self
            .lines()
            .map(|line| self.cells(line))
            .filter(|[.., question]| !question.is_empty())
            .map(|[submission, ..]| submission)
            .collect();
        let read = |line: &Line| {
            let place = self.sheet.place(line);
            let [submission, person, program, mark, _] = self.cells(line);
            ensure!(!submission.is_empty(), "{place}: the line has an answer, but no Submission");
            let answer = |cell: &str| (!cell.is_empty()).then(|| text::escape(cell));
            let number = (!mark.is_empty()).then(|| mark.parse()).transpose();
            Ok(Decision {
                submission: text::escape(submission),
                person: answer(person),
                program: answer(program),
                mark: number
                    .with_context(|| format!("{place}: the Mark is {}", text::quote(mark)))?,
                was_asked: asked.contains(submission),
                place,
            })
        };
        self.lines().filter(|line| self.is_answered(line)).map(read).collect()
    }

    /// Adds the questions that the file does not have yet, and creates the file if need be.
    pub fn append(&self, path: &Path, questions: &[Question]) -> anyhow::Result<()> {
        let mut waiting = HashSet::new();
        let mut answered = HashSet::new();
        for line in self.lines() {
            let [submission, .., question] = self.cells(line);
            if self.is_answered(line) {
                answered.insert((as_cell(submission), as_cell(question)));
            } else {
                waiting.insert(as_cell(submission));
            }
        }
        let [submission_column, .., question_column] = self.columns;
        let mut new_lines = Vec::new();
        for question in questions {
            let submission = as_cell(&question.submission);
            let text = as_cell(&question.text());
            let is_answered = answered.contains(&(submission.clone(), text.clone()));
            if !waiting.contains(&submission) && !is_answered {
                let mut cells = vec![String::new(); self.sheet.heading_cells().len()];
                cells[submission_column] = submission;
                cells[question_column] = text;
                new_lines.push(cells);
            }
        }
        if self.exists && new_lines.is_empty() {
            return Ok(());
        }
        files::replace(path, |out| out.write_all(&self.sheet.edited(Vec::new(), &new_lines)))
    }
}
