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

/// When a file was saved, and its size in bytes. A missing file has neither.
type Version = Option<(SystemTime, u64)>;

/// Looks at the files themselves, since editors save by renaming, and shared disks send no notice.
fn versions(files: &[PathBuf]) -> Vec<Version> {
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
        // A file that the solution imports may be created only now.
        wait_for_a_save(&graded, || Ok(versions(&find_files()?)))?;
    }
}

/// Waits until the files differ from those that were graded, and have then stayed the same for a
/// moment, since an editor may save in several steps.
fn wait_for_a_save(
    graded: &[Version],
    current: impl Fn() -> Result<Vec<Version>, Failure>,
) -> Result<(), Failure> {
    let mut previous = graded.to_vec();
    loop {
        let now = current()?;
        if now != graded && now == previous {
            return Ok(());
        }
        previous = now;
        interrupt::check()?;
        thread::sleep(LOOK_EVERY);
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
