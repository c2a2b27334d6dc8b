//! The cells of the tables that people read, as plain text. Every format shows the same cells.

use std::ops::RangeInclusive;

use crate::interactor::Points;
use crate::results::standings::{Column, Row, Standings};
use crate::results::{Method, Results, TestResult};

/// A run with more tests than this gets an overview in place of a row for each.
pub const MAX_ROWS: usize = 60;
/// Standings with more tests than this have no columns for single tests, except in CSV.
const MAX_COLUMNS: usize = 100;

/// Whether the run has too many tests for a row each.
pub fn is_large(results: &Results) -> bool {
    results.tests.len() > MAX_ROWS
}

pub const TEST_HEADINGS: [&str; 7] =
    ["Test", "Secret", "Verdict", "Moves", "CPU ms", "Memory MiB", "Points"];

/// The cells under [`TEST_HEADINGS`]. In a disqualified run, no test has earned any points.
fn test_cells(test: &TestResult, is_disqualified: bool) -> [String; 7] {
    let earned = if is_disqualified { Points::default() } else { test.score() };
    let estimate_sign = if test.method == Method::Fresh { "" } else { "~" };
    [
        test.name.clone(),
        test.secret.to_string(),
        test.verdict.to_string(),
        test.guesses.len().to_string(),
        format!("{estimate_sign}{:.1}", test.usage.cpu.as_secs_f64() * 1e3),
        format!("{estimate_sign}{:.1}", test.usage.memory_kib as f64 / 1024.0),
        format!("{earned} of {}", test.points),
    ]
}

/// The cells of each test's row.
pub fn test_rows(results: &Results) -> impl Iterator<Item = [String; 7]> {
    let is_disqualified = results.disqualification().is_some();
    results.tests.iter().map(move |test| test_cells(test, is_disqualified))
}

/// The label of a bar of the histogram, as in `7` or `13-16`.
pub fn bar_label(moves: &RangeInclusive<usize>) -> String {
    if moves.start() == moves.end() {
        moves.end().to_string()
    } else {
        format!("{}-{}", moves.start(), moves.end())
    }
}

/// The headings that come before the tests' columns in the standings.
pub const ROW_HEADINGS: [&str; 5] = ["Place", "Name", "Score", "Solved", "Moves"];

/// The rows in the order for people to read: those where nothing was judged come last.
pub fn ordered_rows(standings: &Standings) -> Vec<&Row> {
    let mut rows = Vec::from_iter(&standings.rows);
    rows.sort_by_key(|row| !row.entry.was_judged());
    rows
}

/// The tests that get a column.
pub fn columns(standings: &Standings) -> &[Column] {
    if standings.tests.len() <= MAX_COLUMNS { &standings.tests } else { &[] }
}

/// The indexes of those [`columns`] in which someone who scored lost a point. The other columns
/// would tell a reader nothing.
pub fn columns_with_lost_points(standings: &Standings) -> Vec<usize> {
    let scorers = || standings.rows.iter().filter(|row| !row.score.is_zero());
    let has_lost_points =
        |&index: &usize| scorers().any(|row| !row.entry.games[index].earns_full_points());
    (0..columns(standings).len()).filter(has_lost_points).collect()
}

/// The headings of the standings, with a column for each test whose index is in `shown`.
pub fn standings_headings(standings: &Standings, shown: &[usize]) -> Vec<String> {
    let tests = shown.iter().map(|&index| standings.tests[index].name.clone());
    ROW_HEADINGS.map(str::to_owned).into_iter().chain(tests).collect()
}

/// The cells under [`ROW_HEADINGS`]. Where nothing was judged, the status stands in for the score,
/// because a 0 would pass for a result.
pub fn row_totals(row: &Row) -> [String; 5] {
    if !row.entry.was_judged() {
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

/// The cells under [`standings_headings`].
pub fn standings_cells(standings: &Standings, row: &Row, shown: &[usize]) -> Vec<String> {
    let scores = Vec::from_iter(row.entry.scores(columns(standings)));
    let cell = |&index: &usize| {
        if row.entry.was_judged() { scores[index].to_string() } else { String::new() }
    };
    row_totals(row).into_iter().chain(shown.iter().map(cell)).collect()
}
