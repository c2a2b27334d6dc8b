//! Grading a class.
//!
//! All that can stop the whole of it is found before the first game: toolchains are looked for,
//! and every new submission is compiled. After that, only the judge's own failure stops it.

pub mod attempts;
pub mod intake;
mod likeness;
pub mod people;
pub mod publish;
pub mod roster;
mod starters;
mod tokens;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, ensure};
use indexmap::IndexMap;
use rayon::prelude::*;

use crate::files::{self, cannot_write, digest};
use crate::grade::Grader;
use crate::language::{Catalogue, Conditions, Solution};
use crate::plan::Plan;
use crate::results::standings::{self, Entry, Standings, TieBreak};
use crate::results::{Blame, Failure, Results};
use crate::store::contestant::{self, ContestantFolder};
use crate::store::{Logs, OutputFolder, RESULTS, earlier, fingerprint, json};
use crate::suite::Suite;
use crate::system::{Sandbox, interrupt};
use crate::text;
use attempts::Counting;
use people::{Class, Contestant};

pub struct Contest<'a> {
    pub plan: &'a Plan,
    pub class: &'a Class,
    pub suite: &'a Suite,
    /// It hides the submissions, the tests and the outputs.
    pub sandbox: &'a Sandbox,
    pub languages: &'a Catalogue,
    pub out: &'a Path,
    pub logs: Logs,
    pub jobs: usize,
    /// Whether to grade even those who have not changed.
    pub fresh: bool,
    pub counting: Counting,
    pub tie_break: TieBreak,
}

pub trait Progress: Sync {
    /// Programs to grade, and contestants who need no grading.
    fn planned(&self, to_grade: usize, unchanged: usize);
    fn grading(&self, name: &str);
    fn game_played(&self);
    fn note(&self, note: &str);
}

/// One program of one contestant.
struct Submitted<'a> {
    owner: &'a Contestant,
    solution: &'a Solution,
    conditions: Conditions,
    home: ContestantFolder,
    /// All that its games depend on, or why it cannot be read.
    key: Result<String, String>,
}

