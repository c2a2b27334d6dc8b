//! What a saved document must satisfy. It may come from anyone.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, bail, ensure};
use serde::Serialize;
use serde_json::Value;

use crate::interactor::points::PointsError;
use crate::interactor::{Points, Rules};
use crate::results::{Limits, MAX_TESTS, MemoryLimit, MoveLimit, TestResult, TimeLimit, Verdict};
use crate::text;

/// Limits that the command line would have taken.
pub fn limits(limits: Limits) -> anyhow::Result<()> {
    let faults = [
        limits.time.to_string().parse::<TimeLimit>().err(),
        limits.memory.to_string().parse::<MemoryLimit>().err(),
        limits.max_moves.0.to_string().parse::<MoveLimit>().err(),
    ];
    faults.into_iter().flatten().try_for_each(|fault| bail!("`limits`: {fault}"))
}

pub fn escape(line: &mut String) {
    *line = text::escape(&*line);
}

/// No two tests, or contestants, go by one name.
pub fn names<'a>(mut names: impl ExactSizeIterator<Item = &'a str>) -> anyhow::Result<()> {
    ensure!(names.len() <= MAX_TESTS, "a list has over {MAX_TESTS} entries");
    let mut seen = HashSet::new();
    match names.find(|&name| !seen.insert(name)) {
        Some(name) => bail!("{} is listed twice", text::quote(name)),
        None => Ok(()),
    }
}

/// A game that the referee could have allowed, with a verdict that fits its moves.
pub fn game(test: &TestResult, rules: Rules, limits: Limits) -> anyhow::Result<()> {
    let mut codes = [&test.secret].into_iter().chain(&test.guesses);
    if let Some(code) = codes.find(|&&code| !rules.allows(code)) {
        bail!("{code} is not a code of {rules}");
    }
    let (moves, most) = (test.guesses.len(), limits.max_moves.0 as usize);
    ensure!(moves <= most, "it has {moves} guesses, but the limit is {most}");
    match (test.guesses.iter().position(|&guess| guess == test.secret), test.verdict) {
        (Some(index), _) if index + 1 < moves => bail!("it goes on after the secret was guessed"),
        (Some(_), Verdict::Solved | Verdict::TimeLimit | Verdict::MemoryLimit) => Ok(()),
        (Some(_), verdict) => bail!("it ends on the secret, but its verdict is {verdict}"),
        (None, Verdict::Solved) => bail!("it is called solved, but does not end on the secret"),
        (None, _) => Ok(()),
    }
}

/// Reads what tests are worth, and refuses numbers that would take minutes to add up.
#[derive(Default)]
pub struct TestPoints {
    known: HashMap<String, Points>,
    denominators: HashSet<String>,
    denominator_digits: usize,
}

impl TestPoints {
    const LONGEST: usize = 100;
    const MOST_DENOMINATOR_DIGITS: usize = 10_000;

    pub fn read(&mut self, exact: &str) -> anyhow::Result<Points> {
        if let Some(points) = self.known.get(exact) {
            return Ok(points.clone());
        }
        let points = (exact.len() <= Self::LONGEST).then(|| Points::try_from(exact.to_owned()));
        let points = points
            .and_then(Result::ok)
            .filter(|points| *points <= Points::whole(Points::MOST_FOR_A_TEST))
            .with_context(|| format!("`exact_points` is {}: {PointsError}", text::quote(exact)))?;
        if let Some((_, denominator)) = points.exact().split_once('/')
            && self.denominators.insert(denominator.to_owned())
        {
            self.denominator_digits += denominator.len();
        }
        ensure!(
            self.denominator_digits <= Self::MOST_DENOMINATOR_DIGITS,
            "the points have too many different denominators to be added up"
        );
        self.known.insert(exact.to_owned(), points.clone());
        Ok(points)
    }
}

/// Every key of `stored` has the value that the games give it.
pub fn agreement<T: Serialize>(stored: &T, derived: &T) -> anyhow::Result<()> {
    value("", serde_json::to_value(stored)?, serde_json::to_value(derived)?)
}

pub fn value<T: Into<Value>>(key: &str, stored: T, derived: T) -> anyhow::Result<()> {
    let (stored, derived): (Value, Value) = (stored.into(), derived.into());
    let inner = |name: &dyn std::fmt::Display| format!("{key}.{name}");
    let agrees = match (&stored, &derived) {
        (Value::Object(stored), Value::Object(derived)) => {
            return derived.iter().try_for_each(|(name, derived)| {
                value(&inner(name), stored.get(name).cloned().unwrap_or_default(), derived.clone())
            });
        }
        (Value::Array(stored), Value::Array(derived)) if stored.len() == derived.len() => {
            return stored.iter().zip(derived).enumerate().try_for_each(|(index, pair)| {
                value(&inner(&index), pair.0.clone(), pair.1.clone())
            });
        }
        // Another tool may have written the file again, with fewer decimal places.
        (Value::Number(stored), Value::Number(derived)) if derived.is_f64() => {
            let pair = stored.as_f64().zip(derived.as_f64());
            pair.is_some_and(|(stored, derived)| (stored - derived).abs() <= derived * 1e-9)
        }
        (Value::Number(stored), Value::Number(derived)) => stored.as_f64() == derived.as_f64(),
        _ => stored == derived,
    };
    let show = |value: &Value| text::shorten(&value.to_string(), 40);
    ensure!(
        agrees,
        "`{}` is {}, but the games make it {}",
        key.trim_start_matches('.'),
        show(&stored),
        show(&derived)
    );
    Ok(())
}
