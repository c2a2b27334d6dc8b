//! Where a run over every secret loses its moves, as a tree to open.

use std::io;

use maud::{Markup, html};

use crate::coach::{Decision, Explanation, WHY_GUESSES_DIFFER};
use crate::interactor::Feedback;
use crate::report::explanation;
use crate::results::Results;
use crate::text;

pub fn of(results: &Results) -> io::Result<Markup> {
    let explained = Explanation::within_budget(results);
    Ok(html! {
        section.card #tree {
            h2 { "Where the moves are lost" }
            @match explained {
                Ok(explained) => {
                    p { (explanation::verdict(&explained)) }
                    @if explained.lost_in_all() > 0 {
                        p.muted {
                            "A guess loses what it adds to the total of the secrets still possible, "
                            "if play is best from then on. Open an answer to follow it. "
                            (WHY_GUESSES_DIFFER)
                        }
                        .fork.muted { span {} span { "Lost from here on" } }
                        (branch(None, &explained.opening, explained.lost_in_all()))
                    }
                }
                Err(why) => p.muted { "This run is not explained, because " (why) "." }
            }
        }
    })
}

/// Branches that lose nothing are only counted, which keeps the page small.
fn branch(after: Option<Feedback>, decision: &Decision, whole: usize) -> Markup {
    let Decision { secrets, best, wasted, lost, lost_in_all, replies, .. } = decision;
    let (losing, flawless) =
        replies.split_at(replies.partition_point(|(_, next)| next.lost_in_all > 0));
    let line = html! {
        span {
            b {
                @match after {
                    Some(Feedback { bulls, cows }) => {
                        (text::count(bulls.into(), "bull")) ", " (text::count(cows.into(), "cow"))
                    }
                    None => { @if decision.number == 1 { "The start" } @else { "Then" } }
                }
            }
            " " span.muted { (text::count(*secrets, "secret")) } " "
            span {
                "asked " (explanation::asked(decision))
                @if *lost > 0 { ", which " em { "loses " (lost) } "; best is " (best) }
                @else { ", a best guess" }
            }
        }
        span.bar.own style=(format!("--share:{:.3}", *lost_in_all as f64 / whole as f64)) { (lost_in_all) }
    };
    html! {
        @if losing.is_empty() {
            .fork { (line) }
        } @else {
            details open[decision.number == 1] {
                summary.fork { (line) }
                @for (answer, next) in losing { (branch((*wasted == 0).then_some(*answer), next, whole)) }
                @if !flawless.is_empty() {
                    p.fork.muted { "Nothing is lost after " (text::count(flawless.len(), "other answer")) "." }
                }
            }
        }
    }
}
