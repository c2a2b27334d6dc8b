//! Chooses the secrets from command-line flags, when they do not come from test files.

use std::collections::HashMap;

use anyhow::{Context, ensure};

use super::generate;
use crate::interactor::candidates::TooLarge;
use crate::interactor::{Candidates, Code, Rules, Secret};
use crate::results::MAX_TESTS;
use crate::text;

/// The values of `--secret`, `--all`, `--sample` and `--adversary`.
#[derive(Clone, Debug, Default)]
pub struct SecretSelection {
    pub secrets: Vec<String>,
    pub all: bool,
    pub sample: Option<usize>,
    pub adversary: bool,
}

impl SecretSelection {
    /// Whether none of the flags was given, so that the secrets come from the tests.
    pub fn is_empty(&self) -> bool {
        self.secrets.is_empty() && !self.all && self.sample.is_none() && !self.adversary
    }

    /// Returns the fixed secrets that are chosen. The adversary is not one of them.
    pub fn codes(&self, rules: Rules) -> anyhow::Result<Vec<Code>> {
        if self.all {
            TooLarge::check(rules, MAX_TESTS, "--all")?;
            return Ok(rules.codes().collect());
        }
        if let Some(count) = self.sample {
            return sample(count, rules);
        }
        let parse = |secret: &String| {
            rules
                .parse_code(secret)
                .with_context(|| format!("--secret {} is not a legal secret", text::quote(secret)))
        };
        self.secrets.iter().map(parse).collect()
    }

    /// Returns each game's name and secret. The name is the secret, or `1234-2` for its second use.
    pub(super) fn games(&self, rules: Rules) -> anyhow::Result<Vec<(String, Secret)>> {
        let mut uses: HashMap<Code, usize> = HashMap::new();
        let mut games = Vec::new();
        for code in self.codes(rules)? {
            let count = uses.entry(code).or_default();
            *count += 1;
            let name = if *count == 1 { code.to_string() } else { format!("{code}-{count}") };
            games.push((name, Secret::Fixed(code)));
        }
        if self.adversary {
            TooLarge::check(rules, Candidates::LIMIT, "--adversary")?;
            games.push(("adversary".to_owned(), Secret::Adversary));
        }
        Ok(games)
    }
}

/// Draws `count` different secrets. The seed is fixed, so that every run plays the same sample.
fn sample(count: usize, rules: Rules) -> anyhow::Result<Vec<Code>> {
    let max_count = rules.count().min(MAX_TESTS);
    ensure!(
        (1..=max_count).contains(&count),
        "--sample takes from 1 to {max_count} secrets here, not {count}"
    );
    let mut sample = Vec::new();
    generate::fill(&mut sample, count, rules, 0);
    sample.sort_unstable();
    Ok(sample)
}
