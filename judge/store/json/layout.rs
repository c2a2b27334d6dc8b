//! Lays JSON out for `diff` and `grep`: indented, with each item of a list on one line.

use std::cell::Cell;
use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

pub fn write_document(out: &mut dyn Write, document: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    document.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Layout::default()))?;
    writeln!(out).and_then(|()| out.flush())
}

/// A list that is written item by item, so that it is never all in memory. It can be written once.
pub struct Streamed<Items>(Cell<Option<Items>>);

impl<Items> Streamed<Items> {
    pub fn new(items: Items) -> Self {
        Self(Cell::new(Some(items)))
    }
}

impl<Items: Iterator<Item: Serialize>> Serialize for Streamed<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

#[derive(Default)]
struct Layout {
    /// How many lists and objects are open.
    depth: usize,
    /// The depth of the outermost open list.
    list_depth: Option<usize>,
    /// Whether the innermost open list or object has no item yet.
    is_empty: bool,
}

impl Layout {
    fn is_within_an_item(&self) -> bool {
        self.list_depth.is_some_and(|list| self.depth > list)
    }

    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        self.is_empty = true;
        out.write_all(bracket)
    }

    fn begin_item(&mut self, out: &mut (impl Write + ?Sized), is_first: bool) -> io::Result<()> {
        self.is_empty = false;
        out.write_all(if is_first { b"" } else { b"," })?;
        if self.is_within_an_item() { Ok(()) } else { write!(out, "\n{:1$}", "", 2 * self.depth) }
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        if !self.is_within_an_item() && !self.is_empty {
            write!(out, "\n{:1$}", "", 2 * (self.depth - 1))?;
        }
        self.depth -= 1;
        self.is_empty = false;
        self.list_depth = self.list_depth.filter(|&list| list <= self.depth);
        out.write_all(bracket)
    }
}

impl Formatter for Layout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.list_depth.get_or_insert(self.depth + 1);
        self.open(out, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_item(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_item(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.is_within_an_item() { b":" } else { b": " })
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }
}
