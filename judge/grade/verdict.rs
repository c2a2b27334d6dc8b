//! The verdict and its message, as a pure function of what happened. Messages hold no timings.

use super::habits::Habits;
use super::meter::Alarm;
use crate::interactor::referee::Ending;
use crate::language::{self, Language};
use crate::results::{Limits, ResourceUsage, Verdict};
use crate::system::{Exit, Violation};
use crate::text;

pub const STDERR_FOLLOWS: &str = ". Its stderr ends:\n";
const PROMPT: &str = r#"A prompt in input("...") is printed to stdout, and taken for a guess: call input() with none"#;
const UNIT: &str = "With the unit BowsCows, what is printed is no guess: call Test to ask";

/// Why the judge stopped watching.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The dialogue ended.
    Refereed,
    /// The process ended by itself.
    Ended,
    Alarm(Alarm),
    FileAccess(Violation),
}

pub struct Facts {
    /// How the dialogue ended, counting every line that was printed before the stop.
    pub ending: Option<Ending>,
    pub unfinished_line: Vec<u8>,
    pub moves: usize,
    pub stop: Stop,
    /// Evidence only with [`Stop::Ended`]; otherwise it is our own kill.
    pub exit: Exit,
    /// As it stood at the stop.
    pub usage: ResourceUsage,
    pub stderr: Vec<u8>,
}

pub fn decide(
    facts: &Facts,
    limits: Limits,
    language: Option<&Language>,
    habits: impl Fn() -> Habits,
) -> (Verdict, String) {
    let over_memory = || format!("used more than the limit of {} of memory", limits.memory);
    if facts.usage.over_memory(limits) {
        return (Verdict::MemoryLimit, over_memory());
    }
    if facts.usage.over_time(limits) {
        return (
            Verdict::TimeLimit,
            format!("used more than the limit of {} of CPU time", limits.time),
        );
    }
    if let Some(ending) = &facts.ending {
        let verdict = Verdict::from(ending);
        let prompt = verdict == Verdict::InvalidGuess && habits().prompts;
        return (verdict, if prompt { format!("{ending}. {PROMPT}") } else { ending.to_string() });
    }
    match (&facts.stop, facts.exit) {
        (Stop::FileAccess(violation), _) => (Verdict::FileAccess, file_access(violation, language)),
        (Stop::Alarm(alarm), _) => (Verdict::Idle, idle(facts, *alarm, limits, language, habits())),
        (_, Exit::Code(0)) => {
            let what = "exited with code 0 before it found the secret";
            let has_not_asked = facts.moves == 0 && habits().uses_the_unit;
            (Verdict::GaveUp, if has_not_asked { format!("{what}. {UNIT}") } else { what.into() })
        }
        _ if ran_out_of_memory(&facts.stderr) => {
            (Verdict::MemoryLimit, with_stderr(over_memory(), &facts.stderr))
        }
        (_, exit) => (Verdict::Crashed, with_stderr(exit.to_string(), &facts.stderr)),
    }
}

fn file_access(Violation { operation, path }: &Violation, language: Option<&Language>) -> String {
    let path = text::shorten(&text::path(path), 300);
    let habit = language.map_or("freopen, fopen or Assign", |language| &language.file_habit);
    format!(
        "tried to {operation} \"{path}\", and a solution may touch no file. Look for a leftover {habit}, and use only stdin and stdout"
    )
}

fn idle(
    facts: &Facts,
    alarm: Alarm,
    limits: Limits,
    language: Option<&Language>,
    habits: Habits,
) -> String {
    let due = format!("guess {}", facts.moves + 1);
    let what = match alarm {
        Alarm::Starved => format!("waits for an answer, but {due} has not arrived"),
        _ => format!(
            "reached the wall limit of {} s, mostly asleep, before {due}",
            limits.wall().as_secs_f64()
        ),
    };
    if !facts.unfinished_line.is_empty() {
        let cure = if habits.prompts { PROMPT } else { "End each guess with one" };
        return format!(
            "{what}: it printed {} with no newline. {cure}",
            text::quote(&facts.unfinished_line)
        );
    }
    let how = language.map(|language| format!(", with {}", language.flush)).unwrap_or_default();
    let speaks_first = "The solution speaks first: there is nothing to read before its first guess";
    match (facts.moves, habits.flushes) {
        (0, _) if habits.uses_the_unit => format!("{what}. {UNIT}"),
        (0, true) => format!("{what}. {speaks_first}"),
        (0, false) => format!("{what}. It must flush stdout after each guess{how}. {speaks_first}"),
        _ => format!(
            "{what}. It must flush stdout after each guess{how}, and read no further than the answer's line"
        ),
    }
}

