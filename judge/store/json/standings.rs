//! The document of the standings.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::run::{Moves, duration, milliseconds};
use super::{FORMAT, Streamed, check, number, write_document};
use crate::interactor::Rules;
use crate::results::standings::{
    self, Attempt, Column, Entry, GameDetail, Row, Standings, Status, TieBreak,
};
use crate::results::{GameOutcome, Limits, SandboxLevel, Verdict};
use crate::text;

/// The key that tells this document from a run's.
pub const KEY: &str = "standings";

#[derive(Serialize, Deserialize)]
pub struct StoredStandings {
    format: u32,
    max_score: Number,
    exact_max_score: String,
    sandbox: SandboxLevel,
    rules: Rules,
    limits: Limits,
    skipped: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    tie_break: TieBreak,
    #[serde(skip_serializing)]
    standings: Vec<StoredRow>,
}

#[derive(Serialize, Deserialize)]
struct StoredRow {
    place: usize,
    name: String,
    #[serde(skip_serializing_if = "is_default")]
    id: Option<String>,
    /// Releases before 0.2.0 did not store it.
    status: Option<Status>,
    score: u64,
    exact_score: String,
    disqualified: bool,
    started: bool,
    solution: String,
    #[serde(default, skip_serializing_if = "is_default")]
    attempts: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_attempts: Vec<StoredAttempt>,
    #[serde(default, skip_serializing_if = "is_default")]
    linked: bool,
    logs: Option<String>,
    message: String,
    #[serde(default, skip_serializing_if = "is_default")]
    notes: Vec<String>,
    moves: Moves,
    tests: Vec<StoredCell>,
}

#[derive(Serialize, Deserialize)]
struct StoredAttempt {
    solution: String,
    tests: Vec<StoredGame>,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    verdict: Verdict,
    moves: usize,
}

impl StoredAttempt {
    fn of(attempt: &Attempt) -> Self {
        let game = |&GameOutcome { verdict, moves }| StoredGame { verdict, moves };
        Self { solution: attempt.solution.clone(), tests: attempt.games.iter().map(game).collect() }
    }

