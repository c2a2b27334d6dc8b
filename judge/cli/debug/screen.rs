//! The game as a person reads it: a row for each move, the advice below it, and the verdict.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::feed::{Detail, FeedItem};
use crate::cli::layout::{self, BOLD, Board, DIM};
use crate::coach::{Advice, Review, Suggestion, Summary};
use crate::grade::{Diagnosis, Grader, Played};
use crate::interactor::Rules;
use crate::text;

/// This puts the advice on a move under its guess.
const INDENT: &str = "      ";

pub struct Screen<'a> {
    grader: &'a Grader<'a>,
    review: Review<'a>,
    summary: Summary,
    board: Board,
    detail: Detail,
    has_heading: bool,
    /// The number of the last move that was shown, or 0 before the first.
    last_shown: usize,
    /// The better guess of the last move shown. It is not repeated while the moves teach nothing.
    last_suggestion: Option<Suggestion>,
    /// The latest move, if it was left out. It is shown after all if it turns out to be the last.
    left_out_move: Option<Advice>,
    /// The lines of stderr shown since the last move.
    recent_stderr: Vec<String>,
}

impl<'a> Screen<'a> {
    pub fn new(grader: &'a Grader, review: Review<'a>, rules: Rules, detail: Detail) -> Self {
        Self {
            grader,
            review,
            summary: Summary::default(),
            board: Board::new(rules),
            detail,
            has_heading: false,
            last_shown: 0,
            last_suggestion: None,
            left_out_move: None,
            recent_stderr: Vec::new(),
        }
    }

    fn forget_the_game(&mut self) {
        self.review.restart();
        self.summary = Summary::default();
        self.has_heading = false;
        self.last_shown = 0;
        self.last_suggestion = None;
        self.left_out_move = None;
        self.recent_stderr.clear();
    }

    pub fn show(&mut self, out: &mut dyn Write, event: FeedItem) -> io::Result<()> {
        if !self.has_heading && event != FeedItem::LastMoveMade {
            self.has_heading = true;
            let counts = if self.review.position().is_some() { "  Possible secrets" } else { "" };
            writeln!(out, "\n{BOLD}{}{counts}{BOLD:#}", self.board.heading())?;
        }
        match event {
            FeedItem::Move(answered) => {
                let advice = self.review.advise(answered);
                let is_turning_point = self.summary.add(&advice);
                self.left_out_move = None;
                self.recent_stderr.clear();
                if is_turning_point || advice.number <= self.detail.moves {
                    return self.show_move(out, advice);
                }
                self.left_out_move = Some(advice);
                Ok(())
            }
            FeedItem::Restart => {
                self.forget_the_game();
                writeln!(out, "The solution was killed, so the game starts again.")
            }
            FeedItem::LastMoveMade => {
                self.left_out_move.take().map_or(Ok(()), |last| self.show_move(out, last))
            }
            FeedItem::Stderr(line) => {
                let line = self.grader.with_users_paths(text::escape_lines(line));
                writeln!(out, "{DIM}stderr |{DIM:#} {line}")?;
                self.recent_stderr.push(line);
                Ok(())
            }
            FeedItem::StderrLeftOut(bytes) => writeln!(
                out,
                "{DIM}stderr : {} left out; --show-stderr N shows more{DIM:#}",
                text::count(bytes, "byte")
            ),
        }
    }

    fn show_move(&mut self, out: &mut dyn Write, mut advice: Advice) -> io::Result<()> {
        let left_out = advice.number - self.last_shown - 1;
        if left_out > 0 {
            let moves = text::count(left_out, "move");
            writeln!(out, "{DIM} ...  {moves} left out; --show-moves N shows more{DIM:#}")?;
        }
        self.last_shown = advice.number;
        let is_same_suggestion = self.last_suggestion == advice.better;
        self.last_suggestion = advice.better;
        if is_same_suggestion && advice.teaches_nothing {
            advice.better = None;
        }

        let row = self.board.row(advice.number, advice.guess, advice.feedback);
        let counts = match advice.before.zip(advice.after) {
            Some((before, _)) if advice.wins() => format!("  {before:>4} -> found"),
            Some((before, after)) => format!("  {before:>4} -> {after}"),
            None => String::new(),
        };
        writeln!(out, "{BOLD}{row}{BOLD:#}{counts}")?;
        let warning = advice.why_not_the_secret();
        advice.remarks().into_iter().try_for_each(|remark| {
            let is_warning = warning.as_ref() == Some(&remark);
            let style = if is_warning { AnsiColor::Yellow.on_default() } else { Style::new() };
            writeln!(out, "{style}{}{style:#}", layout::fill(&remark, INDENT))
        })
    }

    /// The verdict's message, without the lines of stderr that are on the screen already, and
    /// without the hint, which is part of what to try.
    fn message(&self, diagnosis: &Diagnosis) -> String {
        let is_shown = |line: &&String| {
            self.recent_stderr.iter().any(|shown| shown.starts_with(line.trim_end_matches("...")))
        };
        let shown_count = diagnosis.stderr_tail.iter().take_while(is_shown).count();
        Diagnosis { hint: None, ..diagnosis.clone() }.message_after(shown_count)
    }

    /// Shows the summary of the moves, the verdict, the points and the resource usage.
    pub fn show_verdict(&self, out: &mut dyn Write, played: &Played) -> io::Result<()> {
        let game = &played.result;
        let sentences = self.summary.sentences();
        if !sentences.is_empty() {
            writeln!(out, "\n{}", layout::fill(&sentences.join("\n"), ""))?;
        }
        let style = if game.is_solved() { AnsiColor::Green } else { AnsiColor::Red };
        let style = style.on_default().bold();
        let moves = text::count(game.guesses.len(), "move");
        let when = match game.guesses.len() {
            0 => String::new(),
            _ if game.is_solved() => format!(" in {moves}"),
            _ => format!(" after {moves}"),
        };
        writeln!(out, "\nVerdict: {style}{}{style:#}{when}", game.verdict)?;
        if let Some(diagnosis) = &played.diagnosis {
            write!(out, "{}", layout::verdict_message(&self.message(diagnosis)))?;
        }
        writeln!(out, "Points: {BOLD}{} of {}{BOLD:#}", game.score(), game.points)?;
        if !game.usage.wall.is_zero() {
            let cpu_ms = game.usage.cpu.as_secs_f64() * 1e3;
            let memory_mib = game.usage.memory_kib as f64 / 1024.0;
            writeln!(out, "Used: {cpu_ms:.1} ms of CPU, {memory_mib:.1} MiB")?;
        }
        Ok(())
    }
}
