//! Sources that are the same but for names, comments and spacing. How a program plays is no
//! evidence: all good ones play alike.

use std::collections::HashMap;

use super::intake::Contestant;
use crate::files::{self, digest};
use crate::language::{Catalogue, Language, Solution};
use crate::text;

/// Shorter programs are alike by chance.
const FEWEST_TOKENS: usize = 40;
const MAX_BYTES: u64 = 4 << 20;
const MOST_NAMED: usize = 5;
/// Words that are no names, and whose change makes another program.
const KEPT_WORDS: [&str; 16] = [
    "if", "else", "for", "while", "return", "break", "continue", "and", "or", "not", "div", "mod",
    "true", "false", "min", "max",
];

/// For each contestant, what the organiser should know.
pub fn notes(contestants: &[Contestant], languages: &Catalogue) -> Vec<Vec<String>> {
    let mut owners: HashMap<String, Vec<usize>> = HashMap::new();
    let mut shapes = Vec::new();
    for (index, contestant) in contestants.iter().enumerate() {
        for (attempt, shape) in contestant.attempts.iter().filter_map(|a| Some((a, shape_of(a)?))) {
            let same = owners.entry(shape.clone()).or_default();
            if same.last() != Some(&index) {
                same.push(index);
                shapes.push((index, attempt, shape));
            }
        }
    }
    let starters: Vec<String> = languages.all().iter().flat_map(|it| starter_shapes(it)).collect();
    let mut notes = vec![Vec::new(); contestants.len()];
    for (index, attempt, shape) in shapes {
        let (own, same) = (&contestants[index], &owners[&shape]);
        let subject = match own.attempts.len() {
            1 => "the source".to_owned(),
            _ => own.short_name_of(attempt),
        };
        if starters.contains(&shape) {
            notes[index].push(format!("{subject} is the unchanged starter"));
        } else if same.len() > 1 {
            let others = same.iter().filter(|&&other| other != index).take(MOST_NAMED);
            let names: Vec<&str> = others.map(|&other| &*contestants[other].name).collect();
            notes[index].push(format!(
                "{subject} is the same as that of {}, but for names, comments and spacing",
                text::list_of(&names, same.len() - 1)
            ));
        }
    }
    notes
}

fn starter_shapes(language: &Language) -> impl Iterator<Item = String> {
    language.starter.iter().filter_map(|file| shape([tokens(language, &file.text)]))
}

fn shape_of(solution: &Solution) -> Option<String> {
    let Solution::Source(source) = solution else { return None };
    let read = |file| Some(tokens(&source.language, &files::read_text(file, MAX_BYTES).ok()?));
    shape(solution.files().into_iter().map(read).collect::<Option<Vec<_>>>()?)
}

/// What the files have in common with any renamed copy of them.
fn shape(files: impl IntoIterator<Item = Vec<String>>) -> Option<String> {
    let mut files: Vec<Vec<String>> = files.into_iter().collect();
    files.sort();
    let all = files.concat();
    (all.len() >= FEWEST_TOKENS).then(|| digest::of(all.iter().map(String::as_bytes)))
}

/// Numbers, signs and keywords as they are, and one token for every name. Of a text only the digits
/// count: they may be a guess or a whole strategy, and the rest may hold names.
fn tokens(language: &Language, source: &str) -> Vec<String> {
    let code = language.code_of(source);
    let is_of_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let pieces = code.as_bytes().chunk_by(|a, b| is_of_word(a) && is_of_word(b));
    let token = |piece: &[u8]| {
        let word = String::from_utf8_lossy(piece).to_lowercase();
        let is_name = is_of_word(&piece[0]) && !piece[0].is_ascii_digit();
        if is_name && !KEPT_WORDS.contains(&&*word) { String::new() } else { word }
    };
    let rest = language
        .syntax
        .not_code
        .iter()
        .flat_map(|pattern| pattern.find_iter(source))
        .map(|it| it.as_str());
    let texts = rest.filter(|it| it.starts_with(['"', '\'']) && !it.starts_with("\"\"\""));
    let digits = texts.flat_map(|text| text.matches(|it: char| it.is_ascii_digit())).collect();
    pieces.filter(|piece| !piece[0].is_ascii_whitespace()).map(token).chain([digits]).collect()
}
