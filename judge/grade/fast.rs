//! `--fast`: walking the tree, and then checking the walk against fresh processes.

use super::events::{Events, Halt, RunEvent};
use super::pool::{self, IndexedResult};
use super::setup::Setup;
use super::{fresh, walk};
use crate::results::{self, Method, Test, TestResult};
use crate::text;

/// One walked game in eight is played again, up to this many.
const MOST_REPLAYS: usize = 20;
/// How many more fresh games may show that a solution which strayed from the walk is randomised.
const SECOND_OPINIONS: usize = 8;

/// The games that it can vouch for, by their places.
pub fn play(
    setup: &Setup,
    tests: &[Test],
    jobs: usize,
    events: &Events,
) -> Result<Vec<Option<TestResult>>, Halt> {
    let (won, obstacle) = walk::play(setup, tests, jobs, events)?;
    let mut walked = vec![None; tests.len()];
    won.into_iter().for_each(|(place, game)| walked[place] = Some(game));
    let places = Vec::from_iter((0..tests.len()).filter(|&place| walked[place].is_some()));
    if let Some(reason) = obstacle.filter(|_| places.len() < tests.len()) {
        let games = match places.len() {
            0 => "every game".to_owned(),
            some => text::count(tests.len() - some, "game"),
        };
        events.send(RunEvent::Note(format!("--fast plays {games} fresh, because {}", reason.0)))?;
    }

    let replay = |places: Vec<usize>| {
        events.send(RunEvent::MoreGames(places.len()))?;
        fresh::play(setup, tests, places, jobs, events)
    };
    let mut sample = pool::shuffled(places.clone())?;
    sample.truncate(places.len().div_ceil(8).min(MOST_REPLAYS));
    let replays = replay(sample)?;
    let is_astray = |(place, game): &&IndexedResult| {
        walked[*place].as_ref().is_none_or(|ours| !game.is_solved() || ours.guesses != game.guesses)
    };
    let astray = Vec::from_iter(replays.iter().filter(is_astray).map(|&(place, _)| place));
    if !astray.is_empty() {
        // They are no part of the run, and must not pass for its failures or its stderr.
        let again = astray.iter().copied().cycle().take(SECOND_OPINIONS).collect();
        let opinions =
            events.with_only_ticks(|ticks| fresh::play(setup, tests, again, jobs, ticks))?;
        if results::form_one_tree(replays.iter().chain(&opinions).map(|(_, game)| game)) {
            events.send(RunEvent::Note(
                "--fast plays every game fresh, because fresh games differ from its copies".into(),
            ))?;
            events.send(RunEvent::MoreGames(places.len() - replays.len()))?;
            walked.fill(None);
        }
        walked.iter_mut().flatten().for_each(|game| game.method = Method::Drawn);
    }
    replays.into_iter().for_each(|(place, game)| walked[place] = Some(game));
    Ok(walked)
}
