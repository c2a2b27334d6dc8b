//! The roster, written back with the marks in it.

use std::collections::HashMap;

use anyhow::{Context, bail, ensure};

use super::columns::Platform;
use super::enrolment::Enrolment;
use super::sheet::SheetLine;
use super::{Roster, names, number};
use crate::interactor::Points;
use crate::results::standings::Standings;
use crate::standings::people::Contestant;
use crate::text;

const NEW_HEADING: &str = "Score";

pub struct Gradebook<'a> {
    roster: &'a Roster,
    column: usize,
    /// For a column that the roster does not have yet.
    heading: Option<String>,
}

impl<'a> Gradebook<'a> {
    /// Settles where the marks go: under `heading`, or else where the roster leaves no doubt.
    pub fn new(roster: &'a Roster, heading: Option<&str>) -> anyhow::Result<Self> {
        let Roster { file, lines, columns, .. } = roster;
        let headings = columns.headings.map_or(&[][..], |at| &lines[at].cells);
        let is_wanted = |&column: &usize| {
            let own = &headings[column];
            let title = assignment(own).filter(|_| columns.platform == Platform::Canvas);
            heading.map_or(title.is_some(), |heading| {
                [own, title.unwrap_or(own)].map(names::key).contains(&names::key(heading))
            })
        };
        let wanted: Vec<usize> = (0..headings.len()).filter(is_wanted).collect();
        let column = match (&wanted[..], columns.platform) {
            (&[only], _) => Some(only),
            ([], Platform::GitHub | Platform::None) => columns.mark.filter(|_| heading.is_none()),
            ([], Platform::Moodle) if heading.is_none() => columns.mark,
            _ => {
                let fit = headings.iter().filter(|own| assignment(own).is_some());
                let choices: String = fit.map(|own| format!("\n{}", text::quote(own))).collect();
                bail!("{file}: name the one column for the marks with --gradebook-column{choices}");
            }
        };
        ensure!(
            columns.platform != Platform::Moodle || !headings.iter().any(|own| own == "Scale"),
            "{file}: the assignment is graded on a scale of words: have Moodle grade it in points"
        );
        ensure!(
            column
                .is_none_or(|column| !columns.name.contains(&column) && columns.id != Some(column)),
            "{file}: the marks would take the place of the names: choose another --gradebook-column"
        );
        let end = lines.iter().map(|line| line.cells.len()).max().unwrap_or(1);
        let heading = column.is_none().then(|| heading.unwrap_or(NEW_HEADING).to_owned());
        let gradebook = Self { roster, column: column.unwrap_or(end), heading };
        for person in 0..roster.people.len() {
            gradebook.maximum(roster.line_of(person))?;
        }
        Ok(gradebook)
    }

    /// What a full score is worth there, if the roster says, and how that is spelt.
    fn maximum(&self, own: &'a SheetLine) -> anyhow::Result<Option<(Points, &'a str)>> {
        let Roster { file, lines, columns, people, .. } = self.roster;
        let (line, column) = match (columns.platform, columns.maximum) {
            // "Points Possible" is the last line before the people.
            (Platform::Canvas, _) if columns.headings != Some(people[0].line - 1) => {
                (&lines[people[0].line - 1], self.column)
            }
            (_, Some(column)) => (own, column),
            _ => return Ok(None),
        };
        let cell = line.cell(column);
        if cell.is_empty() {
            return Ok(None);
        }
        let most = number(cell).with_context(|| {
            format!(
                "{file}:{}: the most to score is {}, which is no number",
                line.number,
                text::quote(cell)
            )
        })?;
        Ok((!most.is_zero()).then_some((most, cell)))
    }

    /// The file's new content.
    pub fn fill(
        &self,
        enrolment: &Enrolment,
        contestants: &[Contestant],
        standings: &Standings,
    ) -> anyhow::Result<Vec<u8>> {
        let Roster { text, encoding, is_marked, lines, columns, delimiter, .. } = self.roster;
        let scores: HashMap<&str, u64> =
            standings.rows.iter().map(|row| (&*row.entry.name, row.score.rounded())).collect();
        let full = standings.max_score().rounded().max(1);
        let heading = self.heading.as_ref().zip(columns.headings);
        let mut edits = Vec::from_iter(
            heading.map(|(heading, at)| lines[at].edit(self.column, heading, *delimiter)),
        );
        for (person, owner) in enrolment.0.iter().enumerate() {
            let (line, owner) = (self.roster.line_of(person), owner.map(|at| &contestants[at]));
            let old = line.cell(self.column);
            // Canvas marks the excused with EX, and those who were not given the task with N/A.
            let is_settled = |owner: &Contestant| {
                ["EX", "N/A"].contains(&old) || (owner.is_absent() && !old.is_empty())
            };
            let mark = match owner.filter(|owner| !is_settled(owner)) {
                Some(owner) => self.mark(scores[&*owner.name], full, line)?,
                None if self.heading.is_some() => String::new(),
                None => continue,
            };
            edits.push(line.edit(self.column, &mark, *delimiter));
        }
        let (mut filled, mut copied) = (String::from(if *is_marked { "\u{feff}" } else { "" }), 0);
        for (span, value) in edits {
            filled.extend([&text[copied..span.start], &value]);
            copied = span.end;
        }
        Ok(encoding.encode(&(filled + &text[copied..])).0.into_owned())
    }

    /// The official score, scaled to two decimal places if the roster has a maximum of its own.
    fn mark(&self, score: u64, full: u64, line: &'a SheetLine) -> anyhow::Result<String> {
        let Some((most, spelt)) = self.maximum(line)? else { return Ok(score.to_string()) };
        let mark = (most.to_f64() * 100.0 * score as f64 / full as f64).round() / 100.0;
        let mark = mark.min(most.to_f64()).to_string();
        let has_comma =
            spelt.contains(',') || (!spelt.contains('.') && self.roster.delimiter == b';');
        Ok(if has_comma { mark.replace('.', ",") } else { mark })
    }
}

/// The title in a heading of Canvas's such as `Bulls and Cows (5120)`.
fn assignment(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some(title)
}
