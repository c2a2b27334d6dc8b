//! Reports for a terminal. A run gets a row for each test, or an overview if its tests are many.

use std::io::{self, Write};

use anstyle::Style;
use tabled::builder::Builder;
use tabled::settings::object::Columns;
use tabled::settings::{self, Alignment, Color, Padding};

use super::wrap::{self, WIDTH};
use super::{failures, grid, summary};
use crate::interactor::MoveStatistics;
use crate::results::Results;
use crate::results::standings::Standings;

const BOLD: Style = Style::new().bold();
/// The length of the histogram's longest bar, in characters.
const BAR_LENGTH: usize = 50;

pub fn run(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    if grid::is_large(results) {
        write_histogram(out, &results.moves())?;
        write_worst(out, results)?;
    } else if !results.tests.is_empty() {
        write_rows(out, results)?;
    }
    write_failures(out, results)?;
    writeln!(out, "{BOLD}{}{BOLD:#}", summary::score(results))?;
    write_remarks(out, &summary::remarks(results))
}

pub fn standings(out: &mut dyn Write, standings: &Standings) -> io::Result<()> {
    let shown = grid::columns_with_lost_points(standings);
    let mut rows = Builder::new();
    rows.push_record(grid::standings_headings(standings, &shown));
    let ordered = grid::ordered_rows(standings);
    for row in &ordered {
        rows.push_record(grid::standings_cells(standings, row, &shown));
    }
    let mut table = rows.build();
    table.with(settings::Style::empty()).with(Padding::new(2, 0, 0, 0)).with(Alignment::right());
    table.modify(Columns::first(), Padding::zero()).modify(Columns::one(1), Alignment::left());
    for (line, row) in (1..).zip(ordered) {
        let games = shown.iter().filter_map(|&index| row.entry.games.get(index));
        for (column, game) in (grid::ROW_HEADINGS.len()..).zip(games) {
            if !game.is_solved() {
                table.modify((line, column), Color::FG_RED);
            }
        }
    }
    for line in table.to_string().lines() {
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)?;

    let remarks = summary::remarks_on_rows(standings);
    let remarks = remarks.map(|[name, remark]| format!("{BOLD}{name}{BOLD:#}: {remark}"));
    let lines = Vec::from_iter(remarks.chain(standings.skipped.iter().cloned()));
    if !lines.is_empty() {
        writeln!(out, "{}\n", lines.join("\n"))?;
    }
    write_remarks(out, &summary::of_narrowed_standings(standings, &shown))
}

fn write_remarks(out: &mut dyn Write, remarks: &[String]) -> io::Result<()> {
    remarks.iter().try_for_each(|remark| writeln!(out, "{}", textwrap::fill(remark, WIDTH)))
}

fn write_rows(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let mut rows = Builder::new();
    rows.push_record(grid::TEST_HEADINGS);
    grid::test_rows(results).for_each(|cells| rows.push_record(cells));
    let mut table = rows.build();
    table.with(settings::Style::empty()).with(Padding::new(2, 0, 0, 0));
    table.modify(Columns::first(), Padding::zero()).modify(Columns::new(3..), Alignment::right());
    for (row, test) in (1..).zip(&results.tests) {
        table.modify((row, 2), if test.is_solved() { Color::FG_GREEN } else { Color::FG_RED });
    }
    writeln!(out, "{table}\n")
}

fn write_histogram(out: &mut dyn Write, moves: &MoveStatistics) -> io::Result<()> {
    let bars = moves.buckets();
    let Some(tallest) = bars.iter().map(|&(_, games)| games).max() else { return Ok(()) };
    writeln!(out, "{:>11}  {:>6}", "Moves", "Games")?;
    for (range, games) in bars {
        let label = grid::bar_label(&range);
        let bar = "#".repeat((BAR_LENGTH * games).div_ceil(tallest));
        let row = format!("{label:>11}  {games:>6}  {bar}");
        writeln!(out, "{}", row.trim_end())?;
    }
    writeln!(out)
}

fn write_worst(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    match &failures::worst_secrets(results)[..] {
        [] => Ok(()),
        lines => writeln!(out, "The worst secrets:\n  {}\n", lines.join("\n  ")),
    }
}

/// Writes each message of the lost games, with a command that plays one of them again.
pub fn write_failures(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    for failures in failures::of(results) {
        writeln!(out, "{BOLD}{}{BOLD:#}", failures.title())?;
        let (groups, others) = failures.listed(results);
        for group in groups {
            write!(out, "  In {}:\n{}", group.names(), wrap::verdict_message(group.message()))?;
            if let Some(command) = group.replay(results) {
                writeln!(out, "  Replay: {command}")?;
            }
        }
        if let Some(line) = others {
            writeln!(out, "  {line}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
