//! GitHub Actions: the step summary, and annotations.

use std::fmt;
use std::io::{self, Write};

use super::inert::{Inert, Spelling};
use super::{Format, Subject, failures, markdown, summary};
use crate::results::Ruling;
use crate::text;

/// GitHub drops a step's whole summary if it is any larger.
pub const SUMMARY_LIMIT: u64 = 1 << 20;
/// GitHub shows no more of one level for a step.
const MOST_ANNOTATIONS: usize = 10;
const CUT: &str = "\nThe rest is left out: a step's summary holds 1 MiB.\n";

/// The Markdown report and the gates' rulings in at most `room` bytes; nothing if no line fits.
pub fn step_summary(subject: Subject, rulings: &[Ruling], room: usize) -> io::Result<Vec<u8>> {
    let mut text = b"\n".to_vec();
    Format::Markdown.write(&mut text, subject, None)?;
    for Ruling { passed, reason } in rulings {
        writeln!(text, "\n### Gate {}", if *passed { "passed" } else { "failed" })?;
        markdown::write_verbatim(&mut Inert::new(&mut text, Spelling::Backslash), reason)?;
    }
    if text.len() > room {
        let fitting = &text[..room.saturating_sub(CUT.len())];
        let Some(end) = fitting.iter().rposition(|&byte| byte == b'\n').filter(|&end| end > 0)
        else {
            return Ok(Vec::new());
        };
        text.truncate(end + 1);
        text.extend(CUT.as_bytes());
    }
    Ok(text)
}

/// It displays as a workflow command.
pub struct Annotation {
    /// Whether it is a reason why the step fails.
    is_error: bool,
    title: String,
    message: String,
}

pub fn annotations(subject: Subject, rulings: &[Ruling]) -> Vec<Annotation> {
    let mut annotations = Vec::new();
    let mut add =
        |is_error, title, message| annotations.push(Annotation { is_error, title, message });
    match subject {
        Subject::Run(results) => {
            let solution = &results.solution;
            for ruling in rulings.iter().filter(|ruling| !ruling.passed) {
                add(true, format!("{solution}: gate failed"), ruling.reason.clone());
            }
            for failures in failures::of(results) {
                let group = &failures.groups[0];
                add(
                    rulings.is_empty() || rulings.iter().any(|ruling| !ruling.passed),
                    format!("{solution}: {}", failures.title()),
                    format!("In {}: {}", group.names(), group.message_with_replay(results)),
                );
            }
        }
        Subject::Standings(standings) => {
            for ruling in rulings.iter().filter(|ruling| !ruling.passed) {
                add(true, "Standings: gate failed".to_owned(), ruling.reason.clone());
            }
            for entry in standings.rows.iter().map(|row| &row.entry) {
                let failures = summary::failures_of(entry);
                if !entry.has_started() {
                    add(false, format!("{}: not graded", entry.name), entry.message.clone());
                } else if !failures.is_empty() {
                    add(false, format!("{}: {failures}", entry.name), entry.message.clone());
                }
            }
        }
    }
    annotations.truncate(MOST_ANNOTATIONS);
    annotations
}

impl fmt::Display for Annotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let encode = |text: &str| {
            let text = text::shorten(text, 4000);
            text.replace('%', "%25").replace('\n', "%0A").replace("##[", "##\\u005b")
        };
        let level = if self.is_error { "error" } else { "warning" };
        let title = encode(&self.title).replace(':', "%3A").replace(',', "%2C");
        write!(f, "::{level} title={title}::{}", encode(&self.message))
    }
}
