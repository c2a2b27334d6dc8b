//! One side of a duel: a person at the keyboard, or a program.

use std::collections::VecDeque;

use super::HUMAN;
use crate::cli::person::{Person, Talk};
use crate::cli::print;
use crate::grade::Grader;
use crate::interactor::{Code, Move, Points, Rules, Secret};
use crate::language::{Conditions, Solution};
use crate::play::duel::{self, Turn};
use crate::play::typed;
use crate::report::replay;
use crate::results::{Failure, Test};
use crate::text;

pub struct Player<'a> {
    pub name: String,
    rules: Rules,
    /// `None` for a person.
    program: Option<Grader<'a>>,
    /// What a program will do in the rest of this round.
    turns: VecDeque<Turn>,
    /// The command that shows a program's game of this round, and so its opponent's secret.
    pub replay: String,
}

impl<'a> Player<'a> {
    /// Builds the programs. Namesakes are told apart by a number.
    pub fn pair(
        solutions: &'a [Option<Solution>; 2],
        conditions: &'a Conditions,
    ) -> Result<[Self; 2], Failure> {
        let names =
            solutions.each_ref().map(|side| side.as_ref().map_or(HUMAN.into(), Solution::name));
        let player = |side: usize| {
            let name = &names[side];
            let program =
                solutions[side].as_ref().map(|it| Grader::prepare(it, conditions)).transpose()?;
            // Its opponent may fail first, and then the round would never tell.
            program
                .as_ref()
                .and_then(Grader::compile_error)
                .inspect(|message| print::warning(message));
            Ok(Self {
                name: if names[0] == names[1] {
                    format!("{name} {}", side + 1)
                } else {
                    name.clone()
                },
                rules: conditions.rules,
                program,
                turns: VecDeque::new(),
                replay: String::new(),
            })
        };
        Ok([player(0)?, player(1)?])
    }

    pub fn is_human(&self) -> bool {
        self.program.is_none()
    }

    /// A program holds the secret that was `drawn` for it.
    pub fn choose_secret(&self, person: &mut Person, drawn: Code) -> Talk<Code> {
        if !self.is_human() {
            return Ok(drawn);
        }
        loop {
            let line = person.ask_in_secret(&format!("{}, your secret (hidden): ", self.name))?;
            match typed::code(&line, self.rules) {
                Ok(secret) => return Ok(secret),
                // The fault would name a digit of what is nearly the secret.
                Err(_) => person.say(format_args!("A secret is {}. Try again.", self.rules))?,
            }
        }
    }

    /// A program learns nothing from its opponent's moves, so it plays its whole game now, just as
    /// under `run`, and never waits for anyone.
    pub fn begin_round(&mut self, target: Code) -> Result<(), Failure> {
        if let Some(program) = &self.program {
            let secret = Secret::Fixed(target);
            let test = Test { name: "duel".into(), secret, points: Points::default() };
            let mut results = program.grade(&[test], 1, |_, _| Ok(()))?;
            self.replay = replay::command(&results, &results.tests[0]);
            self.turns = duel::turns_of(results.tests.remove(0));
        }
        Ok(())
    }

    pub fn take_turn(&mut self, person: &mut Person, number: usize, target: Code) -> Talk<Turn> {
        if !self.is_human() {
            return Ok(self.turns.pop_front().expect("a round ends by a program's last turn"));
        }
        loop {
            let line = person.ask(&format!("{}, guess {number}: ", self.name))?;
            match typed::code(&line, self.rules) {
                Ok(guess) => return Ok(Turn::Asks(Move::against(target, guess))),
                Err(fault) => person.say(format_args!(
                    "{} is not a guess: {fault}. That cost no move.",
                    text::quote(&line)
                ))?,
            }
        }
    }
}
