//! The computer's side of `play think`, where it guesses a person's number. People make mistakes,
//! so every answer is checked.

use crate::builtin::{Builtin, Strategy, Unsupported};
use crate::coach::Conflict;
use crate::interactor::candidates::TooLarge;
use crate::interactor::{Candidates, Code, Feedback, Move, Rules};

pub struct Seeker {
    builtin: Builtin,
    rules: Rules,
    strategy: Box<dyn Strategy>,
    candidates: Candidates,
    moves: Vec<Move>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Asks(Code),
    Found(Code),
    /// No secret fits all the answers.
    Contradiction,
}

impl Seeker {
    /// Returns the strategy with the shortest longest game among those that can play these rules.
    pub fn default_strategy(rules: Rules) -> Builtin {
        let mut best_first = [Builtin::OptimalWorstCase, Builtin::Minimax].into_iter();
        best_first
            .find(|builtin| builtin.supports(rules).is_ok())
            .unwrap_or(Builtin::FirstConsistent)
    }

    pub fn new(builtin: Builtin, rules: Rules) -> Result<Self, Unsupported> {
        TooLarge::check(rules, Candidates::LIMIT, "`play think`")?;
        let mut strategy = builtin.start(rules)?;
        let state = strategy.guess().map_or(State::Contradiction, State::Asks);
        let candidates = Candidates::all(rules);
        Ok(Self { builtin, rules, strategy, candidates, moves: Vec::new(), state })
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// True if some secret would give this answer, whatever the earlier answers were.
    pub fn is_possible(&self, answered: Move) -> bool {
        self.rules.codes().any(|secret| answered.fits(secret))
    }

    /// Takes the person's answer to the current guess.
    pub fn hear(&mut self, feedback: Feedback) {
        let State::Asks(guess) = self.state else { return };
        let answered = Move { guess, feedback };
        self.moves.push(answered);
        self.candidates.narrow(answered);
        self.state = if self.candidates.codes().is_empty() {
            State::Contradiction
        } else if answered.wins() {
            State::Found(guess)
        } else {
            self.strategy.hear(answered);
            self.strategy.guess().map_or(State::Contradiction, State::Asks)
        };
    }

    /// Takes back the last answer, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (&last, earlier) = self.moves.split_last()?;
        // A strategy cannot undo a move. It is deterministic, so a new one is given the earlier answers.
        let mut again = Self::new(self.builtin, self.rules).expect("it started before");
        earlier.iter().for_each(|answered| again.hear(answered.feedback));
        *self = again;
        Some(last)
    }

    /// Lists the answers that `secret` would not have given.
    pub fn wrong_answers(&self, secret: Code) -> impl Iterator<Item = Conflict> {
        let numbered = (1..).zip(&self.moves);
        numbered.filter_map(move |(number, &answered)| Conflict::between(number, answered, secret))
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;
    use crate::interactor::code::code;

    #[test]
    fn after_an_undo_every_strategy_asks_the_same_again() {
        for &builtin in Builtin::value_variants() {
            let mut seeker = Seeker::new(builtin, Rules::OLYMPIAD).unwrap();
            let mut states = Vec::new();
            while let (State::Asks(guess), ..3) = (seeker.state(), states.len()) {
                states.push(seeker.state());
                seeker.hear(Feedback::between(code("9876"), guess));
            }
            while seeker.undo().is_some() {
                assert_eq!(Some(seeker.state()), states.pop(), "{builtin:?}");
            }
            assert_eq!(states, []);
        }
    }

    #[test]
    fn a_win_that_contradicts_an_earlier_answer_is_no_win() {
        let mut seeker = Seeker::new(Builtin::Example, Rules::OLYMPIAD).unwrap();
        seeker.hear(Feedback { bulls: 0, cows: 0 });
        seeker.hear(Feedback { bulls: 4, cows: 0 });
        assert_eq!(seeker.state(), State::Contradiction);
    }
}
