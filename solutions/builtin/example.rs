//! The strategy of the olympiad's slow example. It asks every code in rising order.

use super::player::Strategy;
use crate::interactor::{Code, Move};

pub struct Example<I>(pub I);

impl<I: Iterator<Item = Code>> Strategy for Example<I> {
    fn guess(&mut self) -> Option<Code> {
        self.0.next()
    }

    fn hear(&mut self, _: Move) {}
}
