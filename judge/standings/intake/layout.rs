//! Reads whose work each entry of a download is from the names that course systems give them.

use std::path::{Path, PathBuf};

use crate::files;
use crate::text;

/// A shorter number may be part of a group's name, as in `team_12`, and not a Canvas id.
const MIN_CANVAS_ID_DIGITS: usize = 3;

/// What a course system has put into the name of an entry.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub name: String,
    /// The system's number for the person or the group.
    pub id: Option<String>,
    /// The author's name for the file, if the system has put its own words in front of that.
    pub file: Option<String>,
    pub is_late: bool,
}

/// The label of each of the entries of `folder`, in order.
pub fn labels(folder: &Path, entries: &[PathBuf]) -> Vec<Option<Label>> {
    let names: Vec<String> = entries.iter().map(|entry| file_name(entry)).collect();
    // Anyone might name a file or two as Canvas does, so most of the names must agree.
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

/// The last part of a path, escaped.
pub fn file_name(path: &Path) -> String {
    text::path(path.file_name().unwrap_or_default().as_ref())
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads `NAME_ID_assignsubmission_PLUGIN`. Older releases of Moodle add `_`, and a download without
/// folders adds `_FILE`. The default group, for students who are in no group, has no ID.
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

/// Reads `NAME[_LATE]_ID` followed by `_UPLOAD_FILE`, `_text.html` or `_link.html`. Canvas writes
/// the name in lower case. Under anonymous grading there is no name, and the ID is `anon_CODE`.
fn canvas(entry: &str) -> Option<Label> {
    let words: Vec<&str> = entry.split('_').collect();
    let mut readings = (1..words.len()).filter_map(|index| canvas_with_id_at(&words, index));
    let mut label = readings.next()?;
    // `team_1_4021_99817_a.py` may be the file `99817_a.py` of the user 1, or `a.py` of the group
    // `team_1`. A short number that is followed by a longer one is taken as part of the name.
    for later in readings {
        let is_too_short = |id: &String| id.len() < MIN_CANVAS_ID_DIGITS;
        let is_longer = later.id.as_ref().map(String::len) > label.id.as_ref().map(String::len);
        if label.id.as_ref().is_some_and(is_too_short) && is_longer {
            label = later;
        }
    }
    Some(label)
}

fn canvas_with_id_at(words: &[&str], index: usize) -> Option<Label> {
    // Canvas writes no leading zeros, although a date in a file's name may have them.
    let is_canvas_number = |word: &str| is_number(word) && !word.starts_with('0');
    let id = words[index];
    let file = match &words[index + 1..] {
        [page @ ("text.html" | "link.html")] => (*page).to_owned(),
        [upload, file @ ..] if is_canvas_number(upload) && !file.is_empty() => file.join("_"),
        _ => return None,
    };
    let file = Some(file);
    let (name, is_late) = match &words[..index] {
        start @ (["anon"] | ["LATE", "anon"]) => {
            return Some(Label {
                name: format!("anon_{id}"),
                id: None,
                file,
                is_late: start[0] == "LATE",
            });
        }
        [name @ .., "LATE"] => (name.join("_"), true),
        name => (name.join("_"), false),
    };
    let may_be_in_a_name = |letter: char| !letter.is_uppercase() && !" .-".contains(letter);
    if !is_canvas_number(id) || !name.chars().all(may_be_in_a_name) {
        return None;
    }
    let name = if name.is_empty() { id.to_owned() } else { name };
    Some(Label { name, id: Some(id.to_owned()), file, is_late })
}

/// GitHub Classroom calls a repository `ASSIGNMENT-LOGIN`, and clones them all into
/// `ASSIGNMENT-submissions`. In a folder of another name, the prefix is what all of them share.
fn classroom_prefix(folder: &Path, entries: &[PathBuf]) -> Option<String> {
    let folders: Vec<&PathBuf> =
        entries.iter().filter(|entry| entry.is_dir() && !files::is_hidden(entry)).collect();
    let names: Vec<String> = folders.iter().map(|folder| file_name(folder)).collect();
    let begins_all = |prefix: &str| {
        names.iter().all(|name| name.len() > prefix.len() && name.starts_with(prefix))
    };
    let folder_name = file_name(&folder.canonicalize().ok()?);
    if let Some(prefix) = folder_name.strip_suffix("submissions")
        && prefix.ends_with('-')
        && begins_all(prefix)
    {
        return Some(prefix.to_owned());
    }
    let are_repositories = folders.iter().all(|folder| folder.join(".git").exists());
    let first = names.first().filter(|_| names.len() > 1 && are_repositories)?;
    let mut prefixes = first.rmatch_indices('-').map(|(dash, _)| &first[..=dash]);
    prefixes.find(|prefix| begins_all(prefix)).map(str::to_owned)
}

/// The author's name for a file. Canvas calls it `util-1.py` when its owner has uploaded a `util.py` before.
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
    fn moodle_names_are_read() {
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
    fn canvas_names_are_read() {
        for (entry, label) in [
            ("leeanna_4021_99817_guess.py", "leeanna|4021|guess.py"),
            ("leeanna_LATE_4021_99817_hw_1_2_a.c", "leeanna|4021|hw_1_2_a.c|late"),
            ("team_a_4021_text.html", "team_a|4021|text.html"),
            ("team_1_4021_99817_a.py", "team_1|4021|a.py"),
            ("team_1_LATE_4021_99817_a.py", "team_1|4021|a.py|late"),
            ("team_12_4021_text.html", "team_12|4021|text.html"),
            ("leeanna_4021_99817_2024_a.py", "leeanna|4021|2024_a.py"),
            ("LATE_anon_x7Kq2_99817_a.c", "anon_x7Kq2||a.c|late"),
            ("ivan_2024_01_final.py", "nobody"),
            ("Ivan_7_1_final.py", "nobody"),
            ("ivan_7_1.py", "nobody"),
        ] {
            assert_eq!(read(canvas(entry)), label);
        }
    }
}
