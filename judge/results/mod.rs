//! Plain data: what is asked of a solution, what happened, or why nothing did. Scores are derived.

mod coverage;
mod failure;
mod limits;
mod mistake;
mod obstacle;
mod order;
mod sandbox_level;
mod score;
mod shard;
pub mod standings;
mod verdict;

use std::cmp::Reverse;
use std::time::Duration;

pub use coverage::form_one_tree;
pub use failure::{Blame, Failure};
pub use limits::{Limits, MemoryLimit, MoveLimit, TimeLimit};
pub use mistake::{Misreading, Mistake};
pub use obstacle::Obstacle;
#[cfg(all(back_end = "linux", target_arch = "x86_64"))]
pub use obstacle::Request;
pub use order::natural_order;
pub use sandbox_level::SandboxLevel;
pub use score::GameOutcome;
pub use shard::{Part, Shard};
pub use verdict::Verdict;

use crate::interactor::transcript::Transcript;
use crate::interactor::{Code, MoveStatistics, Points, Rules, Secret};

pub const MAX_TESTS: usize = 200_000;

#[derive(Clone, Debug)]
pub struct Test {
    /// Escaped, and safe as a relative path.
    pub name: String,
    pub secret: Secret,
    pub points: Points,
}

/// How a gate came out.
pub struct Ruling {
    pub passed: bool,
    /// A sentence, and perhaps more lines.
    pub reason: String,
}

/// One solution's run. Names and messages in it are already escaped: they hold no control
/// character but the line feeds of a message.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub solution: String,
    /// How the solution is named on a command line.
    pub solution_arguments: Vec<String>,
    /// The one that it was built in, where its language has several.
    pub dialect: Option<String>,
    pub rules: Rules,
    pub limits: Limits,
    pub sandbox: SandboxLevel,
    /// Set if these are only some of the run's tests, so that the score is not final.
    pub part: Option<Part>,
    pub tests: Vec<TestResult>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TestResult {
    pub name: String,
    /// After a game against the adversary, a secret that fits every answer.
    pub secret: Code,
    pub adversary: bool,
    pub verdict: Verdict,
    pub message: String,
    /// The legal ones.
    pub guesses: Vec<Code>,
    /// What the test is worth.
    pub points: Points,
    pub usage: ResourceUsage,
    pub method: Method,
}

/// How a game was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// By a process of its own.
    #[default]
    Fresh,
    /// By `--fast`, with no process of its own, so its use of time and memory is an estimate.
    Walked,
    /// Walked, with a solution that fresh games showed to be randomised.
    Drawn,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fresh => "fresh",
            Self::Walked => "walked",
            Self::Drawn => "drawn",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResourceUsage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
}

impl ResourceUsage {
    /// Whether any of the three figures is above the budget's.
    pub fn exceeds(self, budget: Self) -> bool {
        self.cpu > budget.cpu || self.wall > budget.wall || self.memory_kib > budget.memory_kib
    }

    /// In whole microseconds, so that a report is the same before and after the results are saved.
    pub fn as_saved(self) -> Self {
        let whole = |time: Duration| Duration::from_micros(time.as_micros() as u64);
        Self { cpu: whole(self.cpu), wall: whole(self.wall), ..self }
    }
}

impl Results {
    /// The first test in which the solution touched a file.
    pub fn disqualification(&self) -> Option<&TestResult> {
        self.tests.iter().find(|test| test.outcome().disqualifies())
    }

    /// The sum before it is rounded; 0 for a disqualified solution.
    pub fn exact_score(&self) -> Points {
        score::counted(self.tests.iter().map(|test| (test.outcome(), &test.points))).iter().sum()
    }

    pub fn max_score(&self) -> Points {
        self.tests.iter().map(|test| &test.points).sum()
    }

    /// The beginner's mistake that explains every lost and slow game, if there is one.
    pub fn mistake(&self) -> Option<Mistake> {
        Mistake::find(self.rules, &self.tests)
    }

    pub fn all_solved(&self) -> bool {
        self.tests.iter().all(TestResult::is_solved)
    }

    /// Over the solved games.
    pub fn moves(&self) -> MoveStatistics {
        self.tests.iter().filter(|test| test.is_solved()).map(|test| test.guesses.len()).collect()
    }

    /// The solved games that took the most moves.
    pub fn longest_solved(&self, count: usize) -> Vec<&TestResult> {
        let mut solved: Vec<&TestResult> =
            self.tests.iter().filter(|test| test.is_solved()).collect();
        solved.sort_by_key(|test| Reverse(test.guesses.len()));
        solved.truncate(count);
        solved
    }
}

impl TestResult {
    /// A result with no moves in it.
    pub fn unplayed(test: &Test, rules: Rules, verdict: Verdict, message: &str) -> Self {
        Self {
            name: test.name.clone(),
            secret: match test.secret {
                Secret::Fixed(code) => code,
                Secret::Adversary => rules.nth_code(0),
            },
            adversary: test.secret == Secret::Adversary,
            verdict,
            message: message.to_owned(),
            guesses: Vec::new(),
            points: test.points.clone(),
            usage: ResourceUsage::default(),
            method: Method::Fresh,
        }
    }

    /// The test that was played.
    pub fn test(&self) -> Test {
        let secret = if self.adversary { Secret::Adversary } else { Secret::Fixed(self.secret) };
        Test { name: self.name.clone(), secret, points: self.points.clone() }
    }

    pub fn outcome(&self) -> GameOutcome {
        GameOutcome { verdict: self.verdict, moves: self.guesses.len() }
    }

    pub fn is_solved(&self) -> bool {
        self.verdict == Verdict::Solved
    }

    /// What this game earned.
    pub fn score(&self) -> Points {
        self.outcome().earned(&self.points)
    }

    /// Its Output.txt.
    pub fn log(&self) -> Vec<u8> {
        let transcript = Transcript {
            secret: self.secret,
            guesses: &self.guesses,
            verdict: self.verdict.name(),
            message: &self.message,
            earned: &self.score(),
            worth: &self.points,
        };
        transcript.render()
    }
}
