//! The cells of the tables that people read, in plain text, the same in every format.

use std::ops::RangeInclusive;

use crate::interactor::points::FULL_MARKS_MOVES;
use crate::results::standings::{Column, Row, Standings};
use crate::results::{Method, Results, TestResult};

/// A run with more tests gets an overview in place of a row for each.
pub const MOST_ROWS: usize = 60;
/// Standings with more tests leave the points for each to the formats that programs read.
const MOST_COLUMNS: usize = 100;

pub fn is_large(results: &Results) -> bool {
    results.tests.len() > MOST_ROWS
}

pub const TEST_HEADINGS: [&str; 7] =
    ["Test", "Secret", "Verdict", "Moves", "CPU ms", "Memory MiB", "Points"];

pub fn test_cells(test: &TestResult) -> [String; 7] {
    let about = if test.method == Method::Fresh { "" } else { "~" };
    [
        test.name.clone(),
        test.secret.to_string(),
        test.verdict.to_string(),
        test.guesses.len().to_string(),
        format!("{about}{:.1}", test.usage.cpu.as_secs_f64() * 1e3),
        format!("{about}{:.1}", test.usage.memory_kib as f64 / 1024.0),
        format!("{} of {}", test.score(), test.points),
    ]
}

/// A line for each test. In a disqualified run, none of them has earned anything.
pub fn test_rows(results: &Results) -> impl Iterator<Item = [String; 7]> {
    let is_void = results.disqualification().is_some();
    results.tests.iter().map(move |test| {
        let mut cells = test_cells(test);
        if is_void {
            cells[6] = format!("0 of {}", test.points);
        }
        cells
    })
}

/// A bar of the histogram, as in `7` or `13-16`.
pub fn bar_label(moves: &RangeInclusive<usize>) -> String {
    if moves.start() == moves.end() {
        moves.end().to_string()
    } else {
        format!("{}-{}", moves.start(), moves.end())
    }
}

/// What comes before the tests' columns in the standings.
pub const ROW_HEADINGS: [&str; 5] = ["Place", "Name", "Score", "Solved", "Moves"];

/// The tests that get a column.
pub fn columns(standings: &Standings) -> &[Column] {
    if standings.tests.len() <= MOST_COLUMNS { &standings.tests } else { &[] }
}

/// Those of the [`columns`] on which someone who scored lost a point. The rest say nothing.
pub fn columns_with_lost_points(standings: &Standings) -> Vec<usize> {
    let tells = |&test: &usize| {
        let mut games = standings
            .rows
            .iter()
            .filter(|row| !row.score.is_zero())
            .map(|row| row.entry.games[test]);
        games.any(|game| !game.is_solved() || game.moves > FULL_MARKS_MOVES)
    };
    (0..columns(standings).len()).filter(tells).collect()
}

/// A line of the standings, with only the tests in `shown`.
pub fn narrowed(mut line: Vec<String>, shown: &[usize]) -> Vec<String> {
    let tests = line.split_off(ROW_HEADINGS.len());
    line.extend(shown.iter().map(|&test| tests[test].clone()));
    line
}

pub fn standings_headings(standings: &Standings) -> Vec<String> {
    let tests = columns(standings).iter().map(|test| test.name.clone());
    ROW_HEADINGS.map(str::to_owned).into_iter().chain(tests).collect()
}

/// The cells under [`ROW_HEADINGS`]. Where nothing was judged, the status stands in for the score,
/// because a 0 would pass for a result.
pub fn row_totals(row: &Row) -> [String; 5] {
    if !row.entry.has_started() {
        return ["", &row.entry.name, row.entry.status.name(), "", ""].map(str::to_owned);
    }
    let moves = row.entry.moves();
    [
        row.place.to_string(),
        row.entry.name.clone(),
        row.score.rounded().to_string(),
        moves.games().to_string(),
        moves.total().to_string(),
    ]
}

pub fn standings_cells(standings: &Standings, row: &Row) -> Vec<String> {
    let points = row
        .entry
        .scores(columns(standings))
        .map(|points| if row.entry.has_started() { points.to_string() } else { String::new() });
    row_totals(row).into_iter().chain(points).collect()
}
