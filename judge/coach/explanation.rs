//! Where a solution loses its moves.
//!
//! A run over every secret is a decision tree. Each position in it is charged with what its guess
//! gives away: the total of the secrets there if play is best after that guess, less their total if
//! play is best at once. Over the whole tree these terms cancel but for the first and the last, so
//! the charges add up to the run's distance from the optimum.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::builtin::optimal::{self, Oracle, OutOfWork, SearchCount};
use crate::interactor::{Code, Feedback, Move, Rules};
use crate::results::{Results, TestResult};
use crate::text;

pub struct Explanation {
    pub opening: Decision,
    /// The moves of all games together.
    pub total: usize,
}

/// A position, and what the solution asked in it.
pub struct Decision {
    /// Of the move, from 1.
    pub number: usize,
    /// How many were still possible.
    pub secrets: usize,
    pub guess: Code,
    /// The solution's own guess, if none is better.
    pub best: Code,
    /// How many guesses in a row, from this one on, told nothing. They make one decision, since a
    /// solution that ignores the answers makes millions of them.
    pub wasted: usize,
    pub lost: usize,
    /// Here and in all the positions that follow.
    pub lost_in_all: usize,
    /// What follows each answer but the win, the dearest first.
    pub replies: Vec<(Feedback, Decision)>,
    /// The least total of moves that the secrets can take from here.
    least: usize,
}

/// A decision that loses moves, and the way to it.
pub struct Loss<'a> {
    pub after: Vec<(&'a Decision, Feedback)>,
    pub decision: &'a Decision,
}

/// Why a run cannot be explained.
#[derive(Debug, thiserror::Error)]
pub enum Unexplained {
    #[error("its tests are not every secret, once each: grade the solution with --all")]
    NotEverySecret,
    #[error(
        "it did not solve {}, so it has no total to compare: mend that first",
        text::count(*.0, "game")
    )]
    Unsolved(usize),
    #[error(
        "the same answers led to different guesses, so the games are not one strategy: give the \
         solution's random numbers a fixed seed, and grade it again"
    )]
    Randomised,
    #[error(
        "{} make {} codes, too many for the search that finds best play: try fewer --digits",
        .0,
        .0.count()
    )]
    TooLarge(Rules),
    #[error("the search for best play takes too long here: `cowjudge explain` carries it through")]
    OutOfWork,
}

impl Explanation {
    /// Call it on [`optimal::threads`]. On one, whether `most_work` is enough does not depend on luck.
    pub fn of(
        results: &Results,
        most_work: Option<i64>,
        progress: SearchCount,
    ) -> Result<Self, Unexplained> {
        Self::check(results)?;
        let mut games = Vec::from_iter(&results.tests);
        games.sort_by_key(|game| game.secret);
        let oracle = Oracle::new(results.rules, most_work, progress);
        let opening = Decision::charge(&oracle, &games, 0, &[]);
        let opening = opening.map_err(|OutOfWork| Unexplained::OutOfWork)?;
        Ok(Self { opening, total: results.moves().total() })
    }

    pub fn check(results: &Results) -> Result<(), Unexplained> {
        let unsolved = results.tests.iter().filter(|test| !test.is_solved()).count();
        Err(if optimal::check(results.rules).is_err() {
            Unexplained::TooLarge(results.rules)
        } else if !results.covers_every_secret() {
            Unexplained::NotEverySecret
        } else if unsolved > 0 {
            Unexplained::Unsolved(unsolved)
        } else if !results.is_one_decision_tree() {
            Unexplained::Randomised
        } else {
            return Ok(());
        })
    }

    pub fn optimum(&self) -> usize {
        self.opening.least
    }

    pub fn lost_in_all(&self) -> usize {
        self.opening.lost_in_all
    }

    /// The dearest first, and among equals the earliest.
    pub fn losses(&self) -> Vec<Loss<'_>> {
        let mut losses = Vec::new();
        let mut unvisited = vec![Loss { after: Vec::new(), decision: &self.opening }];
        while let Some(at) = unvisited.pop() {
            let replies = at.decision.replies.iter().filter(|(_, next)| next.lost_in_all > 0);
            unvisited.extend(replies.rev().map(|(answer, next)| Loss {
                after: [&at.after[..], &[(at.decision, *answer)]].concat(),
                decision: next,
            }));
            losses.extend((at.decision.lost > 0).then_some(at));
        }
        losses.sort_by_key(|loss| (Reverse(loss.decision.lost), loss.decision.number));
        losses
    }
}

impl Decision {
    /// `games` are those, by rising secret, whose first `made` moves were the same and won nothing.
    /// `telling` are the guesses among these that ruled something out.
    fn charge(
        oracle: &Oracle,
        games: &[&TestResult],
        made: usize,
        telling: &[Code],
    ) -> Result<Self, OutOfWork> {
        let (first, secrets) = (games[0], games.len());
        let guess = first.guesses[made];
        let tells_nothing = |&&guess: &&Code| {
            let answered = Move::against(first.secret, guess);
            !answered.wins() && games[1..].iter().all(|game| answered.fits(game.secret))
        };
        let wasted = first.guesses[made..].iter().take_while(tells_nothing).count();
        let answer = |game: &TestResult| Feedback::between(game.secret, guess);
        let mut unfound = Vec::from_iter(games.iter().copied().filter(|game| game.secret != guess));
        unfound.sort_by_cached_key(|game| answer(game));

        let moves = wasted.max(1);
        let next_telling = [telling, (wasted == 0).then_some(guess).as_slice()].concat();
        let reply = |alike: &[&TestResult]| {
            Ok((answer(alike[0]), Self::charge(oracle, alike, made + moves, &next_telling)?))
        };
        let parts = unfound.par_chunk_by(|a, b| answer(a) == answer(b));
        let mut replies: Vec<(Feedback, Self)> = parts.map(reply).collect::<Result<_, _>>()?;
        replies.sort_by_key(|(_, next)| Reverse(next.lost_in_all));

        let reached = moves * secrets + replies.iter().map(|(_, next)| next.least).sum::<usize>();
        let (best, least) = match &replies[..] {
            [(_, next)] if wasted > 0 => (next.best, next.least),
            _ => {
                let codes = Vec::from_iter(games.iter().map(|game| game.secret));
                let better = oracle.improve(telling, &codes, reached)?;
                better.map_or((guess, reached), |better| (better.guess, better.total))
            }
        };
        let lost = reached - least;
        let lost_in_all = lost + replies.iter().map(|(_, next)| next.lost_in_all).sum::<usize>();
        Ok(Self {
            number: made + 1,
            secrets,
            guess,
            best,
            wasted,
            lost,
            lost_in_all,
            replies,
            least,
        })
    }
}
