//! Cutting a run into parts, and joining their results.

use anyhow::{Context, bail, ensure};

use super::fingerprint;
use crate::language::Solution;
use crate::results::{Part, Results, Shard, Test, TestResult};
use crate::text;

/// Keeps the shard's tests, perhaps none. The only part of one is the whole run.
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
    };
    let mut places = 0..;
    tests.retain(|_| places.next().is_some_and(|place| shard.holds(place)));
    Ok(Some(part))
}

/// One whole run, from itself or from all its parts in any order. Each comes with its file's name.
pub fn join(mut files: Vec<(String, Results)>) -> anyhow::Result<Results> {
    if matches!(&files[..], [(_, only)] if only.part.is_none()) {
        return Ok(files.remove(0).1);
    }
    let part = check_parts(&files)?;
    files.sort_by_key(|(_, results)| results.part.as_ref().map(|part| part.index));
    let mut hands: Vec<_> = files
        .iter_mut()
        .map(|(_, results)| std::mem::take(&mut results.tests).into_iter())
        .collect();
    let tests: Vec<TestResult> =
        (0..part.tests).filter_map(|test| hands[test % part.count].next()).collect();
    let played: Vec<Test> = tests.iter().map(TestResult::test).collect();
    ensure!(
        fingerprint::of_tests(&played) == part.tests_fingerprint,
        "a part is damaged: together they do not hold the tests that the run was made of"
    );
    let weakest = files.iter().map(|(_, results)| results.sandbox).min();
    let (_, first) = files.swap_remove(0);
    Ok(Results { sandbox: weakest.unwrap_or(first.sandbox), part: None, tests, ..first })
}

/// Demands each part of one run, once. Returns any of them.
fn check_parts(files: &[(String, Results)]) -> anyhow::Result<Part> {
    let mut parts = Vec::new();
    for (file, results) in files {
        let part = results.part.as_ref().with_context(|| {
            format!("{file} is a whole run, and only the parts that --shard makes can be joined")
        })?;
        parts.push((file, results, part));
    }
    let &(first_file, first_results, first) = parts.first().context("there are no results")?;
    let mut holders = vec![None; first.count];
    for (file, results, part) in parts {
        let differences = [
            (part.count != first.count, "another number of parts"),
            (part.version != first.version, "another version of cowjudge"),
            (part.solution_fingerprint != first.solution_fingerprint, "another solution"),
            (results.rules != first_results.rules, "other rules"),
            (results.limits != first_results.limits, "other limits"),
            (part.tests_fingerprint != first.tests_fingerprint, "other tests or points"),
            (part.tests != first.tests, "other tests"),
        ];
        if let Some((_, what)) = differences.iter().find(|(differs, _)| *differs) {
            bail!("{file} and {first_file} are not parts of one run: it has {what}");
        }
        if let Some(earlier) = holders[part.index - 1].replace(file) {
            bail!("part {} is given twice: in {earlier} and in {file}", part.shard());
        }
    }
    let missing: Vec<String> = (1..=first.count)
        .filter(|index| holders[index - 1].is_none())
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
