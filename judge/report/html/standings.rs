//! The organiser's page of the standings, with every test and every message.

use std::io::{self, Write};

use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};

use super::page::{self, FIRST_ROWS, Table, badge, put};
use crate::report::{grid, summary};
use crate::results::standings::{Entry, Row, Standings, Status};
use crate::results::{GameOutcome, Verdict};
use crate::text;

const NOT_JUDGED: &str = "not judged";
const HAS_NOTE: &str = "note";
/// A dialog lists at most this many failures. The grid has at most as many test columns, so every
/// failed cell has its failure in the dialog.
const MAX_FAILURES: usize = 100;

/// The indexes of the tests that failed, for each verdict and message.
type Failures<'a> = IndexMap<(Verdict, &'a str), Vec<usize>>;

pub fn write(out: &mut dyn Write, standings: &Standings) -> io::Result<()> {
    let rows = grid::ordered_rows(standings);
    let entries = || rows.iter().map(|row| &row.entry);
    let [place, name, score, solved, moves] = grid::ROW_HEADINGS;
    let mut headings = vec![
        (place, "number"),
        (name, "name"),
        (score, "number"),
        ("Outcome", "outcome"),
        (solved, "number"),
        (moves, "number"),
    ];
    headings.extend(grid::columns(standings).iter().map(|test| (&*test.name, "number test")));
    let kinds = entries().flat_map(kinds).collect();
    let table = Table { title: "Contestants", headings, kinds, is_wide: true };

    page::write(out, "Standings", |out| {
        put(out, page::header("Standings", standings.rules, standings.limits))?;
        put(out, html! { p #total { (summary::of_standings(standings).join(" ")) } })?;
        table.write(
            out,
            rows.iter().enumerate().map(|(index, ranked)| row(standings, index, ranked)),
        )?;
        if !standings.skipped.is_empty() {
            let lines = html! { @for line in &standings.skipped { p.muted { (line) } } };
            put(out, html! { section.card { h2 { "Passed over" } (lines) } })?;
        }
        put(out, page::dialog(entries().map(|entry| details(standings, entry)), html! {}))
    })
}

/// How a contestant's games went, in one word.
fn outcome(entry: &Entry) -> &'static str {
    if !entry.was_judged() {
        NOT_JUDGED
    } else if entry.is_disqualified() {
        "disqualified"
    } else {
        let failed = entry.games.iter().find(|game| !game.is_solved());
        failed.map_or(Verdict::Solved, |game| game.verdict).name()
    }
}

/// All that a row can be filtered by.
fn kinds(entry: &Entry) -> IndexSet<&'static str> {
    let mut kinds = IndexSet::from([outcome(entry)]);
    let failed = entry.games.iter().filter(|game| !game.is_solved());
    kinds.extend(failed.map(|game| game.verdict.name()));
    if entry.status != Status::Graded {
        kinds.insert(entry.status.name());
    }
    if !entry.notes.is_empty() {
        kinds.insert(HAS_NOTE);
    }
    kinds
}

fn failures(entry: &Entry) -> Failures<'_> {
    let first =
        |is_wanted: fn(GameOutcome) -> bool| entry.games.iter().copied().position(is_wanted);
    let explained_game = first(GameOutcome::disqualifies).or(first(|game| !game.is_solved()));
    let mut failures = Failures::new();
    for (index, game) in entry.games.iter().enumerate().filter(|(_, game)| !game.is_solved()) {
        let mut message = entry.details.get(index).map_or("", |detail| &detail.message);
        // The standings of the first release have only one message for each contestant.
        if message.is_empty() && Some(index) == explained_game {
            message = &entry.message;
        }
        failures.entry((game.verdict, message)).or_default().push(index);
    }
    failures
}

/// What the dialog shows for a contestant.
fn details(standings: &Standings, entry: &Entry) -> Markup {
    let failures = failures(entry);
    html! {
        @if let Some(id) = &entry.id { p.message.muted { "Id: " (id) } }
        @if let Some(solution) = &entry.solution { p.muted { "Solution: " (solution) } }
        @if let Some(logs) = &entry.logs { p.muted { "Logs: " (logs) "/ in the output folder" } }
        @for note in &entry.notes { p.message { (note) } }
        @if !entry.was_judged() { pre.message { (entry.message) } }
        @else if !failures.is_empty() { p { (summary::failures_of(entry)) } }
        @for (&(verdict, message), tests) in failures.iter().take(MAX_FAILURES) {
            @let names = Vec::from_iter(tests.iter().map(|&index| &*standings.tests[index].name));
            (page::failure(verdict, &page::short_list(&names), message))
        }
    }
}

fn row(standings: &Standings, index: usize, row: &Row) -> Markup {
    let entry = &row.entry;
    let [place, name, score, solved, moves] = grid::row_totals(row);
    let kinds = Vec::from_iter(kinds(entry)).join(",");
    html! {
        tr data-kinds=(kinds) data-message=(index) hidden[index >= FIRST_ROWS] {
            td.number { (place) }
            td.name { button { (name) } }
            (page::score_cell(&score, entry.was_judged()))
            td.outcome {
                @if entry.was_judged() {
                    (badge(outcome(entry)))
                    @if entry.status != Status::Graded { " " span.badge.warning { (entry.status.name()) } }
                } @else {
                    span.badge.void { (NOT_JUDGED) }
                }
                @if !entry.notes.is_empty() { " " span.badge.warning { (HAS_NOTE) } }
            }
            td.number { (solved) }
            td.number { (moves) }
            (test_cells(standings, entry))
        }
    }
}

/// A cell for each test that has a column. The cells are empty if nothing was judged.
fn test_cells(standings: &Standings, entry: &Entry) -> Markup {
    let tests = grid::columns(standings);
    if !entry.was_judged() {
        return html! { @for _ in tests { td.number.test.void {} } };
    }
    let failures = failures(entry);
    let is_disqualified = entry.is_disqualified();
    html! {
        @for (index, points) in entry.scores(tests).enumerate() {
            @let game = entry.games[index];
            @let (class, remark) = if !game.is_solved() {
                ("failed", Some(game.verdict.to_string()))
            } else if is_disqualified {
                ("void", None)
            } else if points == tests[index].points {
                ("full", None)
            } else {
                ("partial", Some(text::count(game.moves, "move")))
            };
            @let failure = failures.values().position(|tests| tests.binary_search(&index).is_ok());
            td.number.test.(class) data-value=(points.to_f64()) data-failure=[failure] {
                (points) @if let Some(remark) = remark { " " small { (remark) } }
            }
        }
    }
}