impl Contest<'_> {
    /// Grades whatever has changed, and ranks them all. The caller holds the output folder's lock.
    pub fn grade_class(&self, progress: &dyn Progress) -> Result<Standings, Failure> {
        let attempts = self.attempts().bad_input()?;
        let folders = attempts.iter().map(|attempt| &attempt.home);
        if let Some(note) = earlier::keep_if_lost(self.out, folders, &self.suite.tests)? {
            progress.note(&note);
        }
        let graded = self.grade_all(&attempts, progress)?;
        let kept: HashSet<String> = graded.iter().filter_map(|entry| entry.logs.clone()).collect();

        let (tests, mut graded) = (self.suite.columns(), graded.into_iter());
        let contestants = &self.class.contestants;
        let row = |contestant: &Contestant| {
            let own = graded.by_ref().take(contestant.attempts.len()).collect();
            self.counting.row(contestant, own, &tests)
        };
        let entries = contestants.iter().map(row).collect();
        let standings = Standings {
            rules: self.suite.rules,
            limits: self.suite.limits,
            sandbox: self.sandbox.level(),
            tie_break: self.tie_break,
            rows: standings::rank(entries, &tests, self.tie_break),
            tests,
            skipped: self.class.skipped().collect(),
        };
        let file = self.out.join(RESULTS);
        interrupt::point_of_no_return()?;
        let written = files::put(&file, |out| json::write_standings(out, &standings));
        written.with_context(|| cannot_write(&file)).judge_failure()?;
        contestant::clear_all_but(self.out, &kept);
        Ok(standings)
    }

    /// Every contestant's, in order. Each missing toolchain is named, with those who need it.
    fn attempts(&self) -> anyhow::Result<Vec<Submitted<'_>>> {
        const MOST_NAMED: usize = 10;
        let Suite { rules, limits, tests, .. } = self.suite;
        let shared = format!(
            "{} {} {:?}",
            fingerprint::JUDGE,
            fingerprint::of_secrets(tests),
            (rules, limits, self.sandbox.level(), self.sandbox.allowed_reads(), self.logs)
        );
        let all = || {
            let contestants = self.class.contestants.iter();
            contestants.flat_map(|owner| owner.attempts.iter().map(move |one| (owner, one)))
        };
        let names: Vec<String> =
            all().map(|(owner, solution)| owner.folder_for(solution)).collect();
        let homes =
            contestant::assign(self.out, names.iter().map(String::as_str), self.plan.written());

        let (mut attempts, mut needs) = (Vec::new(), IndexMap::<String, Vec<String>>::new());
        for ((owner, solution), home) in all().zip(homes) {
            // Messages and replay commands name the files.
            let arguments = owner.origins.restore(&solution.arguments().join("\n"));
            let toolchain = solution.toolchain_identity(self.languages).unwrap_or_else(|fault| {
                // Either can be given to --exclude, and a course system's paths are long.
                let who = if owner.id.is_some() {
                    owner.own_name.clone()
                } else {
                    owner.name_of(solution)
                };
                let all = needs.entry(format!("{fault:#}")).or_default();
                all.extend((all.last() != Some(&who)).then_some(who));
                String::new()
            });
            let key = fingerprint::of_solution(solution)
                .map(|content| {
                    digest::of([&shared, &content, &toolchain, &arguments].map(String::as_bytes))
                })
                .map_err(|cause| format!("{cause:#}"));
            let sandbox = self.sandbox.for_owner_of(&solution.files());
            let languages = self.languages.clone();
            let conditions = Conditions { rules: *rules, limits: *limits, sandbox, languages };
            attempts.push(Submitted { owner, solution, conditions, home, key });
        }
        let faults = needs.iter().map(|(fault, files)| {
            format!(
                "{}: {fault}",
                text::list_of(&files[..files.len().min(MOST_NAMED)], files.len())
            )
        });
        let faults: Vec<String> = faults.collect();
        ensure!(
            faults.is_empty(),
            "{}\nTo grade the others, leave these out with --exclude",
            faults.join("\n")
        );
        Ok(attempts)
    }

    /// A row for each attempt.
    fn grade_all(
        &self,
        attempts: &[Submitted],
        progress: &dyn Progress,
    ) -> Result<Vec<Entry>, Failure> {
        let known = attempts.iter().map(|attempt| self.known(attempt));
        let mut entries = known.collect::<Result<Vec<_>, _>>()?;
        let new: Vec<usize> = (0..attempts.len()).filter(|&at| entries[at].is_none()).collect();
        let mut unchanged: HashSet<&str> = attempts.iter().map(|one| &*one.owner.name).collect();
        for (attempt, entry) in attempts.iter().zip(&entries) {
            if !entry.as_ref().is_some_and(Entry::has_started) {
                unchanged.remove(&*attempt.owner.name);
            }
        }
        progress.planned(new.len(), unchanged.len());

        let mut ready = Vec::new();
        for (&at, grader) in new.iter().zip(self.compile(attempts, &new)?) {
            match grader {
                Ok(grader) => ready.push((at, grader, self.open(&attempts[at])?)),
                Err(failure) => entries[at] = Some(attempts[at].not_started(failure)?),
            }
        }
        for (at, grader, folder) in ready {
            let attempt = &attempts[at];
            progress.grading(&attempt.owner.name);
            let played = grader.grade(&self.suite.tests, self.jobs, |test, stderr| {
                progress.game_played();
                folder.keep_stderr(test, stderr)
            });
            entries[at] = Some(match played {
                Ok(results) => self.store(attempt, &folder, results)?,
                Err(failure) => attempt.not_started(failure)?,
            });
        }
        Ok(entries.into_iter().flatten().collect())
    }

    /// The row of an attempt that need not be played. If only the points have changed, its logs are
    /// written again.
    fn known(&self, attempt: &Submitted) -> Result<Option<Entry>, Failure> {
        interrupt::check()?;
        let kept = match &attempt.key {
            Ok(key) => (!self.fresh).then(|| attempt.home.results(key, attempt.solution)).flatten(),
            Err(cause) => return Ok(Some(attempt.unstarted(cause))),
        };
        let Some(mut results) = kept else { return Ok(None) };
        if results.tests.iter().zip(&self.suite.tests).all(|(was, is)| was.points == is.points)
            && attempt.home.can_replay(&results, attempt.solution)
        {
            return Ok(Some(Entry::graded(&attempt.home.name, &results)));
        }
        let folder = self.open(attempt)?;
        for (index, (game, test)) in results.tests.iter_mut().zip(&self.suite.tests).enumerate() {
            game.points = test.points.clone();
            folder.keep_stderr(index, &attempt.home.stderr_of(&test.name))?;
        }
        self.store(attempt, &folder, results).map(Some)
    }

    fn compile<'a>(
        &self,
        attempts: &'a [Submitted],
        chosen: &[usize],
    ) -> Result<Vec<Result<Grader<'a>, Failure>>, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build();
        let pool = pool.context("cannot start a worker; try fewer --jobs").judge_failure()?;
        let prepare = |&at: &usize| {
            let Submitted { owner, solution, conditions, .. } = &attempts[at];
            interrupt::check()
                .and_then(|()| Grader::prepare(solution, conditions))
                .map(|grader| grader.with_origins(owner.origins.clone()))
        };
        interrupt::deferred(|| Ok(pool.install(|| chosen.par_iter().map(prepare).collect())))
    }

    fn open(&self, attempt: &Submitted) -> Result<OutputFolder, Failure> {
        let folder =
            self.plan.open_contestant_folder(&attempt.home.path, self.logs, &self.suite.tests)?;
        attempt.home.claim().map(|()| folder)
    }

    fn store(
        &self,
        attempt: &Submitted,
        folder: &OutputFolder,
        mut results: Results,
    ) -> Result<Entry, Failure> {
        attempt.home.store(
            folder,
            &mut results,
            attempt.solution,
            attempt.key.as_deref().unwrap_or_default(),
            self.jobs,
        )?;
        Ok(Entry::graded(&attempt.home.name, &results))
    }
}

impl Submitted<'_> {
    /// No other failure is a contestant's zero.
    fn not_started(&self, failure: Failure) -> Result<Entry, Failure> {
        match failure {
            Failure::CannotStart(cause) => Ok(self.unstarted(&format!("{cause:#}"))),
            other => Err(self.owner.origins.restore_in(other)),
        }
    }

    fn unstarted(&self, cause: &str) -> Entry {
        let message = text::escape_lines(self.owner.origins.restore(cause));
        Entry { solution: Some(self.owner.name_of(self.solution)), message, ..Entry::default() }
    }
}
