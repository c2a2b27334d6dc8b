//! `run --watch`: grading again whenever the solution is saved.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{iter, thread};

use anyhow::anyhow;

use super::exit::Outcome;
use super::print;
use crate::results::{Failure, Results};
use crate::system::interrupt;
use crate::text;

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Looks at the files themselves, since editors save by renaming, and shared disks send no notice.
fn versions(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let version = |file: &PathBuf| {
        file.metadata().and_then(|found| Ok((found.modified()?, found.len()))).ok()
    };
    files.iter().map(version).collect()
}

/// Tells a round whether a newer solution has been saved, so that it may give up.
pub type Outdated<'a> = &'a (dyn Fn() -> bool + Sync);

pub fn rounds(
    find_files: impl Fn() -> Result<Vec<PathBuf>, Failure>,
    round: impl Fn(Outdated) -> Result<Option<Results>, Failure>,
) -> Outcome {
    if find_files()?.is_empty() {
        return Err(Failure::BadInput(anyhow!("--watch needs a solution that is a file")));
    }
    let (mut earlier, mut is_first) = (None, true);
    loop {
        let files = &find_files()?;
        let graded = versions(files);
        let is_outdated = || versions(files) != graded;
        match round(&is_outdated) {
            Ok(None) => {}
            Ok(Some(results)) => {
                let now = figures(&results);
                if let Some(before) = earlier.replace(now.clone()) {
                    let changes = iter::zip(before, now).map(|((what, before), (_, now))| {
                        if before == now {
                            format!("{what} still {now}")
                        } else {
                            format!("{what} {before} -> {now}")
                        }
                    });
                    print::note(format_args!(
                        "since the last round: {}",
                        Vec::from_iter(changes).join(", ")
                    ));
                }
            }
            // The file may be missing or half written just now.
            Err(Failure::CannotStart(error) | Failure::BadInput(error)) if !is_first => {
                print::error(format_args!("{error:#}"))
            }
            Err(failure) => return Err(failure),
        }
        is_first = false;
        if !is_outdated() {
            print::note(format_args!(
                "waiting for {} to be saved; Ctrl-C ends",
                text::path(&files[0])
            ));
        }
        // Until it has changed, and then stayed the same for a moment.
        let mut seen = graded.clone();
        while std::mem::replace(&mut seen, versions(files)) != seen || seen == graded {
            interrupt::check()?;
            thread::sleep(LOOK_EVERY);
        }
    }
}

fn figures(results: &Results) -> [(&'static str, String); 4] {
    let moves = results.moves();
    let worst = results
        .longest_solved(1)
        .pop()
        .map(|game| format!("{} ({})", game.guesses.len(), game.secret));
    [
        ("score", results.exact_score().rounded().to_string()),
        ("solved", moves.games().to_string()),
        ("moves in all", moves.total().to_string()),
        ("worst game", worst.unwrap_or_else(|| "none".into())),
    ]
}
