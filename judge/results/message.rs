//! The layout of a stored message, which is the same in the results of every release.

use std::str::Lines;

/// A stored message has a summary on its first line. Any further lines are details, such as the end
/// of stderr or a compiler's errors, whose line breaks and spacing matter.
pub struct Message<'a> {
    pub summary: &'a str,
    pub details: Lines<'a>,
}

impl<'a> Message<'a> {
    pub fn new(stored: &'a str) -> Self {
        let mut details = stored.lines();
        Self { summary: details.next().unwrap_or_default(), details }
    }
}
