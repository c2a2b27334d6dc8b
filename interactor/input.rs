//! Finds the one secret in an Input.txt, among titles, labels and comments.
//!
//! A line claims to be the secret if it is a bare number, or a number after a label. Any other
//! line is a title. The file is refused unless exactly one line makes that claim.

use super::{Code, Rules, quoting};

/// A number after one of these words is the secret, even if it is illegal or no colon precedes it.
const SECRET_WORDS: [&str; 9] =
    ["secret", "code", "number", "input", "answer", "секрет", "код", "число", "ответ"];

/// The reason why a file holds no secret, and the line that shows it.
#[derive(Debug, PartialEq)]
pub struct InputError {
    pub line: usize,
    pub cause: String,
}

/// A number that claims to be the secret.
struct Claim<'a> {
    line: usize,
    number: &'a str,
}

pub fn find(text: &str, rules: Rules) -> Result<Code, InputError> {
    let text: String = text.chars().filter_map(normalise).collect();
    let mut claims = Vec::new();
    let mut last_title = None;
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.split('#').next().unwrap_or_default().trim();
        match claimed_number(content, rules) {
            Some(number) => claims.push(Claim { line, number }),
            None if content.is_empty() => {}
            None => last_title = Some((line, content)),
        }
    }

    let Some(first) = claims.first() else {
        return Err(no_secret(last_title, rules));
    };
    let is_one_digit_per_line =
        claims.len() == rules.length() && claims.iter().all(|claim| claim.number.len() == 1);
    if let Some(second) = claims.get(1)
        && !is_one_digit_per_line
    {
        let cause = format!(
            "{} is a second secret, after {} on line {}: a test holds one",
            quoting::quote(second.number),
            quoting::quote(first.number),
            first.line
        );
        return Err(InputError { line: second.line, cause });
    }
    let number: String = claims.iter().map(|claim| claim.number).collect();
    read_code(&number, rules).map_err(|cause| InputError { line: first.line, cause })
}

fn no_secret(last_title: Option<(usize, &str)>, rules: Rules) -> InputError {
    let Some((line, content)) = last_title else {
        let cause = format!("there is no secret: write one code of {rules}");
        return InputError { line: 1, cause };
    };
    let content = quoting::quote(content);
    let cause = format!("{content} is no secret: write one code of {rules}, on a line of its own");
    InputError { line, cause }
}

/// Undoes what word processors and input methods do to digits, and drops zero-width marks.
fn normalise(character: char) -> Option<char> {
    match character {
        '０'..='９' => char::from_digit(character as u32 - '０' as u32, 10),
        '：' => Some(':'),
        '−' => Some('-'),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        _ => Some(character),
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

/// Returns the part of the line that claims to be the secret, if any does.
fn claimed_number(line: &str, rules: Rules) -> Option<&str> {
    if !line.contains(char::is_alphabetic) {
        return has_digit(line).then_some(line);
    }
    let label_end = match line.rfind([':', '=']) {
        Some(colon) => colon + 1,
        None => line.trim_end_matches(|character: char| !character.is_alphabetic()).len(),
    };
    let label = line[..label_end].to_lowercase();
    let number = line[label_end..].trim();
    if !has_digit(number) || number.contains(char::is_alphabetic) {
        return None;
    }
    let has_colon = label.ends_with([':', '=']);
    if has_colon && read_code(number, rules).is_ok() {
        return Some(number);
    }

    let mut words = label.split(|character: char| !character.is_alphabetic());
    let names_the_secret = words.any(|word| SECRET_WORDS.contains(&word));
    // "Test number 1234" and "Input 7" are titles.
    let names_a_test = label.starts_with("test") || label.starts_with("тест");
    let is_long_enough = line.matches(char::is_numeric).count() >= rules.length();
    let is_claim = names_the_secret && !names_a_test && (has_colon || is_long_enough);
    is_claim.then_some(number)
}

/// Reads a code that may be in quotes, or have separators between its digits.
fn read_code(number: &str, rules: Rules) -> Result<Code, String> {
    let illegal = |rule: &dyn std::fmt::Display| {
        format!("{} is not a legal secret: {rule}", quoting::quote(number))
    };
    let is_not_digit = |character: char| !character.is_ascii_digit();
    let prefix = number.split(|character: char| character.is_ascii_digit()).next();
    let is_negative_or_fraction = prefix.is_some_and(|prefix| prefix.ends_with(['-', '.']));
    let has_foreign_digit =
        number.contains(|character: char| character.is_numeric() && is_not_digit(character));
    if is_negative_or_fraction || has_foreign_digit {
        return Err(illegal(&"a code has only digits"));
    }

    let is_whole_code = |group: &str| group.len() == rules.length();
    let groups: Vec<&str> = number.split(is_not_digit).filter(|group| !group.is_empty()).collect();
    let digits = match groups[..] {
        // A spreadsheet writes 4271 as 4271.00.
        [whole, "0" | "00"] if is_whole_code(whole) && number.contains(['.', ',']) => {
            whole.to_owned()
        }
        [first, second, ..] if is_whole_code(first) && is_whole_code(second) => {
            let number = quoting::quote(number);
            return Err(format!("{number} is more than one secret: a test holds one"));
        }
        _ => groups.concat(),
    };
    rules.parse_code(digits).map_err(|rule| illegal(&rule))
}
