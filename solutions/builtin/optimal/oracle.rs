//! Finds the best play from any point of a game, so that a solution's moves can be compared with it.

use super::memo::Memo;
use super::search::{Search, SearchCount};
use super::subgame::{Cost, MovesLeft, Subgame};
use crate::builtin::symmetry::Symmetry;
use crate::interactor::{Code, Rules};

/// All questions to one oracle share a cache. It must be used on [`super::threads`].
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
    /// `max_work` limits how many answers are looked up. The caller must [`super::check`] the rules.
    pub fn new(rules: Rules, max_work: Option<i64>, progress: SearchCount<'a>) -> Self {
        // Longer codes have too many answers for the fast kernels, so each look-up takes longer.
        let max_work = max_work.map(|work| if rules.length() > 4 { work / 16 } else { work });
        let search = Search::new(rules, Memo::new(super::MEMO_BYTES), max_work, progress);
        Self { search, symmetry: Symmetry::new(rules) }
    }

    /// Returns the best play if it takes fewer moves than `reached`, a real strategy's total.
    ///
    /// `secrets` must be all the codes that fit the answers to `asked`, in rising order.
    pub fn improve(
        &self,
        asked: &[Code],
        secrets: &[Code],
        reached: usize,
    ) -> Result<Option<BestPlay>, OutOfWork> {
        let table = self.search.table();
        let set = Vec::from_iter(secrets.iter().map(|&secret| table.index(secret)));
        let game = Subgame { set: &set, moves: MovesLeft::new(None), branching: table.win() };
        let symmetry =
            asked.iter().fold(self.symmetry.clone(), |symmetry, &guess| symmetry.after(guess));
        let better = self.search.improve(game, &symmetry, reached as Cost);
        if self.search.is_out_of_work() {
            return Err(OutOfWork);
        }
        Ok(better.map(|(guess, cost)| BestPlay { guess: table.code(guess), total: cost as usize }))
    }
}
