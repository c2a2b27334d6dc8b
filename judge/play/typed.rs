//! Reads guesses and answers in the many ways that people type them.

use crate::interactor::rules::CodeError;
use crate::interactor::{Code, Feedback, Rules};

/// Reads a code, whose digits may be set apart by spaces or commas.
pub fn code(line: &str, rules: Rules) -> Result<Code, CodeError> {
    rules.parse_code(line.replace([' ', '\t', ','], ""))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Number(u8),
    Bulls,
    Cows,
}

/// Reads `1 2`, `1,2`, `12`, `1b2c`, `1A2B`, `2 cows and a bull`, `bulls: 1`, `none`, `yes` and the
/// like. The caller checks whether any secret could give that answer.
pub fn answer(line: &str, rules: Rules) -> Option<Feedback> {
    use Token::{Bulls, Cows, Number};

    let line = line.to_lowercase();
    let all = rules.length() as u8;
    let (bulls, cows) = match words(&line)?[..] {
        ["yes" | "y" | "correct" | "right" | "won" | "win"] => (all, 0),
        // A bare "no" says that the guess is wrong, and nothing about the bulls and the cows.
        ["no"] => return None,
        [bulls, "a", cows, "b"] => (number(bulls)?, number(cows)?),
        [both] if both.len() == 2 && both.bytes().all(|byte| byte.is_ascii_digit()) => {
            (number(&both[..1])?, number(&both[1..])?)
        }
        ref words => match words.iter().map(|word| token(word)).collect::<Option<Vec<_>>>()?[..] {
            [Number(bulls), Number(cows)]
            | [Number(bulls), Bulls, Number(cows), Cows]
            | [Number(cows), Cows, Number(bulls), Bulls]
            | [Bulls, Number(bulls), Cows, Number(cows)]
            | [Cows, Number(cows), Bulls, Number(bulls)] => (bulls, cows),
            [Number(bulls), Bulls] | [Bulls, Number(bulls)] => (bulls, 0),
            [Number(cows), Cows] | [Cows, Number(cows)] => (0, cows),
            // Any other lone number may be half of an answer.
            [Number(bulls)] if bulls == 0 || bulls == all => (bulls, 0),
            _ => return None,
        },
    };
    Some(Feedback { bulls, cows })
}

/// Splits the line into runs of digits and runs of letters, and drops the word `and`. Returns
/// `None` if the line has a negative number.
fn words(line: &str) -> Option<Vec<&str>> {
    let is_negative = |word: &str| word.len() > 1 && word.starts_with('-');
    if line.split([' ', ',']).any(is_negative) {
        return None;
    }
    let mut words = Vec::new();
    for mut rest in line.split(|character: char| !character.is_alphanumeric()) {
        while let Some(first) = rest.chars().next() {
            let end = rest.find(|next: char| next.is_numeric() != first.is_numeric());
            let (word, tail) = rest.split_at(end.unwrap_or(rest.len()));
            if word != "and" {
                words.push(word);
            }
            rest = tail;
        }
    }
    Some(words)
}

fn token(word: &str) -> Option<Token> {
    match word {
        "b" | "bull" | "bulls" => Some(Token::Bulls),
        "c" | "cow" | "cows" => Some(Token::Cows),
        _ => number(word).map(Token::Number),
    }
}

fn number(word: &str) -> Option<u8> {
    const NAMES: [&str; Code::MAX_LENGTH + 1] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    match word {
        "no" | "none" | "nothing" => Some(0),
        "a" => Some(1),
        _ => match NAMES.iter().position(|&name| name == word) {
            Some(value) => Some(value as u8),
            None => word.parse().ok(),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Option<String> {
        answer(line, Rules::OLYMPIAD).map(|answer| answer.to_string())
    }

    #[test]
    fn an_answer_is_read_however_it_is_typed() {
        for (meant, lines) in [
            ("1 2", "1 2|1,2|1, 2|12|1/2|1-2|1 - 2|(1, 2)|1b2c|1B 2C|2c1b|b1c2|1A2B|1 bull 2 cows"),
            ("1 2", "2 cows and a bull|One bull, two cows.|bulls: 1, cows: 2|cows=2 bulls=1"),
            ("0 2", "02|2c|2 cows|no bulls, 2 cows"),
            ("1 0", "10|1b|a bull"),
            ("0 0", "0|00|none|nothing"),
            ("4 0", "4|40|4 bulls|yes|Correct!"),
            ("3 1", "3 1"),
        ] {
            for line in lines.split('|') {
                assert_eq!(read(line).as_deref(), Some(meant), "{line}");
            }
        }
    }

    #[test]
    fn what_is_in_doubt_is_not_guessed_at() {
        for line in "|no|No.|2|123|1234|1 2 3|-1 2|1 -2|1b2b|1b2|bulls|1 dog|999 0|٣٣|é".split('|')
        {
            assert_eq!(read(line), None, "{line}");
        }
    }
}
