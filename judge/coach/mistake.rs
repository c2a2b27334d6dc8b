//! Puts a recognised mistake into words.

use crate::interactor::Feedback;
use crate::results::{Misreading, Mistake};
use crate::text;

/// Names the mistake, and gives the move that shows it.
pub fn describe_mistake(mistake: &Mistake) -> String {
    let Mistake { misreading, secret, guess, number, earlier, earlier_number } = *mistake;
    let (behaviour, why_the_guess_seemed_possible) = match misreading {
        Misreading::Swapped => {
            ("bulls and cows were swapped", "That is the same answer, the other way round")
        }
        Misreading::CowsIncludeBulls => {
            ("every shared digit were a cow", "That fits only if the bulls are counted as cows too")
        }
        Misreading::LastAnswerOnly => {
            ("only the latest answer mattered", "Each guess does fit the answer just before it")
        }
    };
    let asked = earlier.guess;
    let answer = in_words(earlier.feedback);
    let would_be = in_words(Feedback::between(guess, asked));
    format!(
        "The solution behaves as if {behaviour}. With the secret {secret}, move {earlier_number} \
         ({asked}) got {answer}. Yet move {number} asks {guess}, which as the secret would have \
         given {would_be}. {why_the_guess_seemed_possible}."
    )
}

/// What to change in a solution that misreads the answers in this way.
pub fn fix_for(misreading: Misreading) -> &'static str {
    match misreading {
        Misreading::Swapped => {
            "An answer gives the bulls first, and then the cows. Check the order in which you read \
             the two numbers, and in which your own function returns them."
        }
        Misreading::CowsIncludeBulls => {
            "A bull is not also a cow. Count the digits that both codes have, and subtract the bulls."
        }
        Misreading::LastAnswerOnly => {
            "A guess must fit every answer so far. After each answer, filter the codes that were \
             left, and not the list of all codes."
        }
    }
}

fn in_words(Feedback { bulls, cows }: Feedback) -> String {
    format!("{} and {}", text::count(bulls.into(), "bull"), text::count(cows.into(), "cow"))
}
