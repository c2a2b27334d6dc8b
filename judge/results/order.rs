//! The order of tests and of contestants. It must not change, as stored results depend on it.

use std::cmp::Ordering;

/// Compares names with their numbers taken by value: 1, 2, 10. Leading zeros and letter case only
/// break ties.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// A run of digits, or a run of anything else. Numbers sort before text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    /// A number may be too long for any integer type, so its digits are compared, after their count.
    Number {
        length: usize,
        digits: &'a [u8],
    },
    LowerCaseText(Vec<u8>),
}

fn pieces(name: &str) -> impl Iterator<Item = Piece<'_>> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        if !run[0].is_ascii_digit() {
            return Piece::LowerCaseText(run.to_ascii_lowercase());
        }
        let leading_zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        let digits = &run[leading_zeros..];
        Piece::Number { length: digits.len(), digits }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let sorted = ["01", "1", "2", "003", "10", "99999999999999999999999", "a2", "A10", "b/1"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, sorted);
    }
}
