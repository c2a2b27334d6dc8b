//! Playing games with a fresh process for each, and playing again those whose verdict is in doubt.
//!
//! A game is in doubt if it passed a limit and yet reached its last line. What it used after that line
//! must not count, and CPU time swells on a busy machine. So it is played once more in lockstep, where
//! nothing runs after the last line; and if the limit was the time, alone.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::meter::Overtime;
use super::setup::Setup;
use super::worker::Worker;
use super::{OnEvent, Placed, Played, RunEvent, pool};
use crate::results::{Failure, Test, Verdict};
use crate::system::Pace;

/// A run's budget for second tries at the time limit.
const MOST_SECOND_TRIES: usize = 20;
/// Once this many games have not finished even in overtime, the solution is plainly too slow.
const MOST_WASTED_OVERTIMES: usize = 3;

/// Returns the games at these places, in no order.
pub fn play(
    setup: &Setup,
    tests: &[Test],
    places: Vec<usize>,
    jobs: usize,
    tell: OnEvent,
) -> Result<Vec<Placed>, Failure> {
    // In rising order, a solution could work out its secret from its process id.
    let order = pool::shuffled(places)?;
    let [next, second_tries, wasted] = [0; 3].map(AtomicUsize::new);
    let conclude = |place, played: Played| {
        tell(RunEvent::Game(place, &played)).map(|()| (place, played.result))
    };
    let work = |mut worker: Worker| {
        let (mut results, mut put_off) = (Vec::new(), Vec::new());
        while let Some(&place) = order.get(next.fetch_add(1, Relaxed)) {
            let has_budget = second_tries.load(Relaxed) < MOST_SECOND_TRIES
                && wasted.load(Relaxed) < MOST_WASTED_OVERTIMES;
            let overtime = if has_budget { Overtime::Allowed } else { Overtime::Refused };
            let (mut played, has_ended) =
                worker.play(&tests[place], Pace::Free, overtime, &mut ())?;
            match (played.result.verdict, has_ended) {
                (Verdict::MemoryLimit, true) => {
                    played = worker.play_in_lockstep(&tests[place], &mut ())?
                }
                (Verdict::TimeLimit, true)
                    if second_tries.fetch_add(1, Relaxed) < MOST_SECOND_TRIES =>
                {
                    put_off.push(place);
                    continue;
                }
                (Verdict::TimeLimit, _) => _ = wasted.fetch_add(1, Relaxed),
                _ => {}
            }
            results.push(conclude(place, played)?);
        }
        Ok((results, put_off))
    };
    let shares = pool::on_own_cores(0..jobs.min(order.len()), |interactor, _| {
        Worker::new(setup, interactor)
            .and_then(work)
            .inspect_err(|_| next.store(order.len(), Relaxed))
    })?;

    let (mut results, put_off): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
    let put_off = Some(put_off.concat()).filter(|places| !places.is_empty());
    results.extend(pool::on_own_cores(put_off, |interactor, places| {
        let mut worker = Worker::new(setup, interactor)?;
        let again = |place| conclude(place, worker.play_in_lockstep(&tests[place], &mut ())?);
        places.into_iter().map(again).collect()
    })?);
    Ok(results.into_iter().flatten().collect())
}
