//! Reference submissions, each filed by what it earns on the suite's own tests.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use anyhow::bail;

use super::programs;
use super::task::ContestSystem::{Cms, Dmoj, Domjudge, Kattis};
use super::task::{ExportTask, PackedFile, file};
use crate::interactor::{Code, Feedback, Points, Rules};
use crate::language::kit::{self, KitFile};
use crate::text;

macro_rules! source {
    ($name:literal) => {
        ($name, include_str!(concat!("package/", $name)))
    };
}

const FAULTY: [(KitFile, &str); 3] = [
    (source!("gives_up.c"), "wrong_answer"),
    (source!("invalid_guess.c"), "wrong_answer"),
    (source!("crashes.c"), "run_time_error"),
];

/// Far more than a move through pipes costs on any judge.
const TIME_FOR_A_MOVE: Duration = Duration::from_micros(250);

pub struct Reference {
    /// In an ICPC package this is below `submissions/`, and the folder names the verdict.
    pub path: String,
    /// The score that the system must show, or DOMjudge's `pass` or `fail`.
    pub result: String,
    source: String,
}

impl Reference {
    fn new(task: &ExportTask, (name, source): KitFile, verdict: &str, total: &Points) -> Self {
        let score = task.system.shown(total);
        let (folder, result) = match task.system {
            Kattis => (verdict, score),
            Domjudge => (verdict, if verdict == "accepted" { "pass" } else { "fail" }.into()),
            Dmoj => ("submissions", score),
            Cms => ("sol", score),
        };
        let source = programs::with_rules(source, task.suite.rules);
        Self { path: format!("{folder}/{name}"), result, source }
    }

    pub(super) fn below(&self, folder: &str) -> PackedFile {
        file(format!("{folder}{}", self.path), self.source.as_str())
    }
}

/// The best comes first.
pub fn references(task: &ExportTask) -> anyhow::Result<Vec<Reference>> {
    let mut games = task.games.clone();
    if task.system == Domjudge {
        // There the sample must be passed too.
        games.push((task.sample_secret(), Points::default()));
    }
    let max_moves = task.suite.limits.max_moves.0 as usize;
    let mut players = Vec::new();
    for (source, moves) in strategies(task, &games) {
        let won = games.iter().zip(moves).filter(|&(_, moves)| moves <= max_moves);
        let earned = Vec::from_iter(won.map(|((_, worth), moves)| worth.earned_in(moves)));
        players.push((source, earned.len(), earned.iter().sum::<Points>()));
    }
    players.sort_by_key(|(_, wins, total)| Reverse((*wins > 0, total.rounded())));

    let played = players.iter().enumerate().map(|(rank, (source, wins, total))| {
        let verdict = match task.system {
            Domjudge if *wins == games.len() && *total == task.best => "accepted",
            Domjudge => "wrong_answer",
            Kattis if rank == 0 && *wins == 0 => bail!(
                "a package needs an accepted submission, but no reference solution wins any of \
                 these games within {}: raise --max-moves",
                text::count(max_moves, "move")
            ),
            _ if *wins == 0 => "wrong_answer",
            // The format demands an accepted submission, even where none earns every point.
            _ if rank == 0 || total.rounded() == task.best.rounded() => "accepted",
            _ => "partially_accepted",
        };
        Ok(Reference::new(task, *source, verdict, total))
    });
    let faulty =
        FAULTY.map(|(source, verdict)| Reference::new(task, source, verdict, &Points::default()));
    played.chain(faulty.map(Ok)).collect()
}

/// The programs that play properly, with the moves that each needs for each game.
fn strategies(task: &ExportTask, games: &[(Code, Points)]) -> Vec<(KitFile, Vec<usize>)> {
    let (rules, limits) = (task.suite.rules, task.suite.limits);
    let codes: Vec<Code> = rules.codes().collect();
    let mut depths = HashMap::new();
    play_first_consistent(&codes, 1, &mut depths);
    let moves = games.iter().map(|(secret, _)| depths[secret]).collect();
    let mut players = vec![(source!("first_consistent.c"), moves)];

    let ranks: Vec<usize> =
        games.iter().map(|(secret, _)| codes.partition_point(|code| code <= secret)).collect();
    let longest = (*ranks.iter().max().unwrap_or(&0) as u32).min(limits.max_moves.0);
    // A verdict that hangs on the speed of the machine cannot be filed.
    if TIME_FOR_A_MOVE * longest <= limits.time.duration() {
        players.push((source!("every_code.c"), ranks.clone()));
        let has_the_unit = matches!(task.system, Kattis | Cms);
        if rules == Rules::OLYMPIAD && has_the_unit {
            players.push((kit::PASCAL_EXAMPLE, ranks));
        }
    }
    players
}

/// Plays all the games at once, and notes the move in which each candidate is guessed.
fn play_first_consistent(candidates: &[Code], depth: usize, depths: &mut HashMap<Code, usize>) {
    let Some((&guess, others)) = candidates.split_first() else { return };
    depths.insert(guess, depth);
    let mut parts: HashMap<Feedback, Vec<Code>> = HashMap::new();
    for &secret in others {
        parts.entry(Feedback::between(secret, guess)).or_default().push(secret);
    }
    parts.values().for_each(|part| play_first_consistent(part, depth + 1, depths));
}
