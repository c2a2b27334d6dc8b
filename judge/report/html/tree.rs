//! Draws where a run over every secret loses its moves, as a tree whose branches can be opened.

use std::ptr;

use maud::{Markup, html};

use crate::coach::{Decision, Explanation, Loss, Unexplained, WHY_GUESSES_DIFFER};
use crate::interactor::Feedback;
use crate::report::explanation;
use crate::text;

pub fn card(explanation: &Result<Explanation, Unexplained>) -> Markup {
    html! {
        section.card #tree {
            h2 { "Where the moves are lost" }
            @match explanation {
                Ok(explanation) => {
                    p { (explanation::verdict(explanation)) }
                    @if let Some(costliest) = explanation.losses().first() {
                        p.muted {
                            "A guess loses the moves that it adds to the games of all the secrets still "
                            "possible, if play is best from then on. Open an answer to follow it."
                        }
                        p.muted { (WHY_GUESSES_DIFFER) }
                        .fork.muted { span {} span { "Lost from here on" } }
                        (Tree { costliest, lost_in_all: explanation.lost_in_all() }.branch(None, &explanation.opening))
                    }
                }
                Err(reason) => p.muted { "This run is not explained, because " (reason) "." }
            }
        }
    }
}

struct Tree<'a> {
    /// The position whose guess loses most. The branches that lead to it are open from the start.
    costliest: &'a Loss<'a>,
    /// The moves that the whole run loses.
    lost_in_all: usize,
}

impl Tree<'_> {
    /// Draws the decision that follows `answer`, and all below it. Branches that lose nothing are
    /// only counted, which keeps the page small.
    fn branch(&self, answer: Option<Feedback>, decision: &Decision) -> Markup {
        let (losing, flawless): (Vec<_>, Vec<_>) =
            decision.replies.iter().partition(|(_, next)| next.lost_in_all > 0);
        let leads_to_costliest =
            self.costliest.after.iter().any(|(step, _)| ptr::eq(*step, decision));
        let line = self.line(answer, decision);
        html! {
            @if losing.is_empty() {
                .fork { (line) }
            } @else {
                details open[decision.number == 1 || leads_to_costliest] {
                    summary.fork { (line) }
                    @for (answer, next) in losing {
                        // The answer to a wasted guess was certain, so it is not worth naming.
                        (self.branch((decision.wasted == 0).then_some(*answer), next))
                    }
                    @if !flawless.is_empty() {
                        p.fork.muted { "Nothing is lost after " (text::count(flawless.len(), "other answer")) "." }
                    }
                }
            }
        }
    }

    fn line(&self, answer: Option<Feedback>, decision: &Decision) -> Markup {
        let Decision { secrets, best, lost, lost_in_all, .. } = *decision;
        let label = match answer {
            Some(Feedback { bulls, cows }) => {
                format!(
                    "{}, {}",
                    text::count(bulls.into(), "bull"),
                    text::count(cows.into(), "cow")
                )
            }
            None if decision.number == 1 => "The start".to_owned(),
            None => "Then".to_owned(),
        };
        let share = lost_in_all as f64 / self.lost_in_all as f64;
        html! {
            span {
                b { (label) } " " span.muted { (text::count(secrets, "secret")) } " "
                span {
                    "asked " (explanation::asked(decision))
                    @if lost > 0 { ", which " em { "loses " (lost) } "; best is " (best) }
                    @else { ", a best guess" }
                }
                @if ptr::eq(self.costliest.decision, decision) { " " span #costliest .badge.bad { "costliest" } }
            }
            span.bar.own style=(format!("--share:{share:.3}")) { (lost_in_all) }
        }
    }
}
