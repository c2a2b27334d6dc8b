//! The pages that are handed back: a table for everyone, and a page for each contestant.
//!
//! They show only what is picked out here. A verdict's message may quote a guess, a path or stderr,
//! a test may be named after its secret, and a note may name another person: none of these is.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use maud::{Markup, html};

use super::standings::{some_of, total_headings};
use super::{FIRST_ROWS, badge, failure, header, put, run, score_figure, write_page, write_table};
use crate::coach;
use crate::report::{grid, summary};
use crate::results::standings::{Entry, Row, Standings};
use crate::results::{Results, SandboxLevel, Verdict};

/// Totals alone: from the points for one test, a slow solution's secret can be worked out.
pub fn write_standings(out: &mut dyn Write, standings: &Standings) -> io::Result<()> {
    write_page(out, "Standings", |out| {
        put(out, header("Standings", standings.rules, standings.limits))?;
        put(out, html! { p #total { "The most to score is " (standings.max_score()) "." } })?;
        let headings = total_headings();
        let row = |(index, row)| {
            html! {
                tr hidden[index >= FIRST_ROWS] {
                    @for (total, (_, class)) in grid::row_totals(row).iter().zip(&headings) {
                        td class=(class) { (total) }
                    }
                }
            }
        };
        let rows = standings.rows.iter().enumerate().map(row);
        write_table(out, "Contestants", &BTreeSet::new(), &headings, rows)
    })
}

/// With the contestant's own run, the page reveals every game of it.
pub fn write_contestant(
    out: &mut dyn Write,
    standings: &Standings,
    row: &Row,
    revealed: Option<&Results>,
) -> io::Result<()> {
    let entry = &row.entry;
    let names: Vec<String> = match revealed {
        Some(results) => results.tests.iter().map(|test| test.name.clone()).collect(),
        None => (1..=entry.games.len()).map(|number| format!("{number:02}")).collect(),
    };
    // Unconfined, or given a link, a compiler may have quoted a test or another submission.
    let may_quote =
        revealed.is_some() || (standings.sandbox == SandboxLevel::Full && !entry.is_linked);
    write_page(out, &entry.name, |out| {
        put(out, header(&entry.name, standings.rules, standings.limits))?;
        put(out, score(standings, row))?;
        put(out, advice(entry, &names, may_quote))?;
        match revealed {
            Some(results) => run::write_games(out, results),
            None if entry.has_started() => write_tests(out, standings, entry, &names),
            None => Ok(()),
        }
    })
}

fn score(standings: &Standings, Row { place, score, entry }: &Row) -> Markup {
    let (moves, failures) = (entry.moves(), summary::failures_of(entry));
    html! {
        section.card #summary {
            (score_figure(score, &standings.max_score(), entry.is_disqualified()))
            @if let Some(id) = &entry.id { p.muted { "Id: " (id) } }
            @if let Some(solution) = &entry.solution {
                p.muted {
                    "Solution: " (solution)
                    @if entry.attempts > 1 { ", which counts among the " (entry.attempts) " handed in" }
                }
            }
            @if !entry.has_started() { p { "Not graded: " (entry.message) } }
            @else if !failures.is_empty() { p { (failures) } }
            dl.figures {
                div { dt { "Place" } dd { (place) small { " / " (standings.rows.len()) } } }
                div { dt { "Solved" } dd { (moves.games()) small { " / " (standings.tests.len()) } } }
                div { dt { "Moves" } dd { (moves.total()) } }
                div { dt { "Worst" } dd { (moves.worst()) } }
            }
        }
    }
}

fn advice(entry: &Entry, names: &[String], may_quote: bool) -> Markup {
    let mut tests: BTreeMap<(Verdict, &str), Vec<&str>> = BTreeMap::new();
    for (&game, name) in entry.games.iter().zip(names) {
        if let Some(remedy) = coach::what_to_try_after(game, "") {
            tests.entry((game.verdict, remedy)).or_default().push(name);
        }
    }
    // Then no program ran, and the message is the compiler's.
    let was_not_built = entry.games.iter().all(|game| game.verdict == Verdict::CompileError);
    let message = match (was_not_built, may_quote) {
        (true, true) => &entry.message,
        (true, false) => {
            "The compiler's messages are withheld: ask the organiser, or compile it yourself."
        }
        (false, _) => "",
    };
    html! {
        @if !tests.is_empty() {
            section.card #failures {
                h2 { "What to try" }
                @for ((verdict, remedy), names) in tests {
                    div { (failure(verdict, &some_of(&names), message)) p.advice { (remedy) } }
                }
            }
        }
    }
}

fn write_tests(
    out: &mut dyn Write,
    standings: &Standings,
    entry: &Entry,
    names: &[String],
) -> io::Result<()> {
    let headings = [("Test", ""), ("Verdict", ""), ("Moves", "number"), ("Points", "number")];
    let verdicts = entry.games.iter().map(|game| game.verdict.name()).collect();
    let games = entry.games.iter().zip(entry.scores(&standings.tests)).enumerate();
    let rows = games.map(|(index, (game, points))| {
        html! {
            tr data-kinds=(game.verdict) hidden[index >= FIRST_ROWS] {
                td { (names[index]) }
                td { (badge(game.verdict.name())) }
                td.number { (game.moves) }
                td.number data-value=(points.to_f64()) { (points) " of " (standings.tests[index].points) }
            }
        }
    });
    write_table(out, "Tests", &verdicts, &headings, rows)
}
