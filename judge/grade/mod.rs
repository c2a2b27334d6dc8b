//! Playing a solution against tests.
//!
//! Three things are kept apart: how the dialogue ended, which is the interactor's word; how the
//! process ended, which `game` observes; and the verdict, a pure function of both.

mod fast;
mod fresh;
mod game;
mod habits;
mod interactor;
mod meter;
mod pool;
mod setup;
mod stderr;
#[cfg(test)]
mod tests;
mod verdict;
mod walk;
mod worker;

use std::slice;

use anyhow::Context;

use crate::interactor::Move;
use crate::language::{Conditions, Prepared, Runnable, Solution};
use crate::results::{Blame, Failure, Method, Results, Test, TestResult, Verdict};
use crate::system::{check_inherited_limits, interrupt};
use setup::Setup;
pub use verdict::STDERR_FOLLOWS;
use worker::Worker;

/// Sees a game as it happens. It runs on the judge's time, so it should be quick.
pub trait Observer: Send {
    fn on_move(&mut self, _: Move) {}
    fn on_stderr(&mut self, _: &[u8]) {}
}

impl Observer for () {}

/// One judged game.
pub struct Played {
    pub result: TestResult,
    /// What the solution wrote to stderr, capped.
    pub stderr: Vec<u8>,
}

/// A game, with its place among the tests.
type Placed = (usize, TestResult);

/// What is told while a run is played.
pub enum RunEvent<'a> {
    /// With its place among the tests. A later game for that place replaces it.
    Game(usize, &'a Played),
    /// This many will be played over again.
    MoreGames(usize),
    Note(String),
}

/// An error from it ends the run.
pub type OnEvent<'a> = &'a (dyn Fn(RunEvent) -> Result<(), Failure> + Sync);

/// A solution, compiled if it has to be, that can be played any number of times.
pub struct Grader<'a> {
    solution: &'a Solution,
    conditions: &'a Conditions,
    prepared: Prepared,
}

impl<'a> Grader<'a> {
    pub fn prepare(solution: &'a Solution, conditions: &'a Conditions) -> Result<Self, Failure> {
        Ok(Self { solution, conditions, prepared: solution.prepare(conditions)? })
    }

    pub fn compile_error(&self) -> Option<&str> {
        match &self.prepared {
            Prepared::Runnable(_) => None,
            Prepared::CompileError(message) => Some(message),
        }
    }

    /// Plays every test fresh, `jobs` at a time. After each game, `on_game` gets its index and its stderr.
    pub fn grade(
        &self,
        tests: &[Test],
        jobs: usize,
        on_game: impl Fn(usize, &[u8]) -> Result<(), Failure> + Sync,
    ) -> Result<Results, Failure> {
        self.grade_by(Method::Fresh, tests, jobs, &|news| match news {
            RunEvent::Game(place, played) => on_game(place, &played.stderr),
            _ => Ok(()),
        })
    }

    /// What cannot be walked is played fresh.
    pub fn grade_by(
        &self,
        method: Method,
        tests: &[Test],
        jobs: usize,
        tell: OnEvent,
    ) -> Result<Results, Failure> {
        let play_all = |setup: &Setup| {
            let mut games = match method {
                Method::Fresh => vec![None; tests.len()],
                Method::Walked | Method::Drawn => fast::play(setup, tests, jobs, tell)?,
            };
            let left = (0..tests.len()).filter(|&place| games[place].is_none()).collect();
            for (place, game) in fresh::play(setup, tests, left, jobs, tell)? {
                games[place] = Some(game);
            }
            Ok(games.into_iter().flatten().collect())
        };
        let played = match &self.prepared {
            Prepared::Runnable(runnable) => self.set_up(runnable, play_all)?,
            Prepared::CompileError(message) => tests
                .iter()
                .map(|test| self.not_compiled(test, message))
                .collect::<Result<_, _>>()?,
        };
        Ok(self.results(played))
    }

    /// Plays one test, judged as [`Self::grade`] would judge it.
    pub fn play(&self, test: &Test, observer: &mut dyn Observer) -> Result<Played, Failure> {
        match &self.prepared {
            Prepared::Runnable(runnable) => self.set_up(runnable, |setup| {
                let played = pool::on_own_cores([observer], |interactor, observer| {
                    Worker::new(setup, interactor)?.play_in_lockstep(test, observer)
                })?;
                Ok(played.into_iter().next().expect("one worker plays one game"))
            }),
            Prepared::CompileError(message) => {
                Ok(Played { result: self.not_compiled(test, message)?, stderr: Vec::new() })
            }
        }
    }

    /// Whether this game can be walked, as a sign of the others.
    pub fn can_walk(&self, test: &Test) -> bool {
        let Prepared::Runnable(runnable) = &self.prepared else { return false };
        let walked =
            self.set_up(runnable, |setup| walk::play(setup, slice::from_ref(test), 1, &|_| Ok(())));
        walked.is_ok_and(|(games, _)| !games.is_empty())
    }

    /// Puts the user's own file names into what the program printed.
    pub fn in_users_terms(&self, text: String) -> String {
        match &self.prepared {
            Prepared::Runnable(runnable) => runnable.in_users_terms(text),
            Prepared::CompileError(_) => text,
        }
    }

    /// The results of a run that consisted of these games.
    pub fn results(&self, tests: Vec<TestResult>) -> Results {
        let Conditions { rules, limits, sandbox } = self.conditions;
        Results {
            solution: self.solution.name(),
            solution_arguments: self.solution.arguments(),
            dialect: self.prepared.dialect(),
            rules: *rules,
            limits: *limits,
            sandbox: sandbox.level(),
            part: None,
            tests,
        }
    }

    fn not_compiled(&self, test: &Test, message: &str) -> Result<TestResult, Failure> {
        let result =
            TestResult::unplayed(test, self.conditions.rules, Verdict::CompileError, message);
        check_inherited_limits(self.conditions.limits, &result).map(|()| result)
    }

    fn set_up<T>(
        &self,
        runnable: &Runnable,
        play: impl FnOnce(&Setup) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        interrupt::deferred(|| {
            let setup = Setup::new(self.solution, runnable, self.conditions);
            let played = play(&setup.context("cannot set up the sandbox").judge_failure()?);
            runnable.ensure_intact().and(played)
        })
    }
}
