//! Wraps text to the width of a terminal, for reports and for the screens of games.

use textwrap::{Options, WordSplitter};

use crate::results::Message;

/// In characters.
pub const WIDTH: usize = 80;

/// Breaks text into lines between its words. Each line starts with `indent`.
pub fn fill(text: &str, indent: &str) -> String {
    let options = Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(text, options.break_words(false).word_splitter(WordSplitter::NoHyphenation))
}

/// Lays out a verdict's message, with its summary wrapped and its details as they are. Each line gets
/// a `|`, so that a solution's words cannot pass for the judge's, or for a CI workflow command.
pub fn verdict_message(message: &str) -> String {
    const MARGIN: &str = "  | ";
    if message.is_empty() {
        return String::new();
    }
    let Message { summary, details } = Message::new(message);
    let mut text = fill(summary, MARGIN) + "\n";
    text.extend(details.map(|line| format!("{MARGIN}{line}\n")));
    text
}
