//! Recognises the programs that contestants were given: the starters of `init`, and the examples.

use std::collections::HashMap;
use std::path::Path;

use super::tokens::{self, Token};
use crate::export::examples;
use crate::files;
use crate::interactor::Rules;
use crate::language::{Catalogue, Language};

/// A larger file is not taken for a starter. This leaves plenty of room for added comments.
const MAX_BYTES: u64 = 256 << 10;

/// The tokens of each program that was given out, by the name of its language.
#[derive(Default)]
pub struct Starters(HashMap<String, Vec<Vec<Token>>>);

impl Starters {
    /// An example's source depends on the rules. Contestants may have the version for this contest's
    /// rules or the one for the olympiad's, so both are recognised.
    pub fn new(languages: &Catalogue, rules: Rules) -> Self {
        let mut examples = examples::all(rules);
        if rules != Rules::OLYMPIAD {
            examples.extend(examples::all(Rules::OLYMPIAD));
        }
        let examples = examples.iter().map(|example| (example.name, example.source.as_str()));
        let starters = languages.all().iter().flat_map(|language| &language.starter);
        let starters = starters.map(|file| (file.name.as_str(), &*file.text));

        let mut by_language: HashMap<String, Vec<Vec<Token>>> = HashMap::new();
        for (name, text) in starters.chain(examples) {
            let name = Path::new(name);
            // A library that the judge supplies is given out too, but is not a program.
            if languages.is_supplied(name) {
                continue;
            }
            if let Some(language) = languages.language_of(name) {
                let programs = by_language.entry(language.name.clone()).or_default();
                programs.push(tokens::of(text, language));
            }
        }
        Self(by_language)
    }

    pub fn all(&self) -> impl Iterator<Item = &Vec<Token>> {
        self.0.values().flatten()
    }

    /// Whether the file differs from a starter or an example only in comments and spacing.
    pub fn is_unchanged(&self, file: &Path, language: &Language) -> bool {
        let Some(starters) = self.0.get(&language.name) else { return false };
        let text = files::read_text(file, MAX_BYTES);
        text.is_ok_and(|text| starters.contains(&tokens::of(&text, language)))
    }
}
