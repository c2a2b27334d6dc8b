//! What a run must reach for CI to pass.

use std::cmp::{Ordering, Reverse};
use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::interactor::{Points, Rules};
use crate::results::{GameOutcome, Results, Ruling, Shard, Test};
use crate::store::json;
use crate::text;

/// How many tests a list of changes names.
pub(super) const MOST_LISTED: usize = 20;

/// If there are any, they alone decide. Otherwise every game must be solved.
pub struct Gates(Vec<Gate>);

enum Gate {
    /// For the official, rounded score.
    MinScore(Points),
    Baseline(Baseline),
}

/// An earlier run, without its guesses.
struct Baseline {
    rules: Rules,
    tests: Vec<Test>,
    showing: ScoreSummary,
}

/// All of a run, or of a row of the standings, that a gate looks at.
pub(super) struct ScoreSummary {
    pub score: Points,
    /// None, for a row that could not be started.
    pub games: Vec<GameOutcome>,
}

impl Gates {
    /// For a run of these tests, or of that part of them.
    pub fn new(
        min_score: Option<Points>,
        baseline: Option<&Path>,
        (rules, tests, shard): (Rules, &[Test], Option<Shard>),
    ) -> anyhow::Result<Self> {
        ensure!(
            shard.is_none_or(Shard::is_whole) || (min_score.is_none() && baseline.is_none()),
            "a gate needs the whole run: give it to `cowjudge report`, with the results of every part"
        );
        let mut gates = Vec::from_iter(min_score.map(Gate::MinScore));
        if let Some(file) = baseline {
            let earlier = json::read_run(file).context("--baseline")?;
            let baseline = Baseline::new(&earlier, rules, tests)
                .with_context(|| format!("--baseline: {}", text::path(file)))?;
            gates.push(Gate::Baseline(baseline));
        }
        Ok(Self(gates))
    }

    /// Whether the run passes, and how each gate came out.
    pub fn rule_on(&self, results: &Results) -> (bool, Vec<Ruling>) {
        let rulings: Vec<Ruling> = self.0.iter().map(|gate| gate.rule_on(results)).collect();
        let passed = match &rulings[..] {
            [] => results.all_solved(),
            rulings => rulings.iter().all(|ruling| ruling.passed),
        };
        (passed, rulings)
    }
}

impl Gate {
    fn rule_on(&self, results: &Results) -> Ruling {
        let (flag, (passed, reason)) = match self {
            Self::MinScore(least) => ("--min-score", reaches(&results.exact_score(), least)),
            Self::Baseline(Baseline { tests, showing, .. }) => {
                let names: Vec<&str> = tests.iter().map(|test| &*test.name).collect();
                ("--baseline", showing.compare_to_baseline(&ScoreSummary::of(results), &names))
            }
        };
        match results.disqualification() {
            Some(test) => Ruling {
                passed: false,
                reason: format!(
                    "{flag}: the solution is disqualified, as it touched a file in test {}",
                    test.name
                ),
            },
            None => Ruling { passed, reason: format!("{flag}: {reason}") },
        }
    }
}

pub(super) fn reaches(exact: &Points, least: &Points) -> (bool, String) {
    let score = exact.rounded();
    let passed = Points::whole(score) >= *least;
    let (_, least) = told_apart(&Points::whole(score), least);
    (
        passed,
        format!("the score of {score} {} {least}", if passed { "reaches" } else { "is below" }),
    )
}

impl Baseline {
    /// Refuses a run that cannot be compared with one of these `tests`.
    fn new(earlier: &Results, rules: Rules, tests: &[Test]) -> anyhow::Result<Self> {
        if let Some(part) = &earlier.part {
            bail!(
                "it is only part {} of a run: join the parts with `cowjudge report`",
                part.shard()
            );
        }
        let baseline = Self {
            rules: earlier.rules,
            tests: earlier.tests.iter().map(|test| test.test()).collect(),
            showing: ScoreSummary::of(earlier),
        };
        match baseline.check_likeness(rules, tests) {
            Ok(()) => Ok(baseline),
            Err(difference) => {
                bail!("{difference}. Save a new baseline with these tests and rules")
            }
        }
    }

