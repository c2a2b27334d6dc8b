//! Playing many games with one start: at each guess the solution is copied for every answer that
//! the secrets still in play would give. A game is a path through that tree.
//!
//! A walk only ever finds wins. Whatever else happens leaves those games to fresh processes.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::events::{Events, Halt, Played, RunEvent};
use super::interactor::Interactor;
use super::pool::{self, IndexedResult};
use super::setup::Setup;
use super::stderr::Capture;
use crate::interactor::referee::Ending;
use crate::interactor::{Code, Move, Secret, protocol};
use crate::results::{Limits, Method, ResourceUsage, Test, TestResult, Verdict};
use crate::system::{Copyable, Event, ForkUnsupported, interrupt};

/// A longer game shares too little with the others to repay the tracing.
const MOST_MOVES: usize = 40;
const MOST_OUTPUT: usize = 64 * 1024;

/// The places of some tests, with their secrets.
type Secrets = Vec<(usize, Code)>;

/// The games that were won, with their places, and the first reason why others were not walked.
pub fn play(
    setup: &Setup,
    tests: &[Test],
    jobs: usize,
    events: &Events,
) -> Result<(Vec<IndexedResult>, Option<ForkUnsupported>), Halt> {
    let (first_guess, claimed, obstacle) = Default::default();
    let walk = Walk { setup, tests, events, first_guess, claimed, obstacle };
    let shares =
        pool::on_own_cores(0..jobs.min(tests.len()), |interactor, _| walk.join(interactor))?;
    Ok((shares.into_iter().flatten().collect(), walk.obstacle.into_inner()))
}

/// What the walkers of one run share.
struct Walk<'a> {
    setup: &'a Setup<'a>,
    tests: &'a [Test],
    events: &'a Events<'a>,
    first_guess: OnceLock<Code>,
    /// How many of the answers to it have been taken by a walker.
    claimed: AtomicUsize,
    obstacle: OnceLock<ForkUnsupported>,
}

impl Walk<'_> {
    /// Starts the solution, and walks the answers to its first guess that no other walker has taken.
    fn join(&self, interactor: Interactor) -> Result<Vec<IndexedResult>, Halt> {
        let mut walker = Walker { walk: self, interactor, won: Vec::new() };
        let begun = self.setup.confinement.start_copyable(budget(self.setup.conditions.limits));
        let Some(mut root) = self.unless_unusual(begun.map(Branch::new))? else {
            return Ok(walker.won);
        };
        let Some(guess) = self.unless_unusual(root.next_guess(self.setup))? else {
            return Ok(walker.won);
        };
        // A randomised solution may open otherwise for each walker.
        if *self.first_guess.get_or_init(|| guess) == guess {
            let fixed =
                self.tests.iter().enumerate().filter_map(|(place, test)| match test.secret {
                    Secret::Fixed(secret) => Some((place, secret)),
                    Secret::Adversary => None,
                });
            // The largest first, so that the walkers finish together.
            let parts = split(fixed.collect(), guess);
            while let Some((answered, games)) =
                parts.iter().rev().nth(self.claimed.fetch_add(1, Relaxed))
            {
                walker.follow_a_copy(&mut root, *answered, games.clone())?;
            }
        }
        Ok(walker.won)
    }

    fn unless_unusual<T>(&self, outcome: Result<T, ForkUnsupported>) -> Result<Option<T>, Halt> {
        interrupt::check()?;
        self.events.send(RunEvent::Tick)?;
        Ok(outcome.map_err(|reason| self.obstacle.set(reason)).ok())
    }
}

/// Copying makes a game's use uncertain, so a limit's verdict is never left to it.
fn budget(limits: Limits) -> ResourceUsage {
    const MEMORY_MARGIN_KIB: u64 = 8 * 1024;
    ResourceUsage {
        cpu: limits.time.duration() * 4 / 5,
        wall: limits.wall() * 4 / 5,
        memory_kib: (limits.memory.kib() * 4 / 5).saturating_sub(MEMORY_MARGIN_KIB),
    }
}

/// The games by the answer that they give, the fewest first.
fn split(games: Secrets, guess: Code) -> Vec<(Move, Secrets)> {
    let mut parts: BTreeMap<_, Secrets> = BTreeMap::new();
    for game @ (_, secret) in games {
        parts.entry(Move::against(secret, guess).feedback).or_default().push(game);
    }
    let mut parts = Vec::from_iter(
        parts.into_iter().map(|(feedback, games)| (Move { guess, feedback }, games)),
    );
    parts.sort_by_key(|(answered, games)| (!answered.wins(), games.len()));
    parts
}

