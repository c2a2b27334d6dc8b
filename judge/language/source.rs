//! A program that is given as source files, and reading those files as people save them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::definition::{Language, Rewrite};
use super::pattern::matches;
use crate::files::{self, FileError, folder_of};

pub(super) const MAX_BYTES: u64 = 4 << 20;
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
        self.hide_entry_points_of_helpers(&mut texts);
        let main = &texts[0].place;
        let depths = texts.iter().map(|other| shared_depth(main, &other.place));
        let depth = depths.min().unwrap_or_default();
        for SourceText { place, .. } in &mut texts {
            *place = place.iter().skip(depth).collect();
        }
        Ok(texts)
    }

    /// A helper may have a `main` of its own, as a self-check. Most compilers refuse a second one.
    fn hide_entry_points_of_helpers(&self, texts: &mut [SourceText]) {
        let language = &self.language;
        if let Some(Rewrite { find, put: Some(put), .. }) = &language.compile.helper_rewrite
            && let [entry, helpers @ ..] = texts
            && !helpers.is_empty()
            && matches(&language.syntax.entry_point, &language.code_of(&entry.text))
        {
            for helper in helpers {
                helper.text = find.replace_all(&helper.text, put).into_owned();
            }
        }
    }
}

/// How many folders the paths of two files have in common at their start.
pub(super) fn shared_depth(one: &Path, other: &Path) -> usize {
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
