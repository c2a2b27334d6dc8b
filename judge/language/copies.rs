//! The copies of a program's files that a compiler gets, and telling of them by the user's names.

use std::borrow::Cow;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};

use regex_lite::Captures;

use super::java;
use super::source::SourceText;
use super::table::{Dialect, Language, Rewrite};
use crate::files::folder_of;
use crate::text;

/// The folder of a build that holds our files.
pub const KIT: &str = ".kit";

/// Writes the copies into `folder`, and returns where each went. The entry point gets a name that
/// suits the compiler and shadows no library, whatever the user called it.
pub fn write(
    folder: &Path,
    texts: &[SourceText],
    language: &Language,
    dialect: &Dialect,
) -> io::Result<Vec<String>> {
    fs::create_dir(folder.join(KIT))?;
    for file in language.library.iter().chain(&language.stand_ins) {
        let copy = folder.join(KIT).join(&file.name);
        fs::create_dir_all(folder_of(&copy))?;
        fs::write(copy, &file.text)?;
    }
    let rewrites = || language.rewrite.iter().chain(&dialect.rewrite);
    let ignores_case = rewrites().any(|rewrite| rewrite.names_a_file);
    let top = language.source_folder.as_deref().unwrap_or("source");
    let place = |path: &Path| {
        let parts = path.iter().map(|part| format!("/{}", part.to_string_lossy()));
        let place = format!("{top}{}", String::from_iter(parts));
        if ignores_case { place.to_lowercase() } else { place }
    };
    let mut places: Vec<String> = texts.iter().map(|file| place(&file.place)).collect();
    let mut name = name_of_entry(&texts[0], language, dialect);
    while places[1..].iter().any(|other| Path::new(other).ends_with(&name)) {
        name.insert_str(0, "main_");
    }
    places[0] = place(&texts[0].place.with_file_name(name));

    for (file, place) in texts.iter().zip(&places).filter(|(file, _)| {
        // The user's copy of our library may be the olympiad's own, which opens files.
        !language.supplies(&file.place) || std::ptr::eq(*file, &texts[0])
    }) {
        let text = rewrites().fold(file.text.clone(), |text, rewrite| apply(rewrite, &text).into());
        let copy = folder.join(place);
        fs::create_dir_all(folder_of(&copy))?;
        fs::write(copy, file.encoding.encode(&text).0)?;
    }
    Ok(places)
}

fn name_of_entry(entry: &SourceText, language: &Language, dialect: &Dialect) -> String {
    match dialect.source.as_ref().or(language.source.as_ref()) {
        Some(name) if name.contains("{class}") => {
            name.replace("{class}", &java::public_class(&language.code_of(&entry.text)))
        }
        Some(name) => name.clone(),
        None => format!("solution.{}", language.extensions.first().unwrap_or(&language.name)),
    }
}

fn apply<'a>(rewrite: &Rewrite, text: &'a str) -> Cow<'a, str> {
    match &rewrite.put {
        Some(put) => rewrite.find.replace_all(text, put),
        // Its author's system knew no letter case, and parted folders with a backslash.
        None if rewrite.names_a_file => rewrite
            .find
            .replace_all(text, |found: &Captures| found[0].to_lowercase().replace('\\', "/")),
        None => text.into(),
    }
}

/// Each way in which a tool may name a copy, longest first, with the user's name for that file.
#[derive(Debug, Default)]
pub struct Aliases(Vec<(String, String)>);

impl Aliases {
    pub fn new<'a>(
        folder: &Path,
        places: &[String],
        files: impl Iterator<Item = &'a PathBuf>,
    ) -> Self {
        let mut aliases = Vec::new();
        for (place, file) in places.iter().map(Path::new).zip(files) {
            let name = Path::new(place.file_name().unwrap_or_default());
            let ours = [folder.join(place), place.into(), name.into()];
            let dotted = [place, name].map(|path| Path::new(".").join(path));
            aliases.extend(
                ours.iter().chain(&dotted).map(|ours| (text::path(ours), text::path(file))),
            );
        }
        aliases.sort_by_key(|(ours, _)| std::cmp::Reverse(ours.len()));
        Self(aliases)
    }

    pub fn apply(&self, mut rest: &str) -> String {
        let (mut told, with_slashes) = (String::new(), rest.replace(MAIN_SEPARATOR, "/"));
        while let Some(next) = rest.chars().next() {
            let (before, ahead) = with_slashes.split_at(with_slashes.len() - rest.len());
            let url = ["file://", "file:///"].into_iter().find(|url| before.ends_with(url));
            let is_within_a_path = url.is_none()
                && before.ends_with(|last: char| last.is_alphanumeric() || "_-/.".contains(last));
            match self.0.iter().find(|(ours, _)| !is_within_a_path && ahead.starts_with(ours)) {
                Some((ours, theirs)) => {
                    told.truncate(told.len() - url.map_or(0, str::len));
                    told.push_str(theirs);
                    rest = &rest[ours.len()..];
                }
                None => {
                    told.push(next);
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        told
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_of_a_copy_becomes_the_users_once() {
        let files = ["my/solution.c", "my/a.h"].map(PathBuf::from);
        let places = ["source/solution.c", "source/a.h"].map(String::from);
        let aliases = Aliases::new("".as_ref(), &places, files.iter());
        assert_eq!(
            aliases
                .apply("source/solution.c:1 (solution.c) a.h alloca.h /usr/a.h file://source/a.h"),
            "my/solution.c:1 (my/solution.c) my/a.h alloca.h /usr/a.h my/a.h"
        );
    }
}
