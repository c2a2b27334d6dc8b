//! Whose work each entry of a download is, by the names that course systems give them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::files;
use crate::text;

/// An entry that a course system has named.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub name: String,
    /// The system's number for the person.
    pub id: Option<String>,
    /// What they called the file, where the system has put its own words in front.
    pub file: Option<String>,
    pub is_late: bool,
}

/// A label for each of the entries of `folder` that has one.
pub fn labels(folder: &Path, entries: &[PathBuf]) -> Vec<Option<Label>> {
    let names: Vec<String> = entries.iter().map(|entry| spell(entry.file_name())).collect();
    // Anyone might name a file or two as Canvas does.
    let is_canvas = 2 * names.iter().filter_map(|name| canvas(name)).count() > names.len();
    let prefix = classroom_prefix(folder, entries);
    let label = |(entry, name): (&PathBuf, &String)| {
        let repository = || {
            let name = name.strip_prefix(prefix.as_ref()?).filter(|_| entry.is_dir())?;
            Some(Label { name: name.to_owned(), ..Label::default() })
        };
        moodle(name).or_else(|| canvas(name).filter(|_| is_canvas)).or_else(repository)
    };
    entries.iter().zip(&names).map(label).collect()
}

pub fn spell(name: Option<&OsStr>) -> String {
    text::path(name.unwrap_or_default().as_ref())
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `NAME_ID_assignsubmission_PLUGIN`, then `_` in older releases, or `_FILE` without folders.
/// The group of those who have none has no number.
pub fn moodle(entry: &str) -> Option<Label> {
    let (owner, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = match owner.rsplit_once('_') {
        Some((name, id)) if is_number(id) => (name, Some(id.to_owned())),
        _ => (owner, None),
    };
    let file = rest.split_once('_').map(|(_, file)| file.to_owned());
    let file = file.filter(|file| !file.is_empty());
    (!name.is_empty()).then(|| Label { name: name.to_owned(), id, file, is_late: false })
}

/// `NAME[_LATE]_ID`, then `_UPLOAD_FILE`, `_text.html` or `_link.html`. The name is in lower case.
/// Under anonymous grading there is none, and the ID is `anon_CODE`.
fn canvas(entry: &str) -> Option<Label> {
    let words: Vec<&str> = entry.split('_').collect();
    let is_counter = |word: &str| is_number(word) && !word.starts_with('0');
    (1..words.len()).find_map(|at| {
        let file = match &words[at + 1..] {
            [page @ ("text.html" | "link.html")] => (*page).to_owned(),
            [upload, file @ ..] if is_counter(upload) && !file.is_empty() => file.join("_"),
            _ => return None,
        };
        let (name, id, is_late) = match &words[..at] {
            late @ (["anon"] | ["LATE", "anon"]) => {
                (format!("anon_{}", words[at]), None, late.len() == 2)
            }
            [name @ .., "LATE"] => (name.join("_"), Some(words[at]), true),
            name => (name.join("_"), Some(words[at]), false),
        };
        let is_plain = |letter: char| !letter.is_uppercase() && !" .-".contains(letter);
        let fits = id.is_none_or(|id| is_counter(id) && name.chars().all(is_plain));
        let name = if name.is_empty() { words[at].to_owned() } else { name };
        fits.then(|| Label { name, id: id.map(str::to_owned), file: Some(file), is_late })
    })
}

/// GitHub Classroom calls a repository `ASSIGNMENT-LOGIN`, and clones them all into
/// `ASSIGNMENT-submissions`. In a folder of another name, the assignment is what all begin with.
fn classroom_prefix(folder: &Path, entries: &[PathBuf]) -> Option<String> {
    let folders: Vec<&PathBuf> =
        entries.iter().filter(|entry| entry.is_dir() && !files::is_hidden(entry)).collect();
    let names: Vec<String> = folders.iter().map(|folder| spell(folder.file_name())).collect();
    let begins_all = |prefix: &str| {
        names.iter().all(|name| name.len() > prefix.len() && name.starts_with(prefix))
    };
    let own = spell(folder.canonicalize().ok()?.file_name());
    if let Some(prefix) = own.strip_suffix("submissions")
        && prefix.ends_with('-')
        && begins_all(prefix)
    {
        return Some(prefix.to_owned());
    }
    let are_repositories = folders.iter().all(|folder| folder.join(".git").exists());
    let first = names.first().filter(|_| names.len() > 1 && are_repositories)?;
    let mut prefixes = first.rmatch_indices('-').map(|(at, _)| &first[..=at]);
    prefixes.find(|prefix| begins_all(prefix)).map(str::to_owned)
}

/// Canvas calls a file `util-1.py` when its owner has uploaded a `util.py` before.
pub fn without_upload_count(file: &str) -> Option<String> {
    let (stem, extension) = file.rsplit_once('.')?;
    let (stem, count) = stem.rsplit_once('-')?;
    is_number(count).then(|| format!("{stem}.{extension}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(label: Option<Label>) -> String {
        label.map_or("nobody".into(), |Label { name, id, file, is_late }| {
            let late = if is_late { "|late" } else { "" };
            format!("{name}|{}|{}{late}", id.unwrap_or_default(), file.unwrap_or_default())
        })
    }

    #[test]
    fn moodles_names() {
        for (entry, label) in [
            ("Anna Lee_120400_assignsubmission_file", "Anna Lee|120400|"),
            ("Anna Lee_120400_assignsubmission_file_", "Anna Lee|120400|"),
            ("Иван 2_7_assignsubmission_file_my_task_1.py", "Иван 2|7|my_task_1.py"),
            ("Participant_9_assignsubmission_onlinetext", "Participant|9|"),
            ("Default group_assignsubmission_file", "Default group||"),
            ("anna_7_file.py", "nobody"),
        ] {
            assert_eq!(read(moodle(entry)), label);
        }
    }

    #[test]
    fn canvass_names() {
        for (entry, label) in [
            ("leeanna_4021_99817_guess.py", "leeanna|4021|guess.py"),
            ("leeanna_LATE_4021_99817_hw_1_2_a.c", "leeanna|4021|hw_1_2_a.c|late"),
            ("team_a_4021_text.html", "team_a|4021|text.html"),
            ("LATE_anon_x7Kq2_99817_a.c", "anon_x7Kq2||a.c|late"),
            ("ivan_2024_01_final.py", "nobody"),
            ("Ivan_7_1_final.py", "nobody"),
            ("ivan_7_1.py", "nobody"),
        ] {
            assert_eq!(read(canvas(entry)), label);
        }
    }
}
