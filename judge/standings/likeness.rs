//! Finds sources that are the same except for names, comments and spacing.
//!
//! Only the text is compared. How a program plays is no evidence, since all good ones play alike.

use std::collections::{HashMap, HashSet};

use super::intake::{Class, Obstacle, Submission};
use super::tokens::{self, Token};
use crate::files::{self, digest};
use crate::language::{Solution, Source};
use crate::text;

/// Shorter programs are alike by chance.
const MIN_TOKENS: usize = 40;
const MAX_BYTES: u64 = 4 << 20;
/// How many other people a note names.
const MAX_NAMED: usize = 5;
/// Words that cannot be renamed without making another program.
const KEYWORDS: [&str; 16] = [
    "if", "else", "for", "while", "return", "break", "continue", "and", "or", "not", "div", "mod",
    "true", "false", "min", "max",
];

/// The notes for each of the class's submissions, in order. `names` says what to call each.
pub fn notes(class: &Class, names: &[String]) -> Vec<Vec<String>> {
    let submissions = &class.submissions;
    let mut owners: HashMap<String, Vec<usize>> = HashMap::new();
    let mut programs = Vec::new();
    for (index, submission) in submissions.iter().enumerate() {
        // An unchanged starter is reported as that.
        if submission.obstacle == Some(Obstacle::Unchanged) {
            continue;
        }
        for program in &submission.programs {
            let Solution::Source(source) = program else { continue };
            let Some(shape) = shape_of(source) else { continue };
            let owners = owners.entry(shape.clone()).or_default();
            if owners.last() != Some(&index) {
                owners.push(index);
                programs.push((index, program, shape));
            }
        }
    }

    let starters = class.starters.all().filter_map(|starter| shape(std::slice::from_ref(starter)));
    let starters: HashSet<String> = starters.collect();
    let mut notes = vec![Vec::new(); submissions.len()];
    for (index, program, shape) in programs {
        let subject = subject(&submissions[index], program);
        let owners = &owners[&shape];
        if starters.contains(&shape) {
            notes[index]
                .push(format!("{subject} is the starter, but for names, comments and spacing"));
        } else if owners.len() > 1 {
            let others = owners.iter().filter(|&&other| other != index).take(MAX_NAMED);
            let named: Vec<&str> = others.map(|&other| names[other].as_str()).collect();
            notes[index].push(format!(
                "{subject} is the same as that of {}, but for names, comments and spacing",
                text::list_of(&named, owners.len() - 1)
            ));
        }
    }
    notes
}

/// How a note refers to the program.
fn subject(submission: &Submission, program: &Solution) -> String {
    match submission.programs.len() {
        1 => "the source".to_owned(),
        _ => submission.short_name_of(program),
    }
}

fn shape_of(source: &Source) -> Option<String> {
    let read = |file| Some(tokens::of(&files::read_text(file, MAX_BYTES).ok()?, &source.language));
    let files: Option<Vec<Vec<Token>>> = source.files().map(|file| read(file.as_path())).collect();
    shape(&files?)
}

/// A hash that a program's files share with every renamed copy of them. A short program has none.
fn shape(files: &[Vec<Token>]) -> Option<String> {
    let mut files: Vec<Vec<String>> = files.iter().map(|file| without_names(file)).collect();
    files.sort_unstable();
    let all = files.concat();
    (all.len() >= MIN_TOKENS).then(|| digest::of(all.iter().map(String::as_bytes)))
}

/// Numbers the names in the order in which they first appear. Renaming a variable everywhere then
/// changes nothing, but swapping two variables in one line does.
fn without_names(tokens: &[Token]) -> Vec<String> {
    let mut numbers: HashMap<String, usize> = HashMap::new();
    let spell = |token: &Token| match token {
        Token::Word(word) if KEYWORDS.contains(&word.to_lowercase().as_str()) => {
            word.to_lowercase()
        }
        Token::Word(word) => {
            let next = numbers.len();
            format!("name {}", numbers.entry(word.to_lowercase()).or_insert(next))
        }
        Token::Symbol(symbol) => symbol.clone(),
        // Only a literal's digits are compared, since they may be a guess or a whole strategy. Its
        // other text may be the author's name, which a copier would change.
        Token::Literal(text) => {
            format!("text {}", text.replace(|letter: char| !letter.is_ascii_digit(), ""))
        }
        Token::Indent(level) => format!("indent {level}"),
    };
    tokens.iter().map(spell).collect()
}