    fn check_likeness(&self, rules: Rules, tests: &[Test]) -> anyhow::Result<()> {
        ensure!(self.rules == rules, "it is from other rules: {}", self.rules);
        let other = "it is from other tests";
        let count = text::count(self.tests.len(), "test");
        ensure!(self.tests.len() == tests.len(), "{other}: it has {count}, not {}", tests.len());
        for (theirs, ours) in self.tests.iter().zip(tests) {
            let name = text::quote(&theirs.name);
            let our_name = text::quote(&ours.name);
            ensure!(theirs.name == ours.name, "{other}: it has {name} in place of {our_name}");
            ensure!(theirs.secret == ours.secret, "{other}: its test {name} has another secret");
            ensure!(theirs.points == ours.points, "{other}: its test {name} has other points");
        }
        Ok(())
    }
}

impl ScoreSummary {
    fn of(results: &Results) -> Self {
        let games = results.tests.iter().map(|test| test.outcome()).collect();
        Self { score: results.exact_score(), games }
    }

    fn moves(&self) -> usize {
        self.games.iter().filter(|game| game.is_solved()).map(|game| game.moves).sum()
    }

    /// Whether `later` is as good on the tests of these names, and what has changed.
    pub fn compare_to_baseline(&self, later: &Self, names: &[&str]) -> (bool, String) {
        let (score, before, moves) = (&later.score, self.moves(), later.moves());
        let (was, is) = told_apart(&self.score, score);
        let same = format!("the score is still {is}, and the total of moves");
        let (passed, verdict) = match (score.cmp(&self.score), moves.cmp(&before)) {
            (Ordering::Less, _) => (false, format!("the score fell from {was} to {is}")),
            (Ordering::Greater, _) => (true, format!("the score rose from {was} to {is}")),
            (_, Ordering::Greater) => (false, format!("{same} rose from {before} to {moves}")),
            (_, Ordering::Less) => (true, format!("{same} fell from {before} to {moves}")),
            (_, Ordering::Equal) => (true, format!("{same} is still {moves}")),
        };
        let lists = [("Worse", Ordering::Less), ("Better", Ordering::Greater)]
            .map(|(title, change)| self.changes(title, change, later, names));
        (passed, verdict + &lists.concat())
    }

    fn changes(&self, title: &str, change: Ordering, later: &Self, names: &[&str]) -> String {
        let merit = |game: GameOutcome| game.is_solved().then_some(Reverse(game.moves));
        let describe = |game: GameOutcome| match game.is_solved() {
            true => text::count(game.moves, "move"),
            false => game.verdict.to_string(),
        };
        let pairs = names.iter().zip(self.games.iter().zip(&later.games));
        let pairs = pairs.map(|(test, (&was, &is))| (test, was, is));
        let changed: Vec<_> =
            pairs.filter(|&(_, was, is)| merit(is).cmp(&merit(was)) == change).collect();
        if changed.is_empty() {
            return String::new();
        }
        let mut list = format!("\n{title} in {}:", text::count(changed.len(), "test"));
        for &(test, was, is) in changed.iter().take(MOST_LISTED) {
            list += &format!("\n  {test}: {} -> {}", describe(was), describe(is));
        }
        if changed.len() > MOST_LISTED {
            list += &format!("\n  and {} more", changed.len() - MOST_LISTED);
        }
        list
    }
}

/// With more places than usual, if it takes more to see that they differ.
fn told_apart(a: &Points, b: &Points) -> (String, String) {
    if a != b && a.to_string() == b.to_string() {
        return (a.to_f64().to_string(), b.to_f64().to_string());
    }
    (a.to_string(), b.to_string())
}
