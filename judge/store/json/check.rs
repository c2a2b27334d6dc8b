//! The checks on a saved document. Each prevents a panic, an endless sum or a wrong score.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, bail, ensure};

use crate::interactor::points::PointsError;
use crate::interactor::{Points, Rules};
use crate::results::{
    GameOutcome, Limits, MAX_TESTS, MemoryLimit, MoveLimit, TestResult, TimeLimit,
};
use crate::text;

/// Checks that the command line would accept the limits. Reports calculate with them.
pub fn limits(limits: Limits) -> anyhow::Result<()> {
    let errors = [
        limits.time.to_string().parse::<TimeLimit>().err(),
        limits.memory.to_string().parse::<MemoryLimit>().err(),
        limits.max_moves.0.to_string().parse::<MoveLimit>().err(),
    ];
    errors.into_iter().flatten().try_for_each(|error| bail!("`limits`: {error}"))
}

/// Checks that no test or contestant is listed twice, and so counted twice.
pub fn names<'a>(mut names: impl ExactSizeIterator<Item = &'a str>) -> anyhow::Result<()> {
    ensure!(names.len() <= MAX_TESTS, "a list has over {MAX_TESTS} entries");
    let mut seen = HashSet::new();
    match names.find(|&name| !seen.insert(name)) {
        Some(name) => bail!("{} is listed twice", text::quote(name)),
        None => Ok(()),
    }
}

/// Checks that a game can be replayed: its codes are legal, and it ends when the secret is guessed.
pub fn guesses(test: &TestResult, rules: Rules) -> anyhow::Result<()> {
    let mut codes = [&test.secret].into_iter().chain(&test.guesses);
    if let Some(code) = codes.find(|&&code| !rules.allows(code)) {
        bail!("{code} is not a code of {rules}");
    }
    match test.guesses.iter().position(|&guess| guess == test.secret) {
        Some(index) if index + 1 < test.guesses.len() => {
            bail!("it goes on after the secret was guessed")
        }
        None if test.is_solved() => bail!("it is called solved, but does not end on the secret"),
        _ => Ok(()),
    }
}

/// Checks that the games can be scored. A score is divided by the square of the moves, so each
/// different number of moves makes the exact sum longer.
pub fn moves(games: &[GameOutcome]) -> anyhow::Result<()> {
    /// The sum of every number of moves up to the default limit of 20,000.
    const MAX_SUM: usize = 20_000 * 20_001 / 2;
    ensure!(
        games.iter().all(|game| game.moves > 0 || !game.is_solved()),
        "no game is solved in 0 moves"
    );
    let different: HashSet<usize> = games.iter().map(|game| game.moves).collect();
    let sum = different.into_iter().fold(0, usize::saturating_add);
    ensure!(sum <= MAX_SUM, "it has too many very long games to be added up");
    Ok(())
}

/// Checks that the stored score is the one that the games give. If not, one of the two is damaged.
pub fn score(stored: &str, from_games: &Points) -> anyhow::Result<()> {
    let from_games = from_games.exact();
    ensure!(
        stored == from_games,
        "`exact_score` is {}, but the games make it {}",
        text::quote(stored),
        text::quote(&from_games)
    );
    Ok(())
}

/// Reads what tests are worth, and refuses fractions that would take minutes to add up.
#[derive(Default)]
pub struct TestPoints {
    by_text: HashMap<String, Points>,
    denominators: HashSet<String>,
    /// The length of all the different denominators together.
    denominator_digits: usize,
}

impl TestPoints {
    const MAX_LENGTH: usize = 100;
    const MAX_DENOMINATOR_DIGITS: usize = 10_000;

    pub fn read(&mut self, exact: &str) -> anyhow::Result<Points> {
        if let Some(points) = self.by_text.get(exact) {
            return Ok(points.clone());
        }
        let parsed = (exact.len() <= Self::MAX_LENGTH).then(|| Points::try_from(exact.to_owned()));
        let points = parsed
            .and_then(Result::ok)
            .filter(|points| *points <= Points::whole(Points::MAX_FOR_A_TEST))
            .with_context(|| format!("`exact_points` is {}: {PointsError}", text::quote(exact)))?;
        if let Some((_, denominator)) = points.exact().split_once('/')
            && self.denominators.insert(denominator.to_owned())
        {
            self.denominator_digits += denominator.len();
        }
        ensure!(
            self.denominator_digits <= Self::MAX_DENOMINATOR_DIGITS,
            "the points have too many different denominators to be added up"
        );
        self.by_text.insert(exact.to_owned(), points.clone());
        Ok(points)
    }
}
