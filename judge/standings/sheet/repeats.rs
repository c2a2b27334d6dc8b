//! Measures an `.ods` workbook before it is opened. A few bytes in one can stand for millions of
//! repeated cells, and calamine expands those of every sheet as it opens the file.

use std::num::Saturating;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

type Count = Saturating<u64>;

const ZERO: Count = Saturating(0);

/// What a workbook comes to once its repeats are expanded.
pub struct Expansion {
    /// The number of cells, without the empty ones that end a row or a sheet.
    pub cells: u64,
    /// The size of the XML of the filled cells.
    pub bytes: u64,
}

/// The part of a sheet that has been read so far.
#[derive(Default)]
struct Extent {
    rows: Count,
    /// How often the current row is repeated.
    row_repeats: Count,
    /// The number of cells in the current row.
    columns: Count,
    /// The last row that has a filled cell.
    height: Count,
    /// The last column that has a filled cell.
    width: Count,
    /// The cells that have another after them in their row. These take room even if they are empty.
    inner_cells: Count,
    /// How often the previous cell of the current row is repeated.
    previous_repeats: Count,
}

impl Expansion {
    /// Measures the text of `content.xml`.
    pub fn of(content: &str) -> anyhow::Result<Self> {
        let mut reader = Reader::from_str(content);
        reader.config_mut().expand_empty_elements = true;
        let mut sheet = Extent::default();
        let mut cells = ZERO;
        let mut bytes = ZERO;
        // How many filled cells the XML that is being read stands for.
        let mut copies = ZERO;
        loop {
            let start = reader.buffer_position();
            match reader.read_event()? {
                Event::Start(tag) => match tag.name().0 {
                    "table:table-row" => sheet.add_row(&tag)?,
                    name if is_cell(name) => copies = sheet.add_cell(&tag)?,
                    // This element stands for a run of spaces.
                    "text:s" => bytes += copies * repeats(&tag, "text:c")?,
                    _ => {}
                },
                Event::End(tag) if is_cell(tag.name().0) => copies = ZERO,
                Event::End(tag) if tag.name().0 == "table:table" => {
                    cells += sheet.inner_cells.max(sheet.height * sheet.width);
                    sheet = Extent::default();
                }
                Event::Eof => return Ok(Self { cells: cells.0, bytes: bytes.0 }),
                _ => {}
            }
            bytes += copies * Saturating(reader.buffer_position() - start);
        }
    }
}

impl Extent {
    fn add_row(&mut self, tag: &BytesStart) -> anyhow::Result<()> {
        self.row_repeats = repeats(tag, "table:number-rows-repeated")?;
        self.rows += self.row_repeats;
        self.columns = ZERO;
        self.previous_repeats = ZERO;
        Ok(())
    }

    /// Returns how many filled cells the tag stands for.
    fn add_cell(&mut self, tag: &BytesStart) -> anyhow::Result<Count> {
        let column_repeats = repeats(tag, "table:number-columns-repeated")?;
        self.columns += column_repeats;
        self.inner_cells += self.previous_repeats;
        self.previous_repeats = column_repeats;
        let attributes = tag.attributes_raw();
        let is_filled = attributes.contains("office:") || attributes.contains("table:formula");
        if !is_filled {
            return Ok(ZERO);
        }
        self.height = self.rows;
        self.width = self.width.max(self.columns);
        Ok(column_repeats * self.row_repeats)
    }
}

fn is_cell(name: &str) -> bool {
    matches!(name, "table:table-cell" | "table:covered-table-cell")
}

fn repeats(tag: &BytesStart, attribute: &str) -> anyhow::Result<Count> {
    match tag.try_get_attribute(attribute)? {
        Some(found) => Ok(Saturating(found.value.parse()?)),
        None => Ok(Saturating(1)),
    }
}
