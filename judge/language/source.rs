//! A program's source files: which belong together, and their text as people save it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::definition::Language;
use super::pattern::matches;
use crate::files::{self, FileError, folder_of};

const MAX_BYTES: u64 = 4 << 20;
const MAX_FILES: usize = 256;

#[derive(Clone, Debug)]
pub struct Source {
    /// It holds the entry point.
    pub file: PathBuf,
    /// The program's other sources, headers and the like.
    pub companions: Vec<PathBuf>,
    pub language: Arc<Language>,
}

/// One file's content.
pub struct SourceText {
    /// Below the folder that holds the whole program.
    pub place: PathBuf,
    pub text: String,
    /// The one in which the compiler is to get it.
    pub encoding: &'static Encoding,
}

impl Source {
    pub fn single(file: PathBuf, language: &Arc<Language>) -> Self {
        Self { file, companions: Vec::new(), language: Arc::clone(language) }
    }

    /// The one with the entry point is first.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.file].into_iter().chain(&self.companions)
    }

    pub(super) fn read(&self) -> Result<Vec<SourceText>, FileError> {
        if self.companions.len() >= MAX_FILES {
            let cause = format!("its program has more than the limit of {MAX_FILES} files");
            return Err(FileError::new(&self.file, None, cause));
        }
        let mut texts: Vec<SourceText> =
            self.files().map(|file| read(file, &self.language)).collect::<Result<_, _>>()?;
        let main = &texts[0].place;
        let depths = texts.iter().map(|other| shared_depth(main, &other.place));
        let depth = depths.min().unwrap_or_default();
        for SourceText { place, .. } in &mut texts {
            *place = place.iter().skip(depth).collect();
        }
        Ok(texts)
    }
}

/// The programs in one person's `files`, which are sources of `language` and its companions: one
/// for each entry point, with the helpers that lie nearest to it.
pub fn programs_among(language: &Arc<Language>, files: &[PathBuf]) -> Vec<Source> {
    if let [only] = files {
        let program = Source::single(only.clone(), language);
        return Vec::from_iter((!language.is_companion(only)).then_some(program));
    }
    // A file that cannot be read is reported when its program is built.
    let text_of = |file: &PathBuf| read(file, language).map(|read| read.text).unwrap_or_default();
    let texts: Vec<(&PathBuf, String)> = files.iter().map(|file| (file, text_of(file))).collect();
    let imported: Vec<(&PathBuf, &str)> = texts
        .iter()
        .flat_map(|(file, text)| imported_names(language, text).map(|name| (*file, name)))
        .collect();
    let is_imported = |file: &PathBuf| {
        let plain = files::without_txt(file);
        let stem = plain.file_stem().unwrap_or_default();
        let is_package = stem == "__init__"
            || (stem == "index"
                && imported.iter().any(|(_, name)| folder_of(file).ends_with(name)));
        is_package || imported.iter().any(|(by, name)| *by != file && stem == *name)
    };
    let is_entry = |(file, text): &&(&PathBuf, String)| {
        matches(&language.syntax.entry_point, &language.code_of(text))
            || (language.syntax.imports.is_some() && !is_imported(file))
    };
    let sources = || texts.iter().filter(|(file, _)| !language.is_companion(file));
    let mut entries: Vec<&PathBuf> = sources().filter(is_entry).map(|(file, _)| *file).collect();
    if entries.is_empty() {
        entries.extend(sources().map(|(file, _)| *file));
    }

    let mut programs: Vec<Source> =
        entries.iter().map(|&entry| Source::single(entry.clone(), language)).collect();
    for helper in files.iter().filter(|file| !entries.contains(file) || is_imported(file)) {
        let nearness = |program: &Source| {
            (program.file != *helper).then(|| shared_depth(&program.file, helper))
        };
        let nearest = programs.iter().filter_map(nearness).max();
        for program in programs.iter_mut().filter(|program| nearness(program) == nearest) {
            program.companions.extend(nearest.map(|_| helper.clone()));
        }
    }
    programs
}

fn imported_names<'a>(language: &'a Language, text: &'a str) -> impl Iterator<Item = &'a str> {
    let imports = language.syntax.imports.iter().flat_map(|pattern| pattern.find_iter(text));
    imports.flat_map(|import| {
        import.as_str().split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
    })
}

/// How many folders two files' paths begin with alike.
fn shared_depth(one: &Path, other: &Path) -> usize {
    let pairs = folder_of(one).iter().zip(folder_of(other));
    pairs.take_while(|(one, other)| one == other).count()
}

fn read(file: &Path, language: &Language) -> Result<SourceText, FileError> {
    let saved = files::read_small(file, MAX_BYTES)?;
    let folder =
        folder_of(file).canonicalize().map_err(|error| FileError::new(file, None, error))?;
    let place = folder.join(files::without_txt(file).file_name().unwrap_or_default());
    let (text, encoding) = files::decode(&saved);
    // DOS ends a file with Ctrl-Z, and pads it with zeros.
    let text = text.replace(['\x1a', '\0'], "");
    if !language.compile.needs_utf8 {
        // In Pascal and C a letter of a code page must stay one byte. UTF-16 comes out as UTF-8.
        return Ok(SourceText { place, text, encoding });
    }
    // Python would obey a `coding` comment that is no longer true.
    let lines = text.split_inclusive('\n').enumerate().map(|(index, line)| match index {
        0 | 1 if line.starts_with('#') => line.replace("coding", "CODING"),
        _ => line.to_owned(),
    });
    Ok(SourceText { place, text: lines.collect(), encoding: UTF_8 })
}
