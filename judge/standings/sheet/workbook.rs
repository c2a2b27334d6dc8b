//! Turns a sheet of an `.xlsx` or `.ods` workbook into CSV text.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};

use anyhow::{Context, ensure};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::repeats::Expansion;

const MAX_UNPACKED_MIB: u64 = 32;
/// The limit on the cells of all the sheets of an `.ods` workbook, with the empty ones between them.
const MAX_EXPANDED_CELLS: u64 = 5_000_000;
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The first bytes of an `.xls` file, and also of any workbook that has a password.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const UNREADABLE: &str = "it cannot be read as an .xlsx or .ods workbook, so save it as CSV";

/// The cells that are not empty, by row and then by column, both counted from 0.
type Cells = HashMap<(u32, u32), String>;

pub enum Workbook<'a> {
    Xlsx(Box<Xlsx<Cursor<&'a [u8]>>>),
    Ods(Box<Ods<Cursor<&'a [u8]>>>),
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(COMPOUND_FILE_SIGNATURE)
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> anyhow::Result<Self> {
        ensure!(
            !bytes.starts_with(COMPOUND_FILE_SIGNATURE),
            "it is an old .xls workbook, or has a password: save it as .xlsx or CSV, without one"
        );
        let mut zip = ZipArchive::new(Cursor::new(bytes)).context(UNREADABLE)?;
        let mut unpacked_size = 0;
        for index in 0..zip.len() {
            unpacked_size += u128::from(zip.by_index_raw(index).context(UNREADABLE)?.size());
        }
        ensure!(
            unpacked_size <= u128::from(MAX_UNPACKED_MIB << 20),
            "unpacked, it is larger than the limit of {MAX_UNPACKED_MIB} MiB: save the list as CSV"
        );
        if zip.index_for_name("content.xml").is_some() {
            let content = zip.by_name("content.xml").context(UNREADABLE)?;
            let content =
                io::read_to_string(content.take(MAX_UNPACKED_MIB << 20)).context(UNREADABLE)?;
            let expansion = Expansion::of(&content).context(UNREADABLE)?;
            ensure!(
                expansion.cells <= MAX_EXPANDED_CELLS && expansion.bytes <= MAX_UNPACKED_MIB << 20,
                "its repeated rows and cells make it larger than the limit of {MAX_EXPANDED_CELLS} cells \
                 or {MAX_UNPACKED_MIB} MiB: clear the cells beyond the list, or save it as CSV"
            );
            Ok(Self::Ods(Box::new(Ods::new(Cursor::new(bytes)).context(UNREADABLE)?)))
        } else {
            Ok(Self::Xlsx(Box::new(Xlsx::new(Cursor::new(bytes)).context(UNREADABLE)?)))
        }
    }

    /// The names of the visible worksheets. Sheets that hold only a chart or a macro are left out.
    pub fn sheet_names(&self) -> Vec<String> {
        let sheets = match self {
            Self::Xlsx(workbook) => workbook.sheets_metadata(),
            Self::Ods(workbook) => workbook.sheets_metadata(),
        };
        sheets
            .iter()
            .filter(|sheet| {
                sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
            })
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// Returns a sheet as CSV. Empty rows are written too, so that a message's line number is that of the row.
    pub fn read_as_csv(&mut self, sheet: &str, max_bytes: usize) -> anyhow::Result<String> {
        write_csv(&self.cells(sheet).context(UNREADABLE)?, max_bytes)
    }

    fn cells(&mut self, sheet: &str) -> anyhow::Result<Cells> {
        let mut cells = Cells::new();
        match self {
            // The cells are read one by one. `worksheet_range` would allocate the whole rectangle,
            // which one stray cell far from the rest makes huge.
            Self::Xlsx(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(sheet)?;
                while let Some(cell) = reader.next_cell()? {
                    let value = Data::from(cell.get_value().clone());
                    if value != Data::Empty {
                        cells.insert(cell.get_position(), cell_text(&value));
                    }
                }
            }
            Self::Ods(workbook) => {
                let range = workbook.worksheet_range(sheet)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    cells.insert((top + row as u32, left + column as u32), cell_text(value));
                }
            }
        }
        Ok(cells)
    }
}

fn cell_text(value: &Data) -> String {
    match value {
        Data::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            let time = format!("{hour:02}:{minute:02}:{second:02}");
            // A workbook counts in days, so a value below 1 is a time with no date.
            if moment.as_f64() < 1.0 {
                time
            } else if moment.as_f64().fract() == 0.0 {
                date
            } else {
                format!("{date} {time}")
            }
        }
        Data::String(text) if would_be_a_formula(text) => format!("'{text}"),
        other => other.to_string(),
    }
}

/// Whether a spreadsheet would run this text as a formula once it is in a CSV file, which cannot
/// mark a cell as text. A phone number such as `+44 20` has no letters, so it calls no function.
fn would_be_a_formula(text: &str) -> bool {
    let has_letters = text.contains(|letter: char| letter.is_ascii_alphabetic());
    text.starts_with('=') || (text.starts_with(['+', '-', '@']) && has_letters)
}

fn write_csv(cells: &Cells, max_bytes: usize) -> anyhow::Result<String> {
    let last_row = cells.keys().map(|&(row, _)| row).max().unwrap_or(0);
    let last_column = cells.keys().map(|&(_, column)| column).max().unwrap_or(0);
    let too_large = || format!("as CSV, it is larger than the limit of {} KiB", max_bytes / 1024);
    let area = (u64::from(last_row) + 1).saturating_mul(u64::from(last_column) + 1);
    ensure!(area <= max_bytes as u64, "{}: clear the cells beyond the list", too_large());

    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in 0..=last_row {
        let cell = |column| cells.get(&(row, column)).map_or("", String::as_str);
        writer.write_record((0..=last_column).map(cell))?;
        ensure!(writer.get_ref().len() <= max_bytes, too_large());
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
