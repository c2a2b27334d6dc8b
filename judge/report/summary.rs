//! The sentences that sum a run up, in plain text, the same in every format.

use std::collections::BTreeMap;

use super::grid;
use crate::builtin::optimal;
use crate::coach::{self, Explanation};
use crate::interactor::points::FULL_MARKS_MOVES;
use crate::interactor::{MoveStatistics, Points};
use crate::results::standings::{Entry, Standings, TieBreak};
use crate::results::{Message, Method, Results, SandboxLevel, Verdict};
use crate::text;

/// In place of a verdict, for a submission that is no program.
pub const NOT_STARTED: &str = "cannot be started";

/// The total, as in `Score: 17 of 60 (16.5 before rounding)`.
pub fn score(results: &Results) -> String {
    let exact = results.exact_score();
    let line = match &results.part {
        Some(part) => format!(
            "Part {} alone, not final: {exact} of {} points",
            part.shard(),
            results.max_score()
        ),
        None => format!("Score: {} of {}", exact.rounded(), results.max_score()),
    };
    match results.disqualification() {
        Some(test) => format!("{line} (disqualified: it touched a file in test {})", test.name),
        None if results.part.is_some() || exact.exact() == exact.rounded().to_string() => line,
        None => format!("{line} ({} before rounding)", unrounded(&exact)),
    }
}

/// To two places 16.499 is 16.5, which would seem to have been rounded the wrong way.
fn unrounded(exact: &Points) -> String {
    match exact.to_string().parse::<Points>() {
        Ok(shown) if shown.rounded() > exact.rounded() => format!("just under {shown}"),
        _ => exact.to_string(),
    }
}

/// What follows the score, one sentence to an item.
pub fn remarks(results: &Results) -> Vec<String> {
    let moves = results.moves();
    let mut solved =
        format!("Solved {} of {}.", moves.games(), text::count(results.tests.len(), "test"));
    if moves.games() > 0 {
        solved += &format!(
            " Moves: {} in all, mean {:.2}, worst {}.",
            moves.total(),
            moves.mean(),
            moves.worst()
        );
    }
    [solved].into_iter().chain(beyond_the_figures(results)).chain(on_explaining(results)).collect()
}

/// The remarks but for the first and the last, which a page shows in its own way.
pub fn beyond_the_figures(results: &Results) -> Vec<String> {
    let every_secret = results
        .covers_every_secret()
        .then(|| [against_the_optimum(results), on_any_tests(results)]);
    let part = results.part.as_ref().map(|part| {
        format!(
            "The whole run has {}: `cowjudge report` joins its {} parts.",
            text::count(part.tests, "test"),
            part.count
        )
    });
    part.into_iter()
        .chain(on_slow_games(results))
        .chain(on_mistake(results))
        .chain(every_secret.into_iter().flatten().flatten())
        .chain(on_walking(results))
        .chain(on_sandbox(results.sandbox))
        .collect()
}

/// What the standings cover, one sentence to an item.
pub fn of_standings(standings: &Standings) -> Vec<String> {
    let scope = format!(
        "{} on {}; the most to score is {}.",
        text::count(standings.rows.len(), "contestant"),
        text::count(standings.tests.len(), "test"),
        standings.max_score()
    );
    let no_columns = grid::columns(standings).is_empty().then(|| {
        "The tests are too many for a column each: CSV, JSON and JUnit have the points for each.".to_owned()
    });
    let ties = on_ties(standings);
    [scope].into_iter().chain(ties).chain(no_columns).chain(on_sandbox(standings.sandbox)).collect()
}

/// Says how ties are broken, if they are.
pub fn on_ties(standings: &Standings) -> Option<String> {
    (standings.tie_break == TieBreak::Moves)
        .then(|| "Equal scores are ranked by games solved, and then by moves.".to_owned())
}

/// For a table that has only the tests in `shown`.
pub fn of_standings_with(standings: &Standings, shown: &[usize]) -> Vec<String> {
    let left_out = match grid::columns(standings).len() - shown.len() {
        0 => None,
        1 => Some("1 test has no column: nobody who scored lost a point on it.".to_owned()),
        count => {
            Some(format!("{count} tests have no column: nobody who scored lost a point on them."))
        }
    };
    of_standings(standings).into_iter().chain(left_out).collect()
}

