//! What is shown of a run while it is played, and when it is cut short.

use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;

use indicatif::ProgressBar;

use super::print;
use crate::grade::{Grader, RunEvent};
use crate::report;
use crate::results::{Blame, Failure, Test, TestResult};

/// A run that would take this long is worth starting again with `--fast`.
const SLOW: Duration = Duration::from_secs(20);

pub struct RunProgress<'a> {
    bar: ProgressBar,
    grader: &'a Grader<'a>,
    lost: Mutex<Vec<TestResult>>,
    /// A game on which to try whether `--fast` would work, if it may be suggested.
    trial: Option<&'a Test>,
    suggestion: Once,
}

impl<'a> RunProgress<'a> {
    pub fn new(grader: &'a Grader, games: usize, trial: Option<&'a Test>) -> Self {
        let bar = print::progress(games, "games");
        Self { bar, grader, lost: Mutex::default(), trial, suggestion: Once::new() }
    }

    pub fn show(&self, news: &RunEvent) {
        match news {
            RunEvent::Game(_, played) if played.result.is_solved() => {
                self.bar.inc(1);
                self.suggest_fast();
            }
            RunEvent::Game(_, played) => {
                let mut lost = self.lost.lock().unwrap_or_else(PoisonError::into_inner);
                lost.push(TestResult { guesses: Vec::new(), ..played.result.clone() });
                self.bar.set_message(format!("{} lost ", lost.len()));
                self.bar.inc(1);
            }
            RunEvent::MoreGames(count) => self.bar.inc_length(*count as u64),
            RunEvent::Note(note) => self.bar.suspend(|| print::note(note)),
        }
    }

    fn suggest_fast(&self) {
        let (Some(trial), elapsed) = (self.trial, self.bar.elapsed()) else { return };
        let whole =
            elapsed.mul_f64(self.bar.length().unwrap_or(0) as f64 / self.bar.position() as f64);
        if elapsed > SLOW / 10 && whole > SLOW {
            self.suggestion.call_once(|| {
                if self.grader.can_walk(trial) {
                    let note = format!(
                        "this will take about {}; --fast plays the same games many times sooner",
                        indicatif::HumanDuration(whole)
                    );
                    self.show(&RunEvent::Note(note));
                }
            });
        }
    }

    /// Tells what was lost before the run was cut short, with no score.
    pub fn show_losses(self, on_stdout: bool, first_only: bool) -> Result<(), Failure> {
        self.bar.finish_and_clear();
        let mut lost = self.lost.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (played, planned) = (self.bar.position(), self.bar.length().unwrap_or(0));
        let last_line = match lost.len() {
            0 => return Ok(()),
            _ if first_only => "Stopped at the first lost game, so there is no score.".to_owned(),
            count => format!("Lost {count} of the first {played} games, out of {planned}."),
        };
        lost.truncate(if first_only { 1 } else { usize::MAX });
        let mut text = Vec::new();
        report::write_failures(&mut text, &self.grader.results(lost)).judge_failure()?;
        let text = format!("{}{last_line}\n", String::from_utf8_lossy(&text));
        if on_stdout {
            return print::stdout(|out| out.write_all(text.as_bytes()));
        }
        print::stderr(&text);
        Ok(())
    }
}
