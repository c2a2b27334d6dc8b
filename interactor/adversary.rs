//! The adversary, which chooses no secret and answers so that the game lasts as long as it can.

use std::cmp::Reverse;

use super::{Candidates, Code, Feedback, Move};

/// Gives the answer that keeps the most candidates, and drops the other candidates.
/// A tie goes to the fewest bulls and then the fewest cows, so that a win comes as late as it can.
pub fn answer(candidates: &mut Candidates, guess: Code) -> Move {
    let sizes = candidates.part_sizes(guess);
    let answers = candidates.codes().iter();
    let feedback = answers
        .map(|&secret| Feedback::between(secret, guess))
        .min_by_key(|&feedback| (Reverse(sizes[feedback.slot()]), feedback))
        .expect("every answer given keeps a candidate");
    let answered = Move { guess, feedback };
    candidates.narrow(answered);
    answered
}

#[cfg(test)]
mod tests {
    use super::super::{Rules, code::code, rules::rules};
    use super::*;

    #[test]
    fn it_keeps_the_largest_part() {
        let mut candidates = Candidates::all(Rules::OLYMPIAD);
        let answered = answer(&mut candidates, code("1234"));
        assert_eq!(answered.feedback, Feedback { bulls: 0, cows: 2 });
        assert_eq!(candidates.codes().len(), 840);
    }

    #[test]
    fn it_concedes_only_the_last_candidate() {
        let mut candidates = Candidates::all(rules(1, "1-2", false));
        assert!(!answer(&mut candidates, code("1")).wins());
        assert!(answer(&mut candidates, code("2")).wins());
    }
}
