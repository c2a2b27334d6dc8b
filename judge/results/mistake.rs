//! Recognises a beginner's mistake from the guesses alone.
//!
//! Most solutions keep the codes that fit every answer, and ask one of them. A solution that misreads
//! the answers keeps the wrong codes, so all of its guesses fit that misreading, while some of them
//! do not fit the right reading. A good strategy also asks codes that cannot be the secret, and one
//! or two of those may fit a misreading by chance. So a mistake is named only on more evidence.

use serde::Serialize;

use super::{TestResult, Verdict};
use crate::interactor::{Candidates, Code, Feedback, Move, Rules};

/// How many guesses that only a misreading explains are needed to rule out chance. The tests below
/// check that no built-in strategy is blamed.
const CONVINCING_GUESS_COUNT: usize = 3;

/// A wrong way to read the answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Misreading {
    /// Bulls and cows are the other way round.
    Swapped,
    /// Every shared digit is counted as a cow, even if it is a bull.
    CowsIncludeBulls,
    /// All answers but the latest are forgotten.
    LastAnswerOnly,
}

/// A misreading that explains a solution's guesses, and the first move that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub misreading: Misreading,
    /// The secret of the game that shows the mistake.
    pub secret: Code,
    /// The first guess that the right reading rules out.
    pub guess: Code,
    /// The number of that guess's move, from 1.
    pub number: usize,
    /// The earlier move whose answer rules the guess out.
    pub earlier: Move,
    pub earlier_number: usize,
}

impl Mistake {
    /// Finds the one misreading that explains all the lost and slow games among `games`.
    pub fn find(rules: Rules, games: &[TestResult]) -> Option<Self> {
        let poor_games = games.iter().filter(|game| !game.outcome().earns_full_points());
        let dialogues = poor_games.map(Dialogue::of);
        let explains_all = |misreading: &Misreading| {
            dialogues.clone().all(|dialogue| dialogue.is_explained_by(*misreading, rules))
        };
        let fitting = Vec::from_iter(Misreading::ALL.into_iter().filter(explains_all));
        let [misreading] = fitting[..] else { return None };
        dialogues.clone().find_map(|dialogue| dialogue.proof_of(misreading, rules))
    }
}

impl Misreading {
    const ALL: [Self; 3] = [Self::Swapped, Self::CowsIncludeBulls, Self::LastAnswerOnly];

    /// The answer that such a solution expects, where the right one is `feedback`.
    pub fn expects(self, feedback: Feedback) -> Feedback {
        let Feedback { bulls, cows } = feedback;
        match self {
            Self::Swapped => Feedback { bulls: cows, cows: bulls },
            Self::CowsIncludeBulls => Feedback { bulls, cows: bulls + cows },
            Self::LastAnswerOnly => feedback,
        }
    }

    /// Whether such a solution still takes `code` for a possible secret after asking `asked`.
    fn keeps(self, code: Code, asked: &[Code], secret: Code) -> bool {
        let remembered = match self {
            Self::LastAnswerOnly => &asked[asked.len().saturating_sub(1)..],
            Self::Swapped | Self::CowsIncludeBulls => asked,
        };
        remembered.iter().all(|&guess| {
            self.expects(Feedback::between(code, guess)) == Feedback::between(secret, guess)
        })
    }
}

/// The guesses of one game, prepared as evidence.
struct Dialogue<'a> {
    secret: Code,
    /// If the solution ended by repeating one guess, that guess is here only once.
    guesses: &'a [Code],
    is_stuck_on_last_guess: bool,
    /// False if the solution stopped guessing before the interactor ended the game.
    was_still_guessing: bool,
}

impl<'a> Dialogue<'a> {
    fn of(game: &'a TestResult) -> Self {
        let pairs_from_the_end = game.guesses.windows(2).rev();
        let repeat_count = pairs_from_the_end.take_while(|pair| pair[0] == pair[1]).count();
        Self {
            secret: game.secret,
            guesses: &game.guesses[..game.guesses.len() - repeat_count],
            is_stuck_on_last_guess: repeat_count > 0,
            was_still_guessing: game.is_solved() || game.verdict == Verdict::MoveLimit,
        }
    }

