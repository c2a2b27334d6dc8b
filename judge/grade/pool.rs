//! Runs workers on threads, each pinned to a core and given an interactor of its own.

use std::io;
use std::thread::{self, ScopedJoinHandle};

use anyhow::Context;
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::events::Halt;
use super::interactor::{Interactor, Interactors};
use crate::results::{Blame, Failure, TestResult};
use crate::system::cores;

/// The result of a game, with the index of its test.
pub type IndexedResult = (usize, TestResult);

/// Returns the indices in an order that no solution can predict.
pub fn shuffled(mut indices: Vec<usize>) -> Result<Vec<usize>, Failure> {
    let mut random = ChaCha8Rng::seed_from_u64(getrandom::u64().judge_failure()?);
    indices.sort_by_cached_key(|_| random.next_u64());
    Ok(indices)
}

/// Starts a worker for each task, and returns their outputs in the order of the tasks.
pub fn on_own_cores<'a, Task: Send, T: Send>(
    interactors: &'a Interactors,
    tasks: impl IntoIterator<Item = Task>,
    work: impl Fn(Interactor<'a>, Task) -> Result<T, Halt> + Sync,
) -> Result<Vec<T>, Halt> {
    let work = &work;
    let mut cores = cores::usable().into_iter().cycle();
    thread::scope(|scope| {
        let start = |task| {
            let core = cores.next();
            let (interactor, provide_process) = interactors.for_core(core);
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                if let Some(core) = core {
                    cores::pin(None, core);
                }
                work(interactor, task)
            })?;
            provide_process();
            Ok(worker)
        };
        let workers: Vec<_> = tasks.into_iter().map(start).collect();
        // When one worker fails, the others end with `Halt::Stopped`. The failure is the cause, so
        // it is looked for first.
        let outcomes = workers.into_iter().map(|worker| Halt::into_control_flow(join(worker)));
        let outcomes: Vec<_> = outcomes.collect::<Result<_, Failure>>()?;
        outcomes.into_iter().map(|outcome| outcome.continue_value().ok_or(Halt::Stopped)).collect()
    })
}

/// Starts a single worker, and waits for its output.
pub fn on_one_core<'a, Task: Send, T: Send>(
    interactors: &'a Interactors,
    task: Task,
    work: impl Fn(Interactor<'a>, Task) -> Result<T, Halt> + Sync,
) -> Result<T, Halt> {
    Ok(on_own_cores(interactors, [task], work)?.pop().expect("each task has an output"))
}

fn join<T>(worker: io::Result<ScopedJoinHandle<Result<T, Halt>>>) -> Result<T, Halt> {
    let worker = worker.context("cannot start a worker; try fewer --jobs").judge_failure()?;
    worker.join().expect("a panic ends the judge")
}
