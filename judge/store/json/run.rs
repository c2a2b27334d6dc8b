//! The document of one solution's run.

use std::borrow::Cow;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::{FORMAT, Streamed, check, number, write_document};
use crate::interactor::{Code, MoveStatistics, Rules};
use crate::results::{
    Limits, Method, Misreading, Part, ResourceUsage, Results, SandboxLevel, TestResult, Verdict,
};
use crate::text;

/// Exact values are held as text: a stranger's could take minutes to reduce.
#[derive(Serialize, Deserialize)]
pub struct StoredRun {
    format: u32,
    solution: String,
    solution_arguments: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dialect: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Part>,
    score: u64,
    exact_score: String,
    max_score: Number,
    exact_max_score: String,
    disqualified: bool,
    sandbox: SandboxLevel,
    rules: Rules,
    limits: Limits,
    moves: Moves,
    #[serde(skip_serializing)]
    tests: Vec<StoredTest<'static>>,
}

#[derive(Serialize, Deserialize)]
pub struct Moves {
    total: usize,
    mean: f64,
    worst: usize,
}

#[derive(Serialize, Deserialize)]
struct StoredTest<'a> {
    name: Cow<'a, str>,
    secret: Code,
    adversary: bool,
    verdict: Verdict,
    message: Cow<'a, str>,
    moves: usize,
    points: Number,
    exact_points: String,
    score: Number,
    exact_score: String,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    #[serde(default)]
    played: Method,
    #[serde(deserialize_with = "without_spare_room")]
    guesses: Cow<'a, [Code]>,
}

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    write_document(out, &of(results))
}

pub fn of(results: &Results) -> impl Serialize {
    #[derive(Serialize)]
    struct WithTests<Tests> {
        #[serde(flatten)]
        heading: StoredRun,
        mistake: Option<Misreading>,
        tests: Tests,
    }
    WithTests {
        heading: StoredRun::heading(results),
        mistake: results.mistake().map(|mistake| mistake.misreading),
        tests: Streamed::new(results.tests.iter().map(StoredTest::of)),
    }
}

impl StoredRun {
    fn heading(results: &Results) -> Self {
        let (score, most) = (results.exact_score(), results.max_score());
        Self {
            format: FORMAT,
            solution: results.solution.clone(),
            solution_arguments: results.solution_arguments.clone(),
            dialect: results.dialect.clone(),
            shard: results.part.clone(),
            score: score.rounded(),
            exact_score: score.exact(),
            max_score: number(&most),
            exact_max_score: most.exact(),
            disqualified: results.disqualification().is_some(),
            sandbox: results.sandbox,
            rules: results.rules,
            limits: results.limits,
            moves: Moves::of(&results.moves()),
            tests: Vec::new(),
        }
    }

    /// Believes only what happened, and demands that all else follows from it.
    pub fn verify(mut self) -> anyhow::Result<Results> {
        check::limits(self.limits)?;
        self.solution_arguments.iter_mut().chain([&mut self.solution]).for_each(check::escape);
        self.dialect.iter_mut().for_each(check::escape);
        let mut worths = check::TestPoints::default();
        let verify = |test: StoredTest| {
            let name = text::quote(&*test.name);
            test.verify(self.rules, self.limits, &mut worths)
                .with_context(|| format!("test {name}"))
        };
        let tests = std::mem::take(&mut self.tests).into_iter().map(verify);
        let results = Results {
            solution: self.solution.clone(),
            solution_arguments: self.solution_arguments.clone(),
            dialect: self.dialect.clone(),
            rules: self.rules,
            limits: self.limits,
            sandbox: self.sandbox,
            part: self.shard.clone(),
            tests: tests.collect::<anyhow::Result<_>>()?,
        };
        check::names(results.tests.iter().map(|test| test.name.as_str()))?;
        match &results.part {
            Some(part) => part.check(results.tests.len())?,
            None => ensure!(!results.tests.is_empty(), "it has no tests"),
        }
        check::agreement(&self, &Self::heading(&results))?;
        Ok(results)
    }
}

impl Moves {
    pub fn of(moves: &MoveStatistics) -> Self {
        Self { total: moves.total(), mean: moves.mean(), worst: moves.worst() }
    }
}

impl<'a> StoredTest<'a> {
    fn of(test: &'a TestResult) -> Self {
        let score = test.score();
        Self {
            name: Cow::Borrowed(&test.name),
            secret: test.secret,
            adversary: test.adversary,
            verdict: test.verdict,
            message: Cow::Borrowed(&test.message),
            moves: test.guesses.len(),
            points: number(&test.points),
            exact_points: test.points.exact(),
            score: number(&score),
            exact_score: score.exact(),
            cpu_ms: milliseconds(test.usage.cpu),
            wall_ms: milliseconds(test.usage.wall),
            memory_kib: test.usage.memory_kib,
            played: test.method,
            guesses: Cow::Borrowed(&test.guesses),
        }
    }

    fn verify(
        mut self,
        rules: Rules,
        limits: Limits,
        worths: &mut check::TestPoints,
    ) -> anyhow::Result<TestResult> {
        let (cpu, wall) = (duration(self.cpu_ms)?, duration(self.wall_ms)?);
        let test = TestResult {
            name: text::escape(&*self.name),
            secret: self.secret,
            adversary: self.adversary,
            verdict: self.verdict,
            message: text::escape_lines(&*self.message),
            guesses: std::mem::take(&mut self.guesses).into_owned(),
            points: worths.read(&self.exact_points)?,
            usage: ResourceUsage { cpu, wall, memory_kib: self.memory_kib },
            method: self.played,
        };
        check::game(&test, rules, limits)?;
        let StoredTest { moves, points, score, exact_score, .. } = StoredTest::of(&test);
        check::value("moves", self.moves, moves)?;
        check::value("points", self.points, points)?;
        check::value("exact_score", self.exact_score, exact_score)?;
        check::value("score", self.score, score)?;
        Ok(test)
    }
}

/// A run may hold millions of guesses.
fn without_spare_room<'de, 'a, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Cow<'a, [Code]>, D::Error> {
    Ok(Box::<[Code]>::deserialize(deserializer)?.into_vec().into())
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

pub fn duration(milliseconds: f64) -> anyhow::Result<Duration> {
    ensure!((0.0..1e12).contains(&milliseconds), "{milliseconds:e} ms is no game's time");
    Ok(Duration::from_micros((milliseconds * 1e3).round() as u64))
}