    /// A solution whose list of codes is empty often repeats its last guess, so a misreading that
    /// leaves no code explains such repeats too.
    fn is_explained_by(&self, misreading: Misreading, rules: Rules) -> bool {
        let was_kept = |(index, &guess): (usize, &Code)| {
            misreading.keeps(guess, &self.guesses[..index], self.secret)
        };
        self.guesses.iter().enumerate().all(was_kept)
            && (!self.is_stuck_on_last_guess || self.leaves_no_code(misreading, rules))
    }

    /// Whether the misreading leaves nothing new to ask. It is false if the codes are too many to try.
    fn leaves_no_code(&self, misreading: Misreading, rules: Rules) -> bool {
        let is_left = |code: Code| {
            misreading.keeps(code, self.guesses, self.secret) && !self.guesses.contains(&code)
        };
        rules.count() <= Candidates::LIMIT && !rules.codes().any(is_left)
    }

    /// The mistake, if this game is evidence enough of it.
    fn proof_of(&self, misreading: Misreading, rules: Rules) -> Option<Mistake> {
        let ruled_out = self.guesses.iter().enumerate().filter_map(|(index, &guess)| {
            let earlier_moves = self.guesses[..index].iter();
            let (earlier_index, earlier) = earlier_moves
                .map(|&asked| Move::against(self.secret, asked))
                .enumerate()
                .find(|(_, earlier)| !earlier.fits(guess))?;
            Some(Mistake {
                misreading,
                secret: self.secret,
                guess,
                number: index + 1,
                earlier,
                earlier_number: earlier_index + 1,
            })
        });
        let signs = Vec::from_iter(ruled_out.take(CONVINCING_GUESS_COUNT));
        let first = *signs.first()?;
        let has_many_signs = signs.len() == CONVINCING_GUESS_COUNT;
        let is_convincing = match misreading {
            Misreading::LastAnswerOnly => has_many_signs,
            // These two misreadings rule out the real secret, so such a solution soon runs out of
            // codes.
            Misreading::Swapped | Misreading::CowsIncludeBulls => {
                let broke_down = self.is_stuck_on_last_guess || !self.was_still_guessing;
                broke_down && (has_many_signs || self.leaves_no_code(misreading, rules))
            }
        };
        is_convincing.then_some(first)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use clap::ValueEnum;

    use super::*;
    use crate::builtin::Builtin;
    use crate::interactor::code::code;
    use crate::interactor::rules::rules;
    use crate::interactor::{Points, Secret};
    use crate::results::Test;

    const OLYMPIAD: Rules = Rules::OLYMPIAD;

    fn game(secret: Code, guesses: &[Code], verdict: Verdict) -> TestResult {
        let test =
            Test { name: String::new(), secret: Secret::Fixed(secret), points: Points::default() };
        TestResult {
            guesses: guesses.to_vec(),
            ..TestResult::unplayed(&test, OLYMPIAD, verdict, "")
        }
    }

    fn against_4271(guesses: &str, verdict: Verdict) -> TestResult {
        game(code("4271"), &Vec::from_iter(guesses.split(' ').map(code)), verdict)
    }

    fn misreading_in(games: &[TestResult]) -> Option<Misreading> {
        Mistake::find(OLYMPIAD, games).map(|mistake| mistake.misreading)
    }

    #[test]
    fn each_misreading_is_named_with_the_first_move_that_shows_it() {
        for (guesses, verdict, misreading, number) in [
            ("1234 1245 1253", Verdict::Crashed, Misreading::Swapped, 2),
            ("1234 1245 1253 1253 1253", Verdict::MoveLimit, Misreading::Swapped, 2),
            ("1234 1356 2574 2738 6824", Verdict::GaveUp, Misreading::CowsIncludeBulls, 2),
            ("1234 1325 2146 1234 1325", Verdict::MoveLimit, Misreading::LastAnswerOnly, 3),
        ] {
            let mistake = Mistake::find(OLYMPIAD, &[against_4271(guesses, verdict)]).unwrap();
            assert_eq!((mistake.misreading, mistake.number), (misreading, number), "{guesses}");
            assert_eq!((mistake.earlier_number, mistake.earlier.guess), (1, code("1234")));
        }
    }

    #[test]
    fn what_may_be_chance_is_not_named() {
        for (guesses, verdict) in [
            // A fixed opening happens to fit, and the misreading would have left codes to ask.
            ("1234 1245", Verdict::Crashed),
            ("1234 1245 1245 1245", Verdict::MoveLimit),
            // The limit ended the game, so nothing shows that the solution had no code left.
            ("1234 1245 1253", Verdict::MoveLimit),
            ("1234 1234 1234 1234 1234", Verdict::MoveLimit),
            ("1234", Verdict::Crashed),
        ] {
            assert_eq!(misreading_in(&[against_4271(guesses, verdict)]), None, "{guesses}");
        }
    }

    #[test]
    fn the_lost_games_of_a_run_must_agree() {
        let swapped = against_4271("1234 1245 1253", Verdict::Crashed);
        let beside =
            |guesses, verdict| misreading_in(&[against_4271(guesses, verdict), swapped.clone()]);
        assert_eq!(beside("1234", Verdict::Crashed), Some(Misreading::Swapped));
        assert_eq!(beside("1234 4271", Verdict::Solved), Some(Misreading::Swapped));
        assert_eq!(beside("1234 1356 2574 2738 6824", Verdict::Crashed), None);
    }

    #[test]
    fn a_solution_with_one_mistake_is_never_told_of_another() {
        let rules = rules(3, "1-6", false);
        for misreading in Misreading::ALL {
            let play = |secret: Code| {
                let mut guesses = Vec::new();
                while let Some(guess) =
                    rules.codes().find(|&code| misreading.keeps(code, &guesses, secret))
                {
                    guesses.push(guess);
                    if guess == secret {
                        return game(secret, &guesses, Verdict::Solved);
                    } else if guesses.len() == 20 {
                        return game(secret, &guesses, Verdict::MoveLimit);
                    }
                }
                game(secret, &guesses, Verdict::Crashed)
            };
            let games = Vec::from_iter(rules.codes().map(play));
            let named = |games| Mistake::find(rules, games).map(|mistake| mistake.misreading);
            assert_eq!(named(&games), Some(misreading));
            assert!(games.chunks(1).filter_map(named).all(|named| named == misreading));
        }
    }

    /// Checks every secret, with each game also cut short by every move limit up to 12. The starters
    /// play as `first-consistent` does.
    fn assert_never_blamed(builtin: Builtin, rules: Rules) {
        let mut guess_after: HashMap<Vec<Move>, Code> = HashMap::new();
        for secret in rules.codes() {
            let mut moves: Vec<Move> = Vec::new();
            while moves.len() < 12 && !moves.last().is_some_and(|last| last.wins()) {
                let guess = *guess_after.entry(moves.clone()).or_insert_with(|| {
                    let mut strategy = builtin.start(rules).unwrap();
                    moves.iter().for_each(|&answered| strategy.hear(answered));
                    match builtin {
                        // This one counts its own guesses, and ignores the answers.
                        Builtin::Example => rules.nth_code(moves.len()),
                        _ => strategy.guess().unwrap(),
                    }
                });
                moves.push(Move::against(secret, guess));
                let guesses = Vec::from_iter(moves.iter().map(|answered| answered.guess));
                let verdict = if guess == secret { Verdict::Solved } else { Verdict::MoveLimit };
                let mistake = Mistake::find(rules, &[game(secret, &guesses, verdict)]);
                assert_eq!(mistake, None, "{builtin:?} asked {guesses:?}");
            }
        }
    }

    #[test]
    fn no_built_in_strategy_is_blamed_in_a_small_game() {
        let rules = rules(3, "1-6", false);
        for &builtin in Builtin::value_variants() {
            if builtin.supports(rules).is_ok() {
                assert_never_blamed(builtin, rules);
            }
        }
    }

    #[test]
    #[ignore = "slow: run in release mode"]
    fn no_built_in_strategy_is_blamed_on_any_secret() {
        for &builtin in Builtin::value_variants() {
            assert_never_blamed(builtin, OLYMPIAD);
        }
    }
}
