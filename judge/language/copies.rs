//! The copies of a program's files that a compiler gets, and telling of them by the user's names.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use regex_lite::Captures;

use super::definition::{Dialect, Language, Rewrite};
use super::java;
use super::source::SourceText;
use crate::files::{PathMap, folder_of};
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
    for file in language.compile.library.iter().chain(&language.compile.stand_ins) {
        let copy = folder.join(KIT).join(&file.name);
        fs::create_dir_all(folder_of(&copy))?;
        fs::write(copy, &*file.text)?;
    }
    let rewrites = || language.compile.rewrites.iter().chain(&dialect.rewrite);
    let ignores_case = rewrites().any(|rewrite| rewrite.names_a_file);
    let top = &language.compile.source_folder;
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
        !language.compile.supplies(&file.place) || std::ptr::eq(*file, &texts[0])
    }) {
        let text = rewrites().fold(file.text.clone(), |text, rewrite| apply(rewrite, &text).into());
        let copy = folder.join(place);
        fs::create_dir_all(folder_of(&copy))?;
        fs::write(copy, file.encoding.encode(&text).0)?;
    }
    Ok(places)
}

fn name_of_entry(entry: &SourceText, language: &Language, dialect: &Dialect) -> String {
    let name = dialect.source.as_ref().unwrap_or(&language.compile.source_name);
    match name.split_once("{class}") {
        Some((before, after)) => {
            format!("{before}{}{after}", java::public_class(&language.code_of(&entry.text)))
        }
        None => name.clone(),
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

/// Maps each way in which a tool may name a copy to the user's name for that file. `copies` are
/// relative to `folder`, and in the order of `files`.
pub fn path_map<'a>(
    folder: &Path,
    copies: &[String],
    files: impl Iterator<Item = &'a PathBuf>,
) -> PathMap {
    let mut map = PathMap::default();
    for (copy, file) in copies.iter().map(Path::new).zip(files) {
        map.insert(&folder.join(copy), text::path(file));
        for relative in [copy, Path::new(copy.file_name().unwrap_or_default())] {
            map.insert(relative, text::path(file));
            map.insert(&Path::new(".").join(relative), text::path(file));
        }
    }
    map
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_of_a_copy_becomes_the_users_once() {
        let files = ["my/solution.c", "my/a.h"].map(PathBuf::from);
        let copies = ["source/solution.c", "source/a.h"].map(String::from);
        let map = path_map("/build".as_ref(), &copies, files.iter());
        assert_eq!(
            map.restore("/build/source/solution.c:1 (solution.c) ./a.h alloca.h file://source/a.h"),
            "my/solution.c:1 (my/solution.c) my/a.h alloca.h my/a.h"
        );
    }
}
