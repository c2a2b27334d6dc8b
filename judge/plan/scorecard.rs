//! How one program did on the tests, and whether that passes a gate.

use std::cmp::{Ordering, Reverse};

use crate::interactor::Points;
use crate::results::GameOutcome;
use crate::results::standings::{self, Column};
use crate::text;

/// How many tests or failures a gate lists by name.
pub const MAX_LISTED: usize = 20;

pub struct Scorecard {
    /// The program's file, in a row of the standings.
    pub file: Option<String>,
    /// The score before it is rounded.
    score: Points,
    /// One game for each test, or none if the program could not be started.
    games: Vec<GameOutcome>,
}

/// Whether one program passes one gate, and why.
pub struct Finding {
    pub passed: bool,
    pub reason: String,
}

impl Finding {
    fn passed(reason: impl Into<String>) -> Self {
        Self { passed: true, reason: reason.into() }
    }

    pub fn failed(reason: impl Into<String>) -> Self {
        Self { passed: false, reason: reason.into() }
    }
}

impl Scorecard {
    pub fn new(file: Option<String>, games: Vec<GameOutcome>, tests: &[Column]) -> Self {
        Self { file, score: standings::exact_score(&games, tests), games }
    }

    /// Compares the official, rounded score with `min_score`. But whoever asks for the most that can
    /// be scored means full marks, so then every point is needed: 99.8 does not reach 100.
    pub fn reaches(&self, min_score: &Points, max_score: &Points) -> Finding {
        if self.is_disqualified() {
            return Finding::failed("is disqualified");
        }
        // If the tests' points do not add up to a whole number, the user may give their exact
        // total, the rounded total, or anything in between.
        let rounded_max = Points::whole(max_score.rounded());
        let lower = max_score.min(&rounded_max);
        let upper = max_score.max(&rounded_max);
        // A total below one half rounds to 0, but a least score of 0 asks for nothing.
        let asks_for_full_marks = (lower..=upper).contains(&min_score) && !min_score.is_zero();
        if asks_for_full_marks {
            let (score, max) = format_distinctly(&self.score, max_score);
            return if self.score == *max_score {
                Finding::passed(format!("the score of {score} is full marks"))
            } else {
                Finding::failed(format!("the exact score of {score} is below full marks of {max}"))
            };
        }
        let rounded = Points::whole(self.score.rounded());
        let (score, min) = format_distinctly(&rounded, min_score);
        if rounded >= *min_score {
            Finding::passed(format!("the score of {score} reaches {min}"))
        } else {
            Finding::failed(format!("the score of {score} is below {min}"))
        }
    }

    /// Passes with a higher exact score than `earlier`, or the same score and no more moves in all.
    pub fn compare_to_baseline(&self, earlier: &Self, tests: &[Column]) -> Finding {
        // A baseline may hold a solution that is meant to be caught.
        if self.is_disqualified() && !earlier.is_disqualified() {
            return Finding::failed("is disqualified");
        }
        let (old_score, score) = format_distinctly(&earlier.score, &self.score);
        let old_moves = earlier.total_moves();
        let moves = self.total_moves();
        let same = format!("the score is still {score}, and the total of moves");
        let mut finding = match (self.score.cmp(&earlier.score), moves.cmp(&old_moves)) {
            (Ordering::Less, _) => {
                Finding::failed(format!("the score fell from {old_score} to {score}"))
            }
            (Ordering::Greater, _) => {
                Finding::passed(format!("the score rose from {old_score} to {score}"))
            }
            (_, Ordering::Greater) => {
                Finding::failed(format!("{same} rose from {old_moves} to {moves}"))
            }
            (_, Ordering::Less) => {
                Finding::passed(format!("{same} fell from {old_moves} to {moves}"))
            }
            (_, Ordering::Equal) => Finding::passed(format!("{same} is still {moves}")),
        };
        finding.reason += &list("Worse", &self.changes(earlier, Ordering::Less, tests));
        finding.reason += &list("Better", &self.changes(earlier, Ordering::Greater, tests));
        finding
    }

    fn is_disqualified(&self) -> bool {
        self.games.iter().any(|game| game.disqualifies())
    }

    /// Counts the moves of the solved games.
    fn total_moves(&self) -> usize {
        self.games.iter().filter(|game| game.is_solved()).map(|game| game.moves).sum()
    }

    /// Describes each game that went worse (`Less`) or better (`Greater`) than in `earlier`.
    fn changes(&self, earlier: &Self, direction: Ordering, tests: &[Column]) -> Vec<String> {
        let merit = |game: &GameOutcome| game.is_solved().then_some(Reverse(game.moves));
        let describe = |game: &GameOutcome| {
            if game.is_solved() {
                text::count(game.moves, "move")
            } else {
                game.verdict.to_string()
            }
        };
        let mut changes = Vec::new();
        for (test, (before, now)) in tests.iter().zip(earlier.games.iter().zip(&self.games)) {
            if merit(now).cmp(&merit(before)) == direction {
                changes.push(format!("{}: {} -> {}", test.name, describe(before), describe(now)));
            }
        }
        changes
    }
}

fn list(title: &str, changes: &[String]) -> String {
    if changes.is_empty() {
        return String::new();
    }
    let mut list = format!("\n{title} in {}:", text::count(changes.len(), "test"));
    for change in changes.iter().take(MAX_LISTED) {
        list += &format!("\n  {change}");
    }
    if changes.len() > MAX_LISTED {
        list += &format!("\n  and {} more", changes.len() - MAX_LISTED);
    }
    list
}

/// Writes two amounts, with more decimals than usual if they would otherwise look the same.
fn format_distinctly(a: &Points, b: &Points) -> (String, String) {
    if a != b && a.to_string() == b.to_string() {
        return (a.to_f64().to_string(), b.to_f64().to_string());
    }
    (a.to_string(), b.to_string())
}
