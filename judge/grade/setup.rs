//! What the workers of one solution share.

use std::io;
use std::sync::OnceLock;

use super::habits::Habits;
use crate::interactor::service::NewGame;
use crate::language::{Conditions, Runnable, Solution};
use crate::results::Test;
use crate::system::{Confinement, Launch, RunAs, scratch};
use crate::text;

pub struct Setup<'a> {
    pub solution: &'a Solution,
    pub runnable: &'a Runnable,
    pub conditions: &'a Conditions,
    pub confinement: Confinement,
    habits: OnceLock<Habits>,
    working_folder: scratch::Scratch,
}

impl<'a> Setup<'a> {
    pub fn new(
        solution: &'a Solution,
        runnable: &'a Runnable,
        conditions: &'a Conditions,
    ) -> io::Result<Self> {
        let working_folder = scratch::folder()?;
        let confinement = conditions.sandbox.confine(Launch {
            program: runnable.program.clone(),
            folder: working_folder.path().to_owned(),
            grants: runnable.grants.clone(),
            run_as: RunAs::Solution(conditions.limits),
        })?;
        let habits = OnceLock::new();
        Ok(Self { solution, runnable, conditions, confinement, habits, working_folder })
    }

    /// They are looked for only once a game is lost.
    pub fn habits(&self) -> Habits {
        *self.habits.get_or_init(|| Habits::of(&self.solution.files(), self.runnable.language))
    }

    pub fn new_game(&self, test: &Test) -> NewGame {
        let Conditions { rules, limits, .. } = *self.conditions;
        NewGame { rules, secret: test.secret, max_moves: limits.max_moves.0 }
    }

    /// Takes out our own paths, which differ from run to run and would keep logs from being compared.
    pub fn in_users_terms(&self, message: &str) -> String {
        let working_folder = text::path(&self.working_folder.path().join(""));
        self.runnable.in_users_terms(message.replace(&working_folder, ""))
    }
}