/// As in `crashed in 2 tests, idle in 1 test`; empty if every game was solved. If none was
/// played, the reason.
pub fn failures_of(entry: &Entry) -> String {
    let reason = Message::new(&entry.message).summary;
    if entry.solution.is_none() {
        return reason.to_owned();
    } else if !entry.has_started() {
        return format!("{NOT_STARTED}: {reason}");
    }
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    for game in entry.games.iter().filter(|game| !game.is_solved()) {
        *counts.entry(game.verdict).or_default() += 1;
    }
    let counts = counts
        .iter()
        .map(|(verdict, &count)| format!("{verdict} in {}", text::count(count, "test")));
    let list = counts.collect::<Vec<_>>().join(", ");
    if entry.is_disqualified() { format!("disqualified: {list}") } else { list }
}

/// Each contestant's failures and notes, with their name.
pub fn remarks_on_rows(standings: &Standings) -> impl Iterator<Item = [String; 2]> {
    standings.rows.iter().map(|row| &row.entry).flat_map(|entry| {
        let remarks = [failures_of(entry)].into_iter().chain(entry.notes.iter().cloned());
        remarks.filter(|remark| !remark.is_empty()).map(|remark| [entry.name.clone(), remark])
    })
}

fn on_slow_games(results: &Results) -> Option<String> {
    let games = results.tests.iter().map(|test| test.outcome());
    let count = games.filter(|game| game.is_solved() && !game.earns_full_points()).count();
    (count > 0).then(|| {
        format!(
            "{} lost points by taking more than {FULL_MARKS_MOVES} moves: a win in p moves earns \
             only ({FULL_MARKS_MOVES}/p)^2 of a test's points.",
            text::count(count, "solved game")
        )
    })
}

fn on_mistake(results: &Results) -> Option<String> {
    let mistake = results.mistake()?;
    Some(format!("{} {}", coach::describe_mistake(&mistake), coach::fix_for(mistake.misreading)))
}

fn on_walking(results: &Results) -> Option<String> {
    let walked = Vec::from_iter(results.tests.iter().filter(|test| test.method != Method::Fresh));
    if walked.is_empty() {
        return None;
    }
    let luck = if walked.iter().any(|test| test.method == Method::Drawn) {
        " Fresh games showed the solution to be randomised, so they are one draw of its luck."
    } else {
        ""
    };
    Some(format!(
        "--fast walked {} of the games, so their time and memory are estimates.{luck}",
        walked.len()
    ))
}

fn on_sandbox(level: SandboxLevel) -> Option<String> {
    match level {
        SandboxLevel::Full => None,
        SandboxLevel::Partial => {
            Some("The sandbox was partial: file access may have gone unreported.".to_owned())
        }
        SandboxLevel::Off => {
            Some("The sandbox was off: the rule against files was not enforced.".to_owned())
        }
    }
}

fn against_the_optimum(results: &Results) -> Option<String> {
    if !results.all_solved() {
        return None;
    }
    let Some(optimum) = optimal::optimum(results.rules).map(|moves| moves.total()) else {
        let command =
            [vec!["cowjudge optimize".to_owned()], results.rules.flags()].concat().join(" ");
        let is_in_reach = optimal::check(results.rules).is_ok();
        return is_in_reach.then(|| format!("`{command}` finds the least possible total."));
    };
    let total = results.moves().total();
    Some(match total.checked_sub(optimum) {
        Some(0) => format!("That is the optimum: no strategy takes fewer than {optimum} moves."),
        Some(excess) => {
            let percent = 100.0 * excess as f64 / optimum as f64;
            format!(
                "That is {} ({percent:.2}%) above the optimum of {optimum}.",
                text::count(excess, "move")
            )
        }
        None => {
            format!("That is below the optimum of {optimum}, which only luck or cheating can be.")
        }
    })
}

fn on_explaining(results: &Results) -> Option<String> {
    let is_optimal = |optimum: MoveStatistics| optimum.total() == results.moves().total();
    (Explanation::check(results).is_ok()
        && !optimal::optimum(results.rules).is_some_and(is_optimal))
    .then(|| "`cowjudge explain` shows where it loses moves against best play.".to_owned())
}

fn on_any_tests(results: &Results) -> Option<String> {
    if !results.is_one_decision_tree() {
        return Some("The solution is randomised: the same answers led to different guesses, so another run may score differently.".into());
    }
    if !results.all_solved() || results.moves().worst() > FULL_MARKS_MOVES {
        return None;
    }
    // Copies of one process share its random numbers, so even a random solution's form one tree.
    Some(if results.tests.iter().any(|test| test.method != Method::Fresh) {
        format!(
            "No game took over {FULL_MARKS_MOVES} moves. Run it once without --fast, to check that each game goes the same way in a process of its own."
        )
    } else {
        format!(
            "The games form one decision tree and none took over {FULL_MARKS_MOVES} moves: as it played here, the solution earns full marks on any test set."
        )
    })
}
