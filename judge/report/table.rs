//! The report for a terminal: a row for each test, or an overview of a large set.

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
    let (mut rows, shown) = (Builder::new(), grid::columns_with_lost_points(standings));
    rows.push_record(grid::narrowed(grid::standings_headings(standings), &shown));
    for row in &standings.rows {
        rows.push_record(grid::narrowed(grid::standings_cells(standings, row), &shown));
    }
    let mut table = rows.build();
    table.with(settings::Style::empty()).with(Padding::new(2, 0, 0, 0)).with(Alignment::right());
    table.modify(Columns::first(), Padding::zero()).modify(Columns::one(1), Alignment::left());
    for (line, row) in (1..).zip(&standings.rows) {
        let games = shown.iter().filter_map(|&test| row.entry.games.get(test));
        for (column, _) in
            (grid::ROW_HEADINGS.len()..).zip(games).filter(|(_, game)| !game.is_solved())
        {
            table.modify((line, column), Color::FG_RED);
        }
    }
    writeln!(out, "{table}\n")?;

    let mut gap = "";
    for [name, remark] in summary::remarks_on_rows(standings) {
        writeln!(out, "{BOLD}{name}{BOLD:#}: {remark}")?;
        gap = "\n";
    }
    for line in &standings.skipped {
        writeln!(out, "{line}")?;
        gap = "\n";
    }
    write!(out, "{gap}")?;
    write_remarks(out, &summary::of_standings_with(standings, &shown))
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
        let row =
            format!("{label:>11}  {games:>6}  {}", "#".repeat((50 * games).div_ceil(tallest)));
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

pub fn write_failures(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    for failures in failures::of(results) {
        writeln!(out, "{BOLD}{}{BOLD:#}", failures.title())?;
        let (groups, others) = failures.listed(results);
        for group in groups {
            write!(out, "  In {}:\n{}", group.names(), wrap::verdict_message(group.message()))?;
            group.replay(results).map_or(Ok(()), |command| writeln!(out, "  Replay: {command}"))?;
        }
        others.map_or(Ok(()), |line| writeln!(out, "  {line}"))?;
        writeln!(out)?;
    }
    Ok(())
}
