//! Describes a run that is played in parts, with `--shard`.
//!
//! The parts take the tests in turn, so that each part gets its share of the slow ones.

use std::fmt;
use std::str::FromStr;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::MAX_TESTS;

/// Part number `index` of `count` parts. The first part is number 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

/// Says which part of which run some results are, so that only parts of one run are joined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub index: usize,
    pub count: usize,
    /// The number of tests in the whole run.
    pub tests: usize,
    pub tests_fingerprint: String,
    pub solution_fingerprint: String,
    pub version: String,
    /// A hash of the source that the judge was built from. Version 0.1.0 wrote none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<String>,
}

impl Shard {
    const USAGE: &str = "write K/N, such as 2/4, where 1 <= K <= N <= 200000";

    fn is_possible(self) -> bool {
        (1..=self.count).contains(&self.index) && self.count <= MAX_TESTS
    }

    pub fn is_whole(self) -> bool {
        self.count == 1
    }

    /// Whether the test at this index of the whole run belongs to this part.
    pub fn holds(self, test: usize) -> bool {
        test % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        text.split_once('/').and_then(parse).filter(|shard| shard.is_possible()).ok_or(Self::USAGE)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Part {
    pub fn shard(&self) -> Shard {
        Shard { index: self.index, count: self.count }
    }

    /// Checks that a part which was read from a file exists, and should have `played` tests.
    pub fn check(&self, played: usize) -> anyhow::Result<()> {
        let shard = self.shard();
        let tests = self.tests;
        ensure!(
            shard.is_possible() && (1..=MAX_TESTS).contains(&tests),
            "there is no part {shard} of {tests} tests"
        );
        let expected = (0..tests).filter(|&test| shard.holds(test)).count();
        ensure!(
            played == expected,
            "part {shard} should have {expected} of the {tests} tests, not {played}"
        );
        Ok(())
    }
}