    fn attempt(&self) -> Attempt {
        let game = |&StoredGame { verdict, moves }| GameOutcome { verdict, moves };
        Attempt {
            solution: text::escape(&self.solution),
            games: self.tests.iter().map(game).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredCell {
    name: String,
    verdict: Option<Verdict>,
    moves: usize,
    points: Number,
    exact_points: String,
    score: Number,
    exact_score: String,
    #[serde(default, skip_serializing_if = "is_default")]
    wall_ms: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    message: String,
}

/// A key that the first release did not have is left out when it says nothing.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn write(out: &mut dyn Write, standings: &Standings) -> io::Result<()> {
    #[derive(Serialize)]
    struct WithRows<Rows> {
        #[serde(flatten)]
        heading: StoredStandings,
        standings: Rows,
    }
    let rows = standings.rows.iter().map(|row| StoredRow::of(row, &standings.tests));
    write_document(
        out,
        &WithRows { heading: StoredStandings::heading(standings), standings: Streamed::new(rows) },
    )
}

impl StoredStandings {
    fn heading(standings: &Standings) -> Self {
        let most = standings.max_score();
        Self {
            format: FORMAT,
            max_score: number(&most),
            exact_max_score: most.exact(),
            sandbox: standings.sandbox,
            rules: standings.rules,
            limits: standings.limits,
            skipped: standings.skipped.clone(),
            tie_break: standings.tie_break,
            standings: Vec::new(),
        }
    }

    /// Believes the verdicts and the counts of moves, and demands that all else follows from them.
    pub fn verify(mut self) -> anyhow::Result<Standings> {
        check::limits(self.limits)?;
        self.skipped.iter_mut().for_each(check::escape);
        self.standings.iter_mut().try_for_each(StoredRow::tidy)?;
        check::names(self.standings.iter().map(|row| row.name.as_str()))?;
        let first = self.standings.first().filter(|first| !first.tests.is_empty());
        let first = first.context("it has no contestants, or no tests")?;
        check::names(first.tests.iter().map(|test| test.name.as_str()))?;
        let mut worths = check::TestPoints::default();
        let column = |test: &StoredCell| {
            Ok(Column { name: test.name.clone(), points: worths.read(&test.exact_points)? })
        };
        let tests: Vec<Column> = first.tests.iter().map(column).collect::<anyhow::Result<_>>()?;
        let entry = |row: &StoredRow| {
            row.entry(tests.len(), self.limits).with_context(|| text::quote(&row.name))
        };
        let entries = self.standings.iter().map(entry).collect::<anyhow::Result<_>>()?;
        let mut rows = standings::rank(entries, &tests, self.tie_break);
        // Those who share a place stay as they are listed: the first release had another order.
        let listed: HashMap<&str, usize> =
            self.standings.iter().map(|row| row.name.as_str()).zip(0..).collect();
        rows.sort_by_key(|row| (row.place, listed[&*row.entry.name]));
        for (stored, row) in self.standings.iter().zip(&rows) {
            check::agreement(stored, &StoredRow::of(row, &tests))
                .with_context(|| text::quote(&stored.name))?;
        }
        let Self { rules, limits, sandbox, tie_break, .. } = self;
        let skipped = self.skipped.clone();
        let standings = Standings { rules, limits, sandbox, tie_break, tests, rows, skipped };
        check::agreement(&self, &Self::heading(&standings))?;
        Ok(standings)
    }
}

impl StoredRow {
    /// Each different count of moves lengthens the exact score. This is every count up to 20,000.
    const MOST_DIFFERENT_MOVES: usize = 20_000 * 20_001 / 2;

    fn of(Row { place, score, entry }: &Row, tests: &[Column]) -> Self {
        let scores = tests.iter().zip(entry.scores(tests)).enumerate();
        let tests = scores.map(|(index, (test, score))| StoredCell {
            name: test.name.clone(),
            verdict: entry.games.get(index).map(|game| game.verdict),
            moves: entry.games.get(index).map_or(0, |game| game.moves),
            points: number(&test.points),
            exact_points: test.points.exact(),
            score: number(&score),
            exact_score: score.exact(),
            wall_ms: entry.details.get(index).map_or(0.0, |game| milliseconds(game.wall)),
            message: entry
                .details
                .get(index)
                .map_or_else(String::new, |game| (*game.message).into()),
        });
        Self {
            place: *place,
            name: entry.name.clone(),
            id: entry.id.clone(),
            status: Some(entry.status),
            score: score.rounded(),
            exact_score: score.exact(),
            disqualified: entry.is_disqualified(),
            started: entry.has_started(),
            solution: entry.solution.clone().unwrap_or_default(),
            attempts: entry.attempts,
            other_attempts: entry.other_attempts.iter().map(StoredAttempt::of).collect(),
            linked: entry.is_linked,
            logs: entry.logs.clone(),
            message: entry.message.clone(),
            notes: entry.notes.clone(),
            moves: Moves::of(&entry.moves()),
            tests: tests.collect(),
        }
    }

    /// The stored status, or else the one that follows from what an earlier release wrote.
    fn status(&self) -> Status {
        if let Some(status) = self.status {
            return status;
        }
        let is_starter =
            self.notes.iter().any(|note| note == "the source is the unchanged starter");
        if self.message == "absent: no submission was found" && !self.started {
            Status::Absent
        } else if self.started && !is_starter {
            Status::Graded
        } else {
            Status::Undecided
        }
    }

    /// Fills in a missing status, escapes every text, and rounds every time as it would be stored.
    fn tidy(&mut self) -> anyhow::Result<()> {
        self.status = Some(self.status());
        for test in &mut self.tests {
            check::escape(&mut test.name);
            test.message = text::escape_lines(&test.message);
            test.wall_ms = milliseconds(duration(test.wall_ms)?);
        }
        let lines = [&mut self.name, &mut self.solution].into_iter().chain(&mut self.notes);
        lines.chain(&mut self.id).chain(&mut self.logs).for_each(check::escape);
        self.message = text::escape_lines(&self.message);
        Ok(())
    }

    fn check_games(games: &[GameOutcome], tests: usize, limits: Limits) -> anyhow::Result<()> {
        ensure!(
            games.is_empty() || games.len() == tests,
            "it should have a game for each of the {tests} tests"
        );
        let is_possible = |game: &GameOutcome| {
            (usize::from(game.is_solved())..=limits.max_moves.0 as usize).contains(&game.moves)
        };
        if let Some(GameOutcome { verdict, moves }) = games.iter().find(|game| !is_possible(game)) {
            bail!("no game ends as {verdict} in {moves} moves");
        }
        let different: HashSet<usize> = games.iter().map(|game| game.moves).collect();
        ensure!(
            different.iter().sum::<usize>() <= Self::MOST_DIFFERENT_MOVES,
            "it has too many very long games to be added up"
        );
        Ok(())
    }

    fn entry(&self, tests: usize, limits: Limits) -> anyhow::Result<Entry> {
        let game =
            |test: &StoredCell| Some(GameOutcome { verdict: test.verdict?, moves: test.moves });
        let games: Vec<GameOutcome> = self.tests.iter().filter_map(game).collect();
        ensure!(self.tests.len() == tests, "it should have a game for each of the {tests} tests");
        Self::check_games(&games, tests, limits)?;
        let other_attempts: Vec<Attempt> =
            self.other_attempts.iter().map(StoredAttempt::attempt).collect();
        for attempt in &other_attempts {
            Self::check_games(&attempt.games, tests, limits)?;
        }
        let played = self.tests.iter().take(games.len());
        let details =
            played.map(|test| (duration(test.wall_ms).unwrap_or_default(), &*test.message));
        Ok(Entry {
            name: self.name.clone(),
            id: self.id.clone(),
            status: self.status(),
            solution: Some(self.solution.clone()).filter(|name| !name.is_empty()),
            attempts: self.attempts,
            other_attempts,
            is_linked: self.linked,
            logs: self.logs.clone(),
            details: GameDetail::list(details),
            games,
            message: self.message.clone(),
            notes: self.notes.clone(),
        })
    }
}
