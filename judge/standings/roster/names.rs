//! Compares names. Letter case, punctuation, accents and the order of the words do not count.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The words of a name, in lower case and without accents.
pub fn words(name: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in name.nfkd().flat_map(char::to_lowercase) {
        match letter {
            // These are the accents of Latin, Greek and Cyrillic. Other scripts' marks are vowels.
            '\u{300}'..='\u{36f}' => {}
            // Unicode does not split these letters into a base and an accent.
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            'ς' => plain.push('σ'),
            'ß' => plain.push_str("ss"),
            _ if letter.is_alphanumeric() || is_combining_mark(letter) => plain.push(letter),
            _ => plain.push(' '),
        }
    }
    plain.split_whitespace().map(str::to_owned).collect()
}

/// The words of a name run together, as in `annalee`.
pub fn key(name: &str) -> String {
    words(name).concat()
}

/// The words of a name in alphabetical order, so that `Lee Anna` and `Anna Lee` give the same key.
pub fn sorted_key(name: &str) -> String {
    let mut words = words(name);
    words.sort_unstable();
    words.join(" ")
}

/// The keys of a name that starts from each of its words in turn: `annalee` and `leeanna`.
pub fn rotated_keys(name: &str) -> Vec<String> {
    const MAX_ROTATIONS: usize = 12;
    let words = words(name);
    let starting_from = |index| [&words[index..], &words[..index]].concat().concat();
    (0..words.len().min(MAX_ROTATIONS)).map(starting_from).collect()
}

/// The name without the ` (1)` that a browser adds to a second download.
pub fn without_copy_number(name: &str) -> Option<&str> {
    let (rest, number) = name.strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u8>().is_ok().then_some(rest.trim_end())
}

/// How many letters of the `listed` words appear among the `given` ones, perhaps misspelt or run
/// together with others. It is good for a suggestion and for nothing else.
pub fn likeness(listed: &[String], given: &[String]) -> usize {
    let appears = |word: &&String| given.iter().any(|other| is_like(word, other));
    listed.iter().filter(appears).map(|word| word.chars().count()).sum()
}

fn is_like(listed: &str, given: &str) -> bool {
    let length = listed.chars().count();
    let max_typos = match length {
        0..=1 => return false,
        2 => return listed == given,
        3 => 0,
        4..=7 => 1,
        _ => 2,
    };
    let is_run_together = given.starts_with(listed) || given.ends_with(listed);
    let has_similar_length = length.abs_diff(given.chars().count()) <= max_typos;
    is_run_together || (has_similar_length && strsim::osa_distance(listed, given) <= max_typos)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_go_and_other_scripts_keep_their_vowels() {
        assert_eq!(words("GARCÍA, Jose\u{301}-Łukasz"), ["garcia", "jose", "lukasz"]);
        assert_eq!(key("Ёж"), key("ЕЖ"));
        assert_ne!(key("राम"), key("रोम"));
        assert_ne!(key("たかし"), key("たがし"));
    }

    #[test]
    fn a_typo_or_a_longer_word_is_alike_and_another_name_is_not() {
        let likeness = |listed, given| likeness(&words(listed), &words(given));
        assert_eq!(likeness("Katharine Wu", "wu_katherine_final"), 11);
        assert_eq!(likeness("Tom Fox", "The Foxes"), 3);
        assert_eq!(likeness("Li Tate", "statement list"), 0);
    }
}
