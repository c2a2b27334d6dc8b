//! Lines up rows of cells in columns, for a terminal.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

const GAP: &str = "  ";

pub struct Cell {
    pub text: String,
    pub style: Style,
}

/// Makes a row of cells that have no colour.
pub fn plain_row(texts: impl IntoIterator<Item: Into<String>>) -> Vec<Cell> {
    texts.into_iter().map(|text| Cell { text: text.into(), style: Style::new() }).collect()
}

/// Writes rows of equal length. `is_numeric` says which columns are aligned to the right.
pub fn write(
    out: &mut dyn Write,
    rows: &[Vec<Cell>],
    is_numeric: fn(usize) -> bool,
) -> io::Result<()> {
    let column_count = rows.first().map_or(0, Vec::len);
    let width_of = |column: usize| rows.iter().map(|row| row[column].text.width()).max();
    let widths: Vec<usize> = (0..column_count).filter_map(width_of).collect();
    for row in rows {
        let mut cells = Vec::new();
        for (column, Cell { text, style }) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - text.width());
            cells.push(if is_numeric(column) {
                format!("{padding}{style}{text}{style:#}")
            } else {
                format!("{style}{text}{style:#}{padding}")
            });
        }
        writeln!(out, "{}", cells.join(GAP).trim_end())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_and_accents_keep_the_columns_straight() {
        let rows = [["Name", "Score"], ["李明明", "7"], ["Jose\u{301}", ""]].map(plain_row);
        let mut out = Vec::new();
        write(&mut out, &rows, |column| column == 1).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "Name    Score\n李明明      7\nJose\u{301}\n");
    }
}
