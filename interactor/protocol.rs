//! The format of the lines that a solution and the interactor exchange.

use super::Feedback;

/// The longest line that a solution may print, without its line feed.
pub const MAX_LINE: usize = 4096;

/// Removes the padding that the protocol ignores: spaces, tabs and `\r`.
pub fn trim(mut line: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\r', rest @ ..] | [rest @ .., b' ' | b'\t' | b'\r'] = line {
        line = rest;
    }
    line
}

/// Reads `BULLS COWS`.
pub fn parse_answer(line: &str) -> Option<Feedback> {
    let mut numbers = line.split_ascii_whitespace().map(|word| word.parse().ok());
    match (numbers.next()??, numbers.next()??, numbers.next()) {
        (bulls, cows, None) => Some(Feedback { bulls, cows }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_two_numbers() {
        assert_eq!(parse_answer("2 1\r\n"), Some(Feedback { bulls: 2, cows: 1 }));
        for line in ["", "2", "2 1 0", "two one", "-1 0"] {
            assert_eq!(parse_answer(line), None, "{line:?}");
        }
    }
}
