//! The exact search for the strategy with the least total of moves, and the trees that it found.

mod bounds;
pub mod c_source;
mod floor;
mod kernel;
mod memo;
mod oracle;
mod ratings;
mod search;
mod shortlist;
mod split;
mod stored;
mod subgame;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use oracle::{Oracle, OutOfWork};
pub use search::SearchCount;
pub use stored::{Stored, optimum};
pub use tree::{Follower, Tree};

use crate::interactor::Rules;
use crate::interactor::candidates::TooLarge;
use floor::MovesLeft;
use memo::Memo;

/// The most codes that the search takes on.
const LIMIT: usize = 5040;

/// The same for codes of over five digits. Their many answers make the bounds weak.
const LONG_CODE_LIMIT: usize = 2500;

const MEMO_BYTES: usize = 128 << 20;

/// Tells, at no cost, whether the search takes on this game.
pub fn check(rules: Rules) -> Result<(), TooLarge> {
    match rules.length() {
        ..=5 => TooLarge::check(rules, LIMIT, "optimize"),
        _ => TooLarge::check(rules, LONG_CODE_LIMIT, "with codes of over 5 digits, optimize"),
    }
}

/// The strategy with the least total of moves among those that never take over `max_moves`, or
/// `None` if there is no such strategy. The tree is the same for any number of [`threads`].
///
/// Callers [`check`] the rules first.
pub fn best_tree(rules: Rules, max_moves: Option<usize>, progress: SearchCount) -> Option<Tree> {
    search::best_tree(rules, MovesLeft::new(max_moves), Memo::new(MEMO_BYTES), progress)
}

/// Threads with stacks deep enough for the search, which is to be run on them.
pub fn threads(jobs: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(16 << 20).build()
}
