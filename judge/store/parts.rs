//! Cutting a run into the parts of `--shard`, and joining their results again.

use std::mem;

use anyhow::{Context, bail, ensure};

use super::fingerprint;
use crate::language::Solution;
use crate::results::{Part, Results, Shard, Test, TestResult};
use crate::text;

/// Removes the tests that belong to other shards, and describes the part that is left.
/// Shard 1/1 is the whole run, so it has no description.
pub fn cut(
    shard: Shard,
    tests: &mut Vec<Test>,
    solution: &Solution,
) -> anyhow::Result<Option<Part>> {
    if shard.is_whole() {
        return Ok(None);
    }
    let part = Part {
        index: shard.index,
        count: shard.count,
        tests: tests.len(),
        tests_fingerprint: fingerprint::of_tests(tests),
        solution_fingerprint: fingerprint::of_solution(solution)?,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        build: Some(fingerprint::JUDGE.to_owned()),
    };
    let numbered = mem::take(tests).into_iter().enumerate();
    tests.extend(numbered.filter(|(index, _)| shard.holds(*index)).map(|(_, test)| test));
    Ok(Some(part))
}

/// Joins all the parts of a run, given in any order, each with the name of its file.
/// A single whole run is returned as it is.
pub fn join(mut files: Vec<(String, Results)>) -> anyhow::Result<Results> {
    if matches!(&files[..], [(_, only)] if only.part.is_none()) {
        return Ok(files.remove(0).1);
    }
    let part = check_parts(&files)?;
    files.sort_by_key(|(_, results)| results.part.as_ref().map(|part| part.index));
    let mut tests_by_part: Vec<_> =
        files.iter_mut().map(|(_, results)| mem::take(&mut results.tests).into_iter()).collect();
    // The tests were dealt out to the parts in turn, so they are taken back in turn.
    let tests: Vec<TestResult> =
        (0..part.tests).filter_map(|index| tests_by_part[index % part.count].next()).collect();
    let played: Vec<Test> = tests.iter().map(TestResult::test).collect();
    ensure!(
        fingerprint::of_tests(&played) == part.tests_fingerprint,
        "a part is damaged: together they do not hold the tests that the run was made of"
    );
    let weakest_sandbox = files.iter().map(|(_, results)| results.sandbox).min();
    let (_, first) = files.swap_remove(0);
    Ok(Results { sandbox: weakest_sandbox.unwrap_or(first.sandbox), part: None, tests, ..first })
}

/// Checks that the files hold each part of one run exactly once. Returns the first file's part.
fn check_parts(files: &[(String, Results)]) -> anyhow::Result<Part> {
    let mut parts = Vec::new();
    for (file, results) in files {
        let part = results.part.as_ref().with_context(|| {
            format!("{file} is a whole run, and only the parts that --shard makes can be joined")
        })?;
        parts.push((file, results, part));
    }
    let &(first_file, first_results, first) = parts.first().context("there are no results")?;
    let mut file_of_part = vec![None; first.count];
    for (file, results, part) in parts {
        let differences = [
            (part.count != first.count, "another number of parts"),
            (part.version != first.version, "another version of cowjudge"),
            (part.build != first.build, "a cowjudge built from other source"),
            (part.solution_fingerprint != first.solution_fingerprint, "another solution"),
            (results.rules != first_results.rules, "other rules"),
            (results.limits != first_results.limits, "other limits"),
            (part.tests_fingerprint != first.tests_fingerprint, "other tests or points"),
            (part.tests != first.tests, "other tests"),
        ];
        if let Some((_, what)) = differences.iter().find(|(differs, _)| *differs) {
            bail!("{file} and {first_file} are not parts of one run: it was played with {what}");
        }
        if let Some(earlier) = file_of_part[part.index - 1].replace(file) {
            bail!("part {} is given twice: in {earlier} and in {file}", part.shard());
        }
    }
    let missing: Vec<String> = (1..=first.count)
        .filter(|index| file_of_part[index - 1].is_none())
        .map(|index| Shard { index, count: first.count }.to_string())
        .collect();
    let list = text::shorten(&missing.join(", "), 200);
    match missing.len() {
        0 => Ok(first.clone()),
        1 => bail!("part {list} is missing, so there is no score: name the results of every part"),
        _ => {
            bail!("parts {list} are missing, so there is no score: name the results of every part")
        }
    }
}
