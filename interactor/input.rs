//! Input.txt: finding the one secret among titles, labels and comments.
//!
//! A line claims to be the secret if it is a bare number, or a number after a label. Any other
//! line is a title. Exactly one line may claim; when in doubt the file is refused, never guessed.

use super::{Code, Rules, quoting};

/// Labels after which a number is the secret even if it is illegal, or no colon stands between.
const SECRET_WORDS: [&str; 9] =
    ["secret", "code", "number", "input", "answer", "секрет", "код", "число", "ответ"];

#[derive(Debug, PartialEq)]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

struct Claim<'a> {
    line: usize,
    number: &'a str,
}

pub fn find(text: &str, rules: Rules) -> Result<Code, Fault> {
    let text: String = text.chars().filter_map(plain).collect();
    let lines = (1..).zip(text.lines()).map(|(line, content)| {
        let uncommented = content.split('#').next().unwrap_or_default();
        (line, uncommented.trim())
    });
    let lines: Vec<(usize, &str)> = lines.filter(|(_, content)| !content.is_empty()).collect();
    let claims: Vec<Claim> = lines
        .iter()
        .filter_map(|&(line, content)| Some(Claim { line, number: claimed(content, rules)? }))
        .collect();

    let fault = |line, cause| Err(Fault { line, cause });
    match (&claims[..], lines.last()) {
        ([], None) => fault(1, format!("there is no secret: write one code of {rules}")),
        ([], Some(&(line, content))) => fault(
            line,
            format!(
                "{} is no secret: write one code of {rules}, on a line of its own",
                quoting::quote(content)
            ),
        ),
        ([only], _) => read(only.number, rules).or_else(|cause| fault(only.line, cause)),
        ([first, second, ..], _) => {
            let column: Vec<&str> = claims.iter().map(|claim| claim.number).collect();
            if column.len() == rules.length() && column.iter().all(|digit| digit.len() == 1) {
                return read(&column.concat(), rules).or_else(|cause| fault(first.line, cause));
            }
            let (here, before) = (quoting::quote(second.number), quoting::quote(first.number));
            fault(
                second.line,
                format!(
                    "{here} is a second secret, after {before} on line {}: a test holds one",
                    first.line
                ),
            )
        }
    }
}

/// Undoes what word processors and input methods do to digits, and drops zero-width marks.
fn plain(character: char) -> Option<char> {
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

/// The part of the line that claims to be the secret.
fn claimed(line: &str, rules: Rules) -> Option<&str> {
    if !line.contains(char::is_alphabetic) {
        return has_digit(line).then_some(line);
    }
    let names_the_secret = |label: &str| {
        let mut words = label
            .split(|character: char| !character.is_alphabetic())
            .filter(|word| !word.is_empty());
        let is_secret_word = |word: &str| SECRET_WORDS.contains(&word.to_lowercase().as_str());
        // "Test number 7" and "Input 7" are titles.
        words.any(is_secret_word)
            && (label.contains([':', '='])
                || line.matches(char::is_numeric).count() >= rules.length())
    };
    let label_end = match line.rfind([':', '=']) {
        Some(colon) => colon + 1,
        None => line.trim_end_matches(|character: char| !character.is_alphabetic()).len(),
    };
    let (label, number) = (&line[..label_end], line[label_end..].trim());
    let is_number = has_digit(number) && !number.contains(char::is_alphabetic);
    let legal_after_colon = label.ends_with([':', '=']) && read(number, rules).is_ok();
    let is_title = ["test", "тест"].iter().any(|word| label.to_lowercase().starts_with(word));
    (is_number && (legal_after_colon || (names_the_secret(label) && !is_title))).then_some(number)
}

/// Reads a number that may be quoted, or have its digits set apart.
fn read(number: &str, rules: Rules) -> Result<Code, String> {
    let illegal = |rule: &dyn std::fmt::Display| {
        format!("{} is not a legal secret: {rule}", quoting::quote(number))
    };
    let not_digit = |character: char| !character.is_ascii_digit();
    let before_digits = number.split(|character: char| character.is_ascii_digit()).next();
    if before_digits.is_some_and(|lead| lead.ends_with(['-', '.']))
        || number.contains(|c: char| c.is_numeric() && not_digit(c))
    {
        return Err(illegal(&"a code has only digits"));
    }
    let groups: Vec<&str> = number.split(not_digit).filter(|group| !group.is_empty()).collect();
    let digits = match groups[..] {
        // A spreadsheet's 4271.00.
        [whole, zeros]
            if whole.len() == rules.length()
                && zeros.len() < 3
                && zeros.trim_matches('0').is_empty()
                && number.contains(['.', ',']) =>
        {
            whole.to_owned()
        }
        [first, second, ..] if first.len() == rules.length() && second.len() == rules.length() => {
            return Err(format!(
                "{} is more than one secret: a test holds one",
                quoting::quote(number)
            ));
        }
        _ => groups.concat(),
    };
    rules.parse_code(digits).map_err(|rule| illegal(&rule))
}
