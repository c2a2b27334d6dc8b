//! The page of the standings.

use std::collections::BTreeSet;
use std::io::{self, Write};

use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};

use super::{FIRST_ROWS, Heading, badge, dialog, failure, header, put, write_page, write_table};
use crate::report::{grid, summary};
use crate::results::standings::{Entry, Row, Standings};
use crate::results::{GameOutcome, Verdict};
use crate::text;

const NOT_GRADED: &str = "not graded";
const NOTED: &str = "note";
/// No fewer than the tests that can have a column, so that each cell's failure is told.
const MOST_FAILURES: usize = 100;

pub fn write(out: &mut dyn Write, standings: &Standings) -> io::Result<()> {
    write_page(out, "Standings", |out| {
        put(out, header("Standings", standings.rules, standings.limits))?;
        put(out, html! { p #total { (summary::of_standings(standings).join(" ")) } })?;

        let entries = || standings.rows.iter().map(|row| &row.entry);
        let mut headings = total_headings();
        headings.insert(3, ("Outcome", "outcome"));
        headings.extend(grid::columns(standings).iter().map(|test| (&*test.name, "number mark")));
        let rows =
            standings.rows.iter().enumerate().map(|(index, ranked)| row(standings, index, ranked));
        let kinds = BTreeSet::from_iter(entries().flat_map(kinds));
        write_table(out, "Contestants", &kinds, &headings, rows)?;
        put(
            out,
            html! {
                @if !standings.skipped.is_empty() {
                    section.card { h2 { "Passed over" } @for line in &standings.skipped { p.muted { (line) } } }
                }
                (dialog(entries().map(|entry| details(standings, entry)), html! {}))
            },
        )
    })
}

pub fn total_headings() -> Vec<Heading<'static>> {
    let class = |column| if column == 1 { "name" } else { "number" };
    grid::ROW_HEADINGS.into_iter().zip((0..).map(class)).collect()
}

/// What a row can be filtered by. The first is its outcome in a word.
fn kinds(entry: &Entry) -> Vec<&'static str> {
    let failed = entry.games.iter().filter(|game| !game.is_solved());
    let kinds = (entry.is_disqualified().then_some("disqualified").into_iter())
        .chain((!entry.has_started()).then_some(NOT_GRADED))
        .chain(failed.map(|game| game.verdict.name()));
    let mut kinds = IndexSet::<_>::from_iter(kinds);
    if kinds.is_empty() {
        kinds.insert(Verdict::Solved.name());
    }
    kinds.into_iter().chain((!entry.notes.is_empty()).then_some(NOTED)).collect()
}

/// The places of the tests that failed in each way.
fn failures(entry: &Entry) -> IndexMap<(Verdict, &str), Vec<usize>> {
    let first = |wanted: fn(GameOutcome) -> bool| entry.games.iter().copied().position(wanted);
    let gravest = first(GameOutcome::disqualifies).or(first(|game| !game.is_solved()));
    let mut failures: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (test, game) in entry.games.iter().enumerate().filter(|(_, game)| !game.is_solved()) {
        let mut message = entry.details.get(test).map_or("", |detail| &detail.message);
        // The first release kept one message for a contestant.
        if message.is_empty() && Some(test) == gravest {
            message = &entry.message;
        }
        failures.entry((game.verdict, message)).or_default().push(test);
    }
    failures
}

fn details(standings: &Standings, entry: &Entry) -> Markup {
    let failures = failures(entry);
    html! {
        @if let Some(id) = &entry.id { p.told.muted { "Id: " (id) } }
        @if let Some(solution) = &entry.solution { p.muted { "Solution: " (solution) } }
        @if let Some(logs) = &entry.logs { p.muted { "Logs: " (logs) "/ in the output folder" } }
        @for note in &entry.notes { p.told { (note) } }
        @if !entry.has_started() { pre.told { (entry.message) } }
        @else if !failures.is_empty() { p { (summary::failures_of(entry)) } }
        @for (&(verdict, message), tests) in failures.iter().take(MOST_FAILURES) {
            @let names = Vec::from_iter(tests.iter().map(|&test| &*standings.tests[test].name));
            (failure(verdict, &some_of(&names), message))
        }
    }
}

/// As in `01, 02 and 5 more`.
pub fn some_of(names: &[&str]) -> String {
    text::list_of(&names[..names.len().min(20)], names.len())
}

fn row(standings: &Standings, index: usize, row: &Row) -> Markup {
    let (entry, [place, name, score, solved, moves]) = (&row.entry, grid::row_totals(row));
    let (kinds, failures, tests) = (kinds(entry), failures(entry), grid::columns(standings));
    let marks =
        tests.iter().zip(entry.scores(tests)).enumerate().map(|(column, (test, points))| {
            let (class, remark) = match entry.games.get(column) {
                Some(game) if !game.is_solved() => ("failed", Some(game.verdict.to_string())),
                Some(game) if !entry.is_disqualified() && points != test.points => {
                    ("some", Some(text::count(game.moves, "move")))
                }
                Some(_) if !entry.is_disqualified() => ("full", None),
                _ => ("void", None),
            };
            let failure = failures.values().position(|tests| tests.binary_search(&column).is_ok());
            html! {
                td.number.mark.(class) data-value=(points.to_f64()) data-failure=[failure] {
                    (points) @if let Some(remark) = remark { " " small { (remark) } }
                }
            }
        });
    html! {
        tr data-kinds=(kinds.join(",")) data-message=(index) hidden[index >= FIRST_ROWS] {
            td.number { (place) }
            td.name { button { (name) } }
            td.number.strong { (score) }
            td.outcome {
                (badge(kinds[0]))
                @if !entry.notes.is_empty() { " " span.badge.note { (NOTED) } }
            }
            td.number { (solved) }
            td.number { (moves) }
            @for mark in marks { (mark) }
        }
    }
}
