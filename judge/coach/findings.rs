//! What `debug` finds out about a finished game: the mistake, the line of a crash, and what to try.

use std::slice;

use super::crash_site::{CrashSearch, CrashSite};
use super::mistake::fix_for;
use super::remedy::general_advice;
use crate::grade::{Cause, Grader, Hint, Played};
use crate::interactor::Move;
use crate::interactor::points::FULL_MARKS_MOVES;
use crate::results::{Failure, Mistake, Test, TestResult, Verdict};
use crate::system::Exit;

pub struct Findings {
    pub mistake: Option<Mistake>,
    /// `None` unless the game crashed.
    pub crash: Option<CrashSearch>,
    /// `None` if the game earned full points.
    pub what_to_try: Option<String>,
}

impl Findings {
    /// Examines `played`, a game of `grader` on `test`. A crash may be built and played again.
    pub fn of(grader: &Grader, test: &Test, played: &Played) -> Result<Self, Failure> {
        let game = &played.result;
        let mistake = Mistake::find(grader.conditions().rules, slice::from_ref(game));
        let has_crashed = game.verdict == Verdict::Crashed;
        let crash = has_crashed.then(|| CrashSite::search(grader, test, played)).transpose()?;
        let mut findings = Self { mistake, crash, what_to_try: None };
        findings.what_to_try = findings.advice(played);
        Ok(findings)
    }

    pub fn crash_site(&self) -> Option<&CrashSite> {
        self.crash.as_ref()?.as_ref().ok()
    }

    /// Chooses the advice by the strongest evidence: the mistake, then a hint, then the way the game ended.
    fn advice(&self, played: &Played) -> Option<String> {
        let game = &played.result;
        let general = general_advice(game.outcome())?;
        let fix = self.mistake.map(|mistake| fix_for(mistake.misreading));
        let Some(diagnosis) = &played.diagnosis else {
            let fix = fix.unwrap_or_else(|| how_to_need_fewer_moves(game));
            return Some(format!("{} {fix}", why_it_earned_little(game)));
        };
        if let Some(fix) = fix {
            return Some(fix.to_owned());
        }
        if let Some(hint) = self.hint_of_replay().or(diagnosis.hint.as_ref()) {
            return Some(format!("{hint}."));
        }
        let advice = match diagnosis.cause {
            Cause::Crashed(_) if self.crash_site().is_some() => {
                "Print the values that this line uses to stderr, or stop at it with --debugger."
            }
            Cause::Crashed(Exit::Code(_)) if played.stderr.is_empty() => {
                "The program ended itself with this exit code. Find the exit or return that gives \
                 it, and see why the program got there before it had found the secret."
            }
            Cause::Crashed(_) => {
                "Step through the game with --debugger, or write its answers to a file with \
                 --answers FILE and run the program on that in your IDE."
            }
            Cause::TimeLimit(_) if game.guesses.is_empty() => {
                "The time ran out before the first guess. The best first guess is the same in every \
                 game, so work it out once and write it into the program. A higher --time-limit \
                 tells a slow solution from a stuck one."
            }
            _ if game.verdict == Verdict::MoveLimit => how_to_need_fewer_moves(game),
            _ => general,
        };
        Some(advice.to_owned())
    }

    fn hint_of_replay(&self) -> Option<&Hint> {
        self.crash_site()?.replay.as_ref()?.hint.as_ref()
    }
}

fn why_it_earned_little(game: &TestResult) -> String {
    let moves = game.guesses.len();
    format!(
        "The solution found the secret, and lost points only because it took more than \
         {FULL_MARKS_MOVES} moves: {moves} moves earn ({FULL_MARKS_MOVES}/{moves})^2 of the points."
    )
}

fn how_to_need_fewer_moves(game: &TestResult) -> &'static str {
    let fits_earlier_answers = |(index, &guess): (usize, &_)| {
        game.guesses[..index].iter().all(|&asked| Move::against(game.secret, asked).fits(guess))
    };
    // The first guess follows no answer, so it shows nothing about how the solution chooses.
    let has_used_an_answer = game.guesses.len() > 1;
    if has_used_an_answer && game.guesses.iter().enumerate().all(fits_earlier_answers) {
        "Every guess could have been the secret. To need fewer moves, ask the guess that leaves \
         the fewest possible secrets."
    } else {
        "Keep a list of the codes that fit every answer so far, and ask the first of them. Under \
         the olympiad's rules that finds any secret within 8 moves."
    }
}
