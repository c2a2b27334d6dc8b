//! The strategy that always asks the smallest code that fits every answer so far.

use super::player::Strategy;
use crate::interactor::{Candidates, Code, Move};

pub struct FirstConsistent(pub Candidates);

impl Strategy for FirstConsistent {
    fn guess(&mut self) -> Option<Code> {
        self.0.codes().first().copied()
    }

    fn hear(&mut self, answered: Move) {
        self.0.narrow(answered);
    }
}
