//! One game: relaying the dialogue and watching the process, until one of them ends.
//!
//! Theory of operation. One thread hears the solution, and looks at its use between two events.
//! Whatever stops the game, the same steps follow: measure, kill, then judge the lines that had not
//! been heard. They were printed before the thing that stopped the game, so an ending among them
//! outranks it.

use std::io::Write;

use anyhow::Context;

use super::Observer;
use super::meter::Meter;
use super::stderr::Capture;
use super::verdict::{Facts, Stop};
use crate::interactor::Code;
use crate::interactor::service::Reply;
use crate::results::{Blame, Failure};
use crate::system::{Event, Exit, Process, interrupt};

pub struct Record {
    pub process_id: u32,
    pub secret: Code,
    pub guesses: Vec<Code>,
    pub facts: Facts,
}

/// `relay` has the interactor judge some of the solution's output.
pub fn play(
    mut solution: impl Process,
    mut meter: Meter,
    relay: impl FnMut(&[u8]) -> Result<Reply, Failure>,
    observer: &mut dyn Observer,
) -> Result<Record, Failure> {
    let (guesses, stderr) = Default::default();
    let mut dialogue = Dialogue { relay, observer, standing: None, guesses, stderr };
    let stop = watch(&mut solution, &mut dialogue, &mut meter)?;
    let remains = solution.stop().context("cannot reap the solution").judge_failure()?;

    dialogue.hear_stderr(&remains.stderr);
    let exited_cleanly = stop == Stop::Ended && remains.exit == Exit::Code(0);
    // A last line with no newline counts only after a clean exit.
    let unheard = [&remains.stdout[..], if exited_cleanly { b"\n" } else { b"" }].concat();
    let Reply { ending, unfinished_line, secret, .. } = match dialogue.standing.take() {
        Some(standing) if standing.ending.is_some() => standing,
        _ => dialogue.hear(&unheard)?,
    };
    let Dialogue { mut guesses, stderr, .. } = dialogue;
    guesses.shrink_to_fit();
    let (moves, exit, usage) = (guesses.len(), remains.exit, meter.finish(remains.spent));
    let stderr = stderr.into_bytes();
    let facts = Facts { ending, unfinished_line, moves, stop, exit, usage, stderr };
    Ok(Record { process_id: remains.id, secret, guesses, facts })
}

fn watch(
    solution: &mut impl Process,
    dialogue: &mut Dialogue<impl FnMut(&[u8]) -> Result<Reply, Failure>>,
    meter: &mut Meter,
) -> Result<Stop, Failure> {
    let mut answers = Vec::new();
    loop {
        let event = solution.hear(meter.until_next_look(solution.clock()));
        let event = event.context("cannot watch the solution").judge_failure()?;
        let is_quiet = event.is_none();
        match event {
            Some(Event::Stdout(output)) => {
                let standing = dialogue.hear(output)?;
                let standing = dialogue.standing.insert(standing);
                if standing.ending.is_some() {
                    return Ok(Stop::Refereed);
                }
                answers.clear();
                standing.moves.iter().for_each(|made| _ = writeln!(answers, "{}", made.feedback));
                solution.tell(&answers);
            }
            Some(Event::Stderr(written)) => dialogue.hear_stderr(written),
            Some(Event::FileAccess(violation)) => return Ok(Stop::FileAccess(violation)),
            None => {}
        }
        let look_is_due = meter.until_next_look(solution.clock()).is_zero();
        if (is_quiet || look_is_due) && solution.has_ended() {
            return Ok(Stop::Ended);
        } else if look_is_due {
            interrupt::check()?;
            if let Some(alarm) = meter.sample(solution) {
                return Ok(Stop::Alarm(alarm));
            }
        }
    }
}

struct Dialogue<'a, Relay> {
    relay: Relay,
    observer: &'a mut dyn Observer,
    /// The interactor's latest word.
    standing: Option<Reply>,
    guesses: Vec<Code>,
    stderr: Capture,
}

impl<Relay: FnMut(&[u8]) -> Result<Reply, Failure>> Dialogue<'_, Relay> {
    fn hear(&mut self, output: &[u8]) -> Result<Reply, Failure> {
        let reply = (self.relay)(output)?;
        for &answered in &reply.moves {
            self.observer.on_move(answered);
            self.guesses.push(answered.guess);
        }
        Ok(reply)
    }

    fn hear_stderr(&mut self, written: &[u8]) {
        self.observer.on_stderr(written);
        self.stderr.push(written);
    }
}
