//! Draws random secrets, and lays them out as a folder of tests.

use std::collections::HashSet;
use std::path::PathBuf;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::settings;
use crate::interactor::{Code, Rules};

/// Draws secrets without end, so they may repeat. A seed gives the same ones in every release.
pub fn random_secrets(rules: Rules, seed: u64) -> impl Iterator<Item = Code> {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut generator = ChaCha8Rng::from_seed(key);
    // There are under 2^27 codes, so the remainder's bias is below one in 2^37.
    std::iter::repeat_with(move || {
        rules.nth_code((generator.next_u64() % rules.count() as u64) as usize)
    })
}

/// Returns the user's seed, or else a new random one.
pub fn seed_or_random(seed: Option<u64>) -> Result<u64, getrandom::Error> {
    seed.map_or_else(getrandom::u64, Ok)
}

/// Adds new random secrets until there are `count`. The rules must allow that many.
pub fn fill(secrets: &mut Vec<Code>, count: usize, rules: Rules, seed: u64) {
    let mut taken: HashSet<Code> = secrets.iter().copied().collect();
    let missing = count.saturating_sub(secrets.len());
    secrets
        .extend(random_secrets(rules, seed).filter(|&secret| taken.insert(secret)).take(missing));
}

/// Returns the path and content of each file of a test folder. No name gives a secret away.
pub fn files(secrets: &[Code], rules: Rules) -> Vec<(PathBuf, String)> {
    let width = secrets.len().to_string().len().max(2);
    let test = |(number, secret): (usize, &Code)| {
        (format!("{number:0width$}/Input.txt").into(), format!("{secret}\n"))
    };
    let mut files: Vec<(PathBuf, String)> = (1..).zip(secrets).map(test).collect();
    if rules != Rules::OLYMPIAD {
        let text = format!(
            "length = {}\ndigits = \"{}\"\nrepeats = {}\n",
            rules.length(),
            rules.digits(),
            rules.repeats()
        );
        files.push((settings::FILE_NAME.into(), text));
    }
    files
}