struct Walker<'a> {
    walk: &'a Walk<'a>,
    interactor: Interactor,
    won: Vec<IndexedResult>,
}

impl Walker<'_> {
    fn follow_a_copy(
        &mut self,
        branch: &mut Branch,
        answered: Move,
        games: Secrets,
    ) -> Result<(), Halt> {
        if answered.wins() {
            return self.record(branch, answered, &games);
        }
        let copy = self.walk.unless_unusual(branch.copy())?;
        copy.map_or(Ok(()), |copy| self.follow(copy, answered, games))
    }

    /// A copy gets at most half of its parent's games, so few copies are alive at once.
    fn follow(
        &mut self,
        mut branch: Branch,
        mut answered: Move,
        mut games: Secrets,
    ) -> Result<(), Halt> {
        while !answered.wins() {
            branch.tell(answered);
            let Some(guess) = self.walk.unless_unusual(branch.next_guess(self.walk.setup))? else {
                return Ok(());
            };
            let mut parts = split(games, guess);
            (answered, games) = parts.pop().expect("a branch has a game");
            for (answered, games) in parts {
                self.follow_a_copy(&mut branch, answered, games)?;
            }
        }
        self.record(&branch, answered, &games)
    }

    /// The interactor judges all that was printed on the way, and must give the answers that we gave.
    fn record(&mut self, branch: &Branch, win: Move, games: &Secrets) -> Result<(), Halt> {
        let Walk { setup, tests, events, .. } = self.walk;
        for &(place, _) in games {
            self.interactor.begin(setup.new_game(&tests[place]));
            let reply = self.interactor.relay(&branch.output)?;
            if reply.ending != Some(Ending::Solved)
                || reply.moves.split_last() != Some((&win, &branch.moves))
            {
                return self
                    .walk
                    .unless_unusual::<()>(Err("the interactor refuses a line".into()))
                    .map(drop);
            }
            let result = TestResult {
                guesses: reply.moves.iter().map(|made| made.guess).collect(),
                usage: branch.process.spent().as_saved(),
                method: Method::Walked,
                ..TestResult::unplayed(&tests[place], setup.conditions.rules, Verdict::Solved, "")
            };
            let played =
                Played { result, diagnosis: None, stderr: branch.stderr.clone().into_bytes() };
            events.send(RunEvent::Game(place, &played))?;
            self.won.push((place, played.result));
        }
        Ok(())
    }
}

/// A process, and the part of a game that it and its forebears have played.
struct Branch {
    process: Box<dyn Copyable>,
    output: Vec<u8>,
    /// How much of the output has been answered.
    heard: usize,
    moves: Vec<Move>,
    stderr: Capture,
}

impl Branch {
    fn new(process: Box<dyn Copyable>) -> Self {
        Self {
            process,
            output: Vec::new(),
            heard: 0,
            moves: Vec::new(),
            stderr: Capture::default(),
        }
    }

    fn copy(&mut self) -> Result<Self, ForkUnsupported> {
        let (output, moves, stderr) =
            (self.output.clone(), self.moves.clone(), self.stderr.clone());
        Ok(Self { process: self.process.copy()?, output, heard: self.heard, moves, stderr })
    }

    fn tell(&mut self, answered: Move) {
        self.process.tell(format!("{}\n", answered.feedback).as_bytes());
        self.moves.push(answered);
    }

    fn next_guess(&mut self, setup: &Setup) -> Result<Code, ForkUnsupported> {
        while self.moves.len() < MOST_MOVES && self.output.len() < MOST_OUTPUT {
            let unheard = &self.output[self.heard..];
            if let Some(end) = unheard.iter().position(|&byte| byte == b'\n') {
                self.heard += end + 1;
                match protocol::trim(&unheard[..end]) {
                    [] => continue,
                    line => {
                        return setup
                            .conditions
                            .rules
                            .parse_code(line)
                            .map_err(|_| "it prints what is no guess".into());
                    }
                }
            }
            match self.process.run()? {
                Event::Stdout(bytes) => self.output.extend_from_slice(bytes),
                Event::Stderr(bytes) => self.stderr.push(bytes),
                Event::FileAccess(_) => return Err("it touches a file".into()),
            }
        }
        Err(ForkUnsupported(format!("it takes over {MOST_MOVES} moves")))
    }
}