/// An executable may be in any language, so every runtime's words count.
fn ran_out_of_memory(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    language::all()
        .iter()
        .flat_map(|language| &language.out_of_memory)
        .any(|words| stderr.contains(words))
}

fn with_stderr(message: String, stderr: &[u8]) -> String {
    const LINES: usize = 10;
    let stderr = text::escape_lines(stderr);
    // A Java or Node trace would push the error itself out of sight: keep two frames of each.
    let mut frames = 0;
    let is_telling = |line: &&str| {
        frames = if line.trim_start().starts_with("at ") { frames + 1 } else { 0 };
        frames <= 2 && !line.trim().is_empty()
    };
    let mut lines: Vec<&str> = stderr.lines().filter(is_telling).collect();
    // A sanitizer follows its finding with pages of memory map.
    if let Some(finding) = lines.iter().rposition(|line| line.starts_with("SUMMARY: ")) {
        lines = vec![lines[finding]];
    }
    if lines.is_empty() {
        return message;
    }
    format!("{message}{STDERR_FOLLOWS}{}", lines[lines.len().saturating_sub(LINES)..].join("\n"))
}

/// Shortens the lines of stderr in a message. A long path of ours must be out of them by now.
pub fn with_short_lines(message: String) -> String {
    const WIDTH: usize = 160;
    let Some((what, stderr)) = message.split_once(STDERR_FOLLOWS) else { return message };
    let lines = Vec::from_iter(stderr.lines().map(|line| text::shorten(line, WIDTH)));
    format!("{what}{STDERR_FOLLOWS}{}", lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const KILLED: Exit = Exit::Signal(9);

    fn facts(ending: Option<Ending>, stop: Stop, exit: Exit) -> Facts {
        Facts {
            ending,
            unfinished_line: vec![],
            moves: 0,
            stop,
            exit,
            usage: ResourceUsage::default(),
            stderr: vec![],
        }
    }

    fn using(milliseconds: u64, mib: u64, facts: Facts) -> Facts {
        let usage = ResourceUsage {
            cpu: Duration::from_millis(milliseconds),
            memory_kib: mib * 1024,
            ..ResourceUsage::default()
        };
        Facts { usage, ..facts }
    }

    #[test]
    fn the_first_thing_that_happened_decides() {
        let won = || Some(Ending::Solved);
        let opened = || Stop::FileAccess(Violation { operation: "read", path: "Input.txt".into() });
        let said = |stderr: &str, facts| Facts { stderr: stderr.into(), ..facts };
        let table = [
            (facts(won(), Stop::Refereed, KILLED), Verdict::Solved),
            (facts(won(), Stop::Ended, Exit::Signal(6)), Verdict::Solved),
            (facts(won(), opened(), KILLED), Verdict::Solved),
            (facts(won(), Stop::Alarm(Alarm::WallLimit), KILLED), Verdict::Solved),
            (using(1000, 256, facts(won(), Stop::Refereed, KILLED)), Verdict::Solved),
            (using(1001, 1, facts(won(), Stop::Refereed, KILLED)), Verdict::TimeLimit),
            (using(1, 257, facts(won(), Stop::Refereed, KILLED)), Verdict::MemoryLimit),
            (using(1, 257, facts(None, Stop::Ended, Exit::Signal(11))), Verdict::MemoryLimit),
            (using(1001, 1, facts(None, opened(), KILLED)), Verdict::TimeLimit),
            (
                facts(Some(Ending::LineTooLong(vec![])), Stop::Ended, Exit::Code(1)),
                Verdict::InvalidGuess,
            ),
            (facts(Some(Ending::MoveLimit(9)), Stop::Refereed, KILLED), Verdict::MoveLimit),
            (facts(None, opened(), KILLED), Verdict::FileAccess),
            (facts(None, Stop::Alarm(Alarm::Starved), KILLED), Verdict::Idle),
            (facts(None, Stop::Ended, Exit::Code(0)), Verdict::GaveUp),
            (facts(None, Stop::Ended, Exit::Code(3)), Verdict::Crashed),
            (said("MemoryError", facts(None, Stop::Ended, Exit::Code(1))), Verdict::MemoryLimit),
            (said("MemoryError", facts(won(), Stop::Ended, Exit::Code(1))), Verdict::Solved),
        ];
        for (row, (facts, verdict)) in table.iter().enumerate() {
            assert_eq!(
                decide(facts, Limits::default(), None, Habits::default).0,
                *verdict,
                "row {row}"
            );
        }
    }
}
