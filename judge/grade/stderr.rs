//! Keeps a bounded part of a solution's stderr: the start, and the end, where a crash is reported.

use std::collections::VecDeque;

/// How many bytes are kept of the start, and how many of the end.
const MAX_PART_BYTES: usize = 32 * 1024;

#[derive(Clone, Default)]
pub struct Capture {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    has_gap: bool,
}

impl Capture {
    pub fn push(&mut self, bytes: &[u8]) {
        let (head, tail) = bytes.split_at(bytes.len().min(MAX_PART_BYTES - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend(tail);
        let excess = self.tail.len().saturating_sub(MAX_PART_BYTES);
        self.has_gap |= excess > 0;
        self.tail.drain(..excess);
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        if self.has_gap {
            self.head.extend_from_slice(b"\n[cowjudge: the middle is left out]\n");
        }
        self.head.extend(self.tail);
        self.head
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_start_and_its_end() {
        let mut capture = Capture::default();
        capture.push(b"first");
        (0..100).for_each(|_| capture.push(&[b'x'; 10_000]));
        capture.push(b"last");
        let kept = capture.into_bytes();
        assert!(
            kept.starts_with(b"firstx")
                && kept.ends_with(b"xlast")
                && kept.len() < 2 * MAX_PART_BYTES + 100
        );
    }
}
