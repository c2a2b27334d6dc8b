//! How many games took how many moves, beside the optimum's after a run over every secret.

use maud::{Markup, html};

use crate::builtin::optimal;
use crate::report::grid;
use crate::results::Results;

pub fn of(results: &Results) -> Markup {
    let moves = results.moves();
    let optimum = results.covers_every_secret().then(|| optimal::optimum(results.rules)).flatten();
    let longer = optimum.as_ref().filter(|optimum| optimum.worst() > moves.worst());
    let ranges: Vec<_> =
        longer.unwrap_or(&moves).buckets().into_iter().map(|(range, _)| range).collect();
    let series = [("own", Some(&moves)), ("optimum", optimum.as_ref())];
    let series: Vec<(&str, Vec<usize>)> = series
        .into_iter()
        .filter_map(|(class, moves)| {
            let histogram = &moves?.histogram;
            let games = ranges
                .iter()
                .map(|range| histogram.range(range.clone()).map(|(_, games)| games).sum());
            Some((class, games.collect()))
        })
        .collect();
    let tallest = series.iter().flat_map(|(_, games)| games).copied().max().unwrap_or(1).max(1);
    html! {
        section.card #histogram {
            .toolbar {
                h2 { "Games by moves" }
                @if optimum.is_some() {
                    p.legend { span.own { "This solution" } span.optimum { "The optimum" } }
                }
            }
            @if ranges.is_empty() { p.muted { "No game was solved." } }
            .bars {
                @for (index, range) in ranges.iter().enumerate() {
                    span.label { (grid::bar_label(range)) }
                    div {
                        @for (class, games) in &series {
                            @let share = format!("--share:{:.4}", games[index] as f64 / tallest as f64);
                            .bar.(class).empty[games[index] == 0] style=(share) { (games[index]) }
                        }
                    }
                }
            }
        }
    }
}
