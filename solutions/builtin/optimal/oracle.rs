//! Best play from any point of a game, for those who want to measure other play against it.

use super::floor::{Cost, MovesLeft};
use super::memo::Memo;
use super::search::{Search, SearchCount};
use super::subgame::Subgame;
use crate::builtin::symmetry::Symmetry;
use crate::interactor::{Code, Rules};

/// Its questions share what the search learns. Use it on [`super::threads`].
pub struct Oracle<'a> {
    search: Search<'a>,
    symmetry: Symmetry,
}

/// A guess, and the moves that all the secrets take together if play is best from that guess on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestPlay {
    pub guess: Code,
    pub total: usize,
}

#[derive(Debug)]
pub struct OutOfWork;

impl<'a> Oracle<'a> {
    /// `most_work` counts answers looked at. Callers [`super::check`] the rules first.
    pub fn new(rules: Rules, most_work: Option<i64>, progress: SearchCount<'a>) -> Self {
        // Longer codes have too many answers for the fast kernels.
        let most_work = most_work.map(|work| if rules.length() > 4 { work / 16 } else { work });
        let search = Search::new(rules, Memo::new(super::MEMO_BYTES), most_work, progress);
        Self { search, symmetry: Symmetry::new(rules) }
    }

    /// Best play, if it takes fewer moves than `reached`, which must be the total of some strategy.
    ///
    /// `secrets` are, in rising order, all that fit the answers to the guesses in `asked`.
    pub fn improve(
        &self,
        asked: &[Code],
        secrets: &[Code],
        reached: usize,
    ) -> Result<Option<BestPlay>, OutOfWork> {
        let table = self.search.table();
        let set = Vec::from_iter(secrets.iter().map(|&secret| table.index(secret)));
        let at = Subgame { set: &set, moves: MovesLeft::new(None), branching: table.win() };
        let symmetry = asked.iter().fold(self.symmetry.clone(), |left, &guess| left.after(guess));
        let better = self.search.improve(at, &symmetry, reached as Cost);
        if self.search.is_out_of_work() {
            return Err(OutOfWork);
        }
        Ok(better.map(|(guess, cost)| BestPlay { guess: table.code(guess), total: cost as usize }))
    }
}
