//! What the search is asked about.

use super::floor::MovesLeft;
use super::table::Index;

/// Secrets that are still to be told apart.
#[derive(Clone, Copy)]
pub struct Subgame<'a> {
    /// In rising order.
    pub set: &'a [Index],
    pub moves: MovesLeft,
    /// No guess makes more parts than this, besides the win.
    pub branching: u8,
}
