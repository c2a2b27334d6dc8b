//! Splits a set of secrets into parts by their answers to a guess.

use super::table::{AnswerTable, Index};

/// Every answer's number is below this. It is a power of two, so that indexing needs no check.
const ANSWERS: usize = 64;

/// Counts the secrets of `set` that give each answer to `guess`.
#[inline]
pub fn part_sizes(table: &AnswerTable, set: &[Index], guess: Index) -> [u16; ANSWERS] {
    let mut sizes = [0; ANSWERS];
    for &secret in set {
        sizes[usize::from(table.answer(secret, guess)) % ANSWERS] += 1;
    }
    sizes
}

/// Sorts `set` into `buffer` by the answer to `guess`, and gives each part but the win. Parts stay
/// in rising order.
#[inline]
pub fn parts<'a>(
    table: &AnswerTable,
    set: &[Index],
    guess: Index,
    buffer: &'a mut [Index],
) -> impl Iterator<Item = &'a [Index]> + use<'a> {
    let win = usize::from(table.win());
    let sizes = part_sizes(table, set, guess);
    let mut ends = [0; ANSWERS];
    for answer in 0..win {
        ends[answer + 1] = ends[answer] + sizes[answer];
    }
    for &secret in set {
        let end = &mut ends[usize::from(table.answer(secret, guess)) % ANSWERS];
        buffer[usize::from(*end)] = secret;
        *end += 1;
    }
    let mut rest = &*buffer;
    (0..win).filter_map(move |answer| {
        rest.split_off(..usize::from(sizes[answer])).filter(|part| !part.is_empty())
    })
}

/// Returns the most different answers, the win among them, that a guess from the set itself gets.
pub fn max_answers_from_within(table: &AnswerTable, set: &[Index]) -> usize {
    let mut max_parts = 0;
    for &guess in set {
        let seen = set.iter().fold(0_u64, |seen, &secret| seen | 1 << table.answer(guess, secret));
        max_parts = max_parts.max(seen.count_ones() as usize);
        if max_parts == set.len() {
            break;
        }
    }
    max_parts
}
