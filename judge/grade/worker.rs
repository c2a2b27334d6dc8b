//! A worker plays one game after another, with the same interactor and the same launcher.

use anyhow::{Context, anyhow};

use super::events::{Events, Halt, Played};
use super::game::{self, Observer};
use super::interactor::Interactor;
use super::meter::{Meter, Overtime};
use super::setup::Setup;
use crate::results::{Blame, Failure, Test};
use crate::system::{Launcher, Pace, StartError, check_inherited_limits, interrupt};

pub struct Worker<'a> {
    setup: &'a Setup<'a>,
    interactor: Interactor,
    launcher: Launcher<'a>,
    events: &'a Events<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(
        setup: &'a Setup<'a>,
        interactor: Interactor,
        events: &'a Events<'a>,
    ) -> Result<Self, Halt> {
        let launcher = setup.confinement.launcher().context("cannot set up the sandbox");
        Ok(Self { setup, interactor, launcher: launcher.judge_failure()?, events })
    }

    /// Plays a game in which nothing runs after the last line, so that its verdict is never in doubt.
    pub fn play_in_lockstep(
        &mut self,
        test: &Test,
        observer: &mut dyn Observer,
    ) -> Result<Played, Halt> {
        Ok(self.play(test, Pace::Lockstep, Overtime::Refused, observer)?.0)
    }

    /// Plays a game. Also returns whether its dialogue reached an ending.
    pub fn play(
        &mut self,
        test: &Test,
        pace: Pace,
        overtime: Overtime,
        observer: &mut dyn Observer,
    ) -> Result<(Played, bool), Halt> {
        interrupt::check()?;
        let conditions = self.setup.conditions;
        self.interactor.begin(self.setup.new_game(test));
        let started = self.launcher.start(pace);
        let solution = started.map_err(|error| cannot_start(&self.setup.solution.name(), error))?;
        let meter = Meter::new(conditions.limits, overtime);
        let relay = |output: &[u8]| self.interactor.relay(output);
        let record = game::play(solution, meter, relay, observer, self.events)?;

        let mut played = Played::new(test, conditions.rules, self.setup.diagnose(&record.facts));
        played.result.secret = record.secret;
        played.result.guesses = record.guesses;
        played.result.usage = record.facts.usage.as_saved();
        played.stderr = record.facts.stderr;
        check_inherited_limits(conditions.limits, &played.result)?;
        Ok((played, record.facts.ending.is_some()))
    }
}

fn cannot_start(name: &str, error: StartError) -> Failure {
    match error {
        StartError::NotAProgram(cause) => Failure::CannotStart(anyhow!(
            "cannot start {name}: {cause}. It may be damaged, built for another system, or being rebuilt just now"
        )),
        StartError::Setup(..) => {
            Failure::Judge(anyhow!("cannot start {name}: {error}. Fewer --jobs may help"))
        }
    }
}
