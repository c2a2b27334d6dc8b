//! Passes a game's moves and stderr from the game's thread to the screen.
//!
//! The feed never waits for the screen. It drops the stderr that will not be shown before it queues
//! the rest, so a flood of output takes no memory.

use std::io::BufRead;
use std::mem;
use std::sync::mpsc::Sender;

use crate::grade::Observer;
use crate::interactor::Move;

/// A longer line of stderr is cut off.
const MAX_LINE_BYTES: usize = 400;

// How much of a game the screen shows. A doc comment here would become the command's help.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Detail {
    /// How many moves to show in full. Of the later ones, only the last and the most telling are shown
    #[arg(long = "show-moves", value_name = "N", default_value = "20")]
    pub moves: usize,

    /// How many lines of the solution's stderr to show between two moves
    #[arg(long = "show-stderr", value_name = "N", default_value = "12")]
    pub stderr_lines: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum FeedItem {
    Move(Move),
    /// No move follows, though stderr may.
    LastMoveMade,
    /// A line of stderr, not yet escaped.
    Stderr(Vec<u8>),
    /// This many more bytes of stderr came before the next move.
    StderrLeftOut(usize),
    /// The solution was killed, and the game starts again from its first move.
    Restart,
}

pub struct Feed {
    events: Sender<FeedItem>,
    detail: Detail,
    move_count: usize,
    /// How many lines of stderr have ended since the last move.
    line_count: usize,
    bytes_left_out: usize,
    /// The line of stderr that has no newline yet.
    unfinished: Vec<u8>,
    /// After the moves that are shown in full, stderr waits here, and is dropped if a move follows.
    held: Vec<FeedItem>,
}

impl Feed {
    pub fn new(events: Sender<FeedItem>, detail: Detail) -> Self {
        Self {
            events,
            detail,
            move_count: 0,
            line_count: 0,
            bytes_left_out: 0,
            unfinished: Vec::new(),
            held: Vec::new(),
        }
    }

    pub fn finish(mut self) {
        self.end_stderr();
        for event in [FeedItem::LastMoveMade].into_iter().chain(self.held) {
            _ = self.events.send(event);
        }
    }

    fn pass_on(&mut self, stderr: FeedItem) {
        if self.move_count < self.detail.moves {
            _ = self.events.send(stderr);
        } else {
            self.held.push(stderr);
        }
    }

    fn end_line(&mut self) {
        let mut line = mem::take(&mut self.unfinished);
        if line.len() > MAX_LINE_BYTES {
            line.splice(MAX_LINE_BYTES.., *b"...");
        }
        self.line_count += 1;
        self.pass_on(FeedItem::Stderr(line));
    }

    fn end_stderr(&mut self) {
        if !self.unfinished.is_empty() {
            self.end_line();
        }
        if self.bytes_left_out > 0 {
            self.pass_on(FeedItem::StderrLeftOut(self.bytes_left_out));
        }
        self.line_count = 0;
        self.bytes_left_out = 0;
    }
}

impl Observer for Feed {
    fn on_move(&mut self, answered: Move) {
        self.end_stderr();
        self.held.clear();
        self.move_count += 1;
        _ = self.events.send(FeedItem::Move(answered));
    }

    fn on_restart(&mut self) {
        self.end_stderr();
        self.held.clear();
        self.move_count = 0;
        _ = self.events.send(FeedItem::Restart);
    }

    fn on_stderr(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() && self.line_count < self.detail.stderr_lines {
            // One line may have gigabytes, and `skip_until` is the quickest way to find its end.
            let unread = bytes;
            let length = bytes.skip_until(b'\n').expect("a slice can be read");
            let piece = &unread[..length];
            let ended = piece.strip_suffix(b"\n");
            let text = ended.unwrap_or(piece);
            // One extra byte is kept, so that `end_line` can tell that the line was too long.
            let room = MAX_LINE_BYTES + 1 - self.unfinished.len();
            self.unfinished.extend_from_slice(&text[..text.len().min(room)]);
            if ended.is_some() {
                self.end_line();
            }
        }
        self.bytes_left_out += bytes.len();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::interactor::code::code;

    #[test]
    fn only_the_stderr_that_will_be_shown_is_queued() {
        let (sender, events) = mpsc::channel();
        let mut feed = Feed::new(sender, Detail { moves: 1, stderr_lines: 2 });
        let answered = Move::against(code("1234"), code("5678"));
        feed.on_stderr(b"cut in");
        feed.on_stderr(b" two\n");
        (0..100).for_each(|_| feed.on_stderr(&[b'x'; 10_000]));
        feed.on_stderr(b"\nthird\nfourth");
        feed.on_move(answered);
        feed.on_stderr(b"before a folded move\n");
        feed.on_move(answered);
        feed.on_stderr(b"last words");
        feed.finish();
        assert_eq!(
            Vec::from_iter(events),
            [
                FeedItem::Stderr("cut in two".into()),
                FeedItem::Stderr(("x".repeat(MAX_LINE_BYTES) + "...").into()),
                FeedItem::StderrLeftOut("third\nfourth".len()),
                FeedItem::Move(answered),
                FeedItem::Move(answered),
                FeedItem::LastMoveMade,
                FeedItem::Stderr("last words".into()),
            ]
        );
    }
}
