//! From a download to the contestants: who they are, and what each has handed in.

mod layout;
mod litter;
mod search;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use glob::Pattern;
use indexmap::IndexMap;

use crate::files;
use crate::files::archive::{self, Allowance, Origins, Unpacker};
use crate::language::{Catalogue, Solution};
use crate::plan::Plan;
use crate::results::{Blame, Failure, natural_order};
use crate::text;
use layout::{Label, spell};
use search::ProgramFinder;

pub const MAX_CONTESTANTS: usize = 10_000;
/// In a flat download, each may have several.
const MAX_ENTRIES: usize = 10 * MAX_CONTESTANTS;
const ABSENT: &str = "absent: no submission was found";
/// Files that tools leave among the submissions. Any other name may be someone's.
const LITTER: [&str; 6] =
    ["__MACOSX", ".git", ".gitignore", ".gitkeep", ".gitattributes", ".DS_Store"];

/// Names and sentences in it are escaped.
#[derive(Default)]
pub struct Contestant {
    /// No one else's.
    pub name: String,
    /// As the submission has it.
    pub own_name: String,
    /// For their logs. A roster does not change it.
    folder_name: String,
    /// What tells them from a namesake.
    full_name: String,
    pub id: Option<String>,
    /// Whole programs, in natural order.
    pub attempts: Vec<Solution>,
    /// Why there is no attempt.
    pub reason: String,
    pub notes: Vec<String>,
    /// Whether one of their files or folders is a link.
    pub is_linked: bool,
    pub origins: Origins,
}

#[derive(Default)]
pub struct Class {
    pub contestants: Vec<Contestant>,
    pub strays: Vec<Stray>,
    /// The name and the number of each whom `--exclude` leaves out, and who is thus not absent.
    pub left_out: Vec<(String, Option<String>)>,
    pub warnings: Vec<String>,
    /// Holds whatever had to be unpacked or renamed.
    pub unpacker: Unpacker,
}

/// A file that is no program, and nobody's work unless a roster has its name.
pub struct Stray {
    pub name: String,
    pub reason: String,
}

/// Where the submissions are, and what among them is none.
pub struct Download<'a> {
    /// A folder or a zip.
    pub path: &'a Path,
    pub excluded: &'a [Pattern],
    /// Its tests, roster and outputs may lie in the folder too.
    pub plan: &'a Plan,
    pub languages: &'a Catalogue,
}

/// One of a person's entries in the download.
struct Upload {
    path: PathBuf,
    label: Option<Label>,
}

#[derive(PartialEq, Eq, Hash)]
enum Owner {
    Entry(PathBuf),
    Labelled(String, Option<String>),
}

impl Contestant {
    /// Someone on a roster who has no submission, or only a stray file.
    pub fn listed(name: &str, id: Option<String>, stray: Option<Stray>) -> Self {
        let reason = stray.map_or_else(|| ABSENT.into(), |stray| stray.reason);
        let mut listed = Self { reason, ..Self::default() };
        listed.call(name, id);
        listed
    }

    pub fn is_absent(&self) -> bool {
        self.reason == ABSENT
    }

    /// What reports call one of their attempts.
    pub fn name_of(&self, attempt: &Solution) -> String {
        self.origins.restore(&attempt.name())
    }

    /// The same without the folders that hold all their attempts.
    pub fn short_name_of(&self, attempt: &Solution) -> String {
        let (name, all) = (
            self.name_of(attempt),
            Vec::from_iter(self.attempts.iter().map(|it| self.name_of(it))),
        );
        let mut starts = name.rmatch_indices(std::path::is_separator).map(|(at, _)| at + 1);
        let start = starts.find(|&at| all.iter().all(|other| other.starts_with(&name[..at])));
        name[start.unwrap_or(0)..].to_owned()
    }

    /// Where the logs of one of their attempts should go.
    pub fn folder_for(&self, attempt: &Solution) -> String {
        match self.attempts.len() {
            1 => self.folder_name.clone(),
            _ => format!("{}~{}", self.folder_name, spell(attempt.files()[0].file_name())),
        }
    }

    /// An `id` that they have already stays.
    pub fn call(&mut self, name: &str, id: Option<String>) {
        self.id = self.id.take().or(id);
        self.name = name.to_owned();
        self.full_name = match (&self.id, &*self.folder_name) {
            (Some(id), _) => format!("{name} ({id})"),
            (None, "") => name.to_owned(),
            (None, own) => format!("{name} ({own})"),
        };
    }
}

impl Class {
    pub fn read(download: &Download) -> Result<Self, Failure> {
        let mut class = Self::default();
        let (folder, origins) = class.open(download.path)?;
        let entries = list(&folder, download).with_context(|| {
            format!("cannot list the submissions in {}", text::path(download.path))
        });
        let entries = class.without_excluded(entries.bad_input()?, &folder, download, &origins);

        let mut owners: IndexMap<Owner, Vec<Upload>> = IndexMap::new();
        for (label, path) in layout::labels(&folder, &entries).into_iter().zip(entries) {
            let owner = match (&label, search::why_stray(&path, download.languages)) {
                (Some(label), _) => Owner::Labelled(label.name.clone(), label.id.clone()),
                (None, None) => Owner::Entry(path.clone()),
                (None, Some(cause)) => {
                    let reason = format!("{} is not graded: {cause}", origins.name(&path));
                    class
                        .strays
                        .push(Stray { name: plain_name(&path, download.languages), reason });
                    continue;
                }
            };
            owners.entry(owner).or_default().push(Upload { path, label });
        }
        let shown = text::path(download.path);
        if owners.len() > MAX_CONTESTANTS {
            return Err(anyhow!("{shown} has over {MAX_CONTESTANTS} contestants")).bad_input();
        }
        for uploads in owners.values() {
            let search = ProgramFinder::new(download, &mut class, origins.clone());
            let contestant = search.contestant(uploads)?;
            // A folder such as `.github` is somebody only if there is a program in it.
            if !contestant.attempts.is_empty()
                || !litter::is_litter(&uploads[0].path, &Path::exists)
            {
                class.contestants.push(contestant);
            }
        }
        if class.contestants.iter().all(|contestant| contestant.attempts.is_empty()) {
            let reasons = class.contestants.iter().map(|it| format!("{}: {}", it.name, it.reason));
            let hints: String =
                reasons.chain(class.skipped()).map(|line| format!("\n{line}")).collect();
            return Err(anyhow!(
                "{shown} has no submissions: put a file or a folder in it for each contestant{hints}"
            ))
            .bad_input();
        }
        class.tell_namesakes_apart();
        class.contestants.iter_mut().for_each(|it| it.folder_name.clone_from(&it.name));
        Ok(class)
    }

    pub fn skipped(&self) -> impl Iterator<Item = String> {
        self.strays.iter().map(|stray| stray.reason.clone())
    }

    /// All that no contestant may read of another's: the folder of the copies, and then every file.
    pub fn files(&self) -> Vec<&Path> {
        let attempts = self.contestants.iter().flat_map(|one| &one.attempts);
        self.unpacker.place().into_iter().chain(attempts.flat_map(Solution::files)).collect()
    }

    fn without_excluded(
        &mut self,
        entries: Vec<PathBuf>,
        folder: &Path,
        download: &Download,
        origins: &Origins,
    ) -> Vec<PathBuf> {
        let is_excluded = |name: &str| litter::is_excluded(name, download.excluded);
        let mut kept = Vec::new();
        for (label, path) in layout::labels(folder, &entries).into_iter().zip(entries) {
            let is_named = label.as_ref().is_some_and(|label| is_excluded(&label.name));
            if is_named || is_excluded(&origins.name(&path)) {
                self.left_out.push(label.map_or_else(
                    || (plain_name(&path, download.languages), None),
                    |it| (it.name, it.id),
                ));
            } else {
                kept.push(path);
            }
        }
        kept
    }

    /// The folder with an entry for each person.
    fn open(&mut self, path: &Path) -> Result<(PathBuf, Origins), Failure> {
        let mut origins = Origins::default();
        if !path.is_file() {
            return Ok((path.to_owned(), origins));
        } else if !archive::is_zip(path) {
            let fault =
                "is one file: name a folder or a .zip of submissions, or use `cowjudge run`";
            return Err(anyhow!("{} {fault}", text::path(path))).bad_input();
        }
        let unpacked =
            self.unpacker.unpack(path, Allowance::WHOLE, litter::is_litter, &mut origins)?;
        let wrapper = archive::wrapper_in(&unpacked, path)
            .filter(|folder| layout::moodle(&spell(folder.file_name())).is_none());
        Ok((wrapper.unwrap_or(unpacked), origins))
    }

    /// Namesakes go by their full names, which may in turn be someone's short name.
    pub fn tell_namesakes_apart(&mut self) {
        loop {
            let mut bearers: HashMap<String, usize> = HashMap::new();
            for contestant in &self.contestants {
                *bearers.entry(contestant.name.clone()).or_default() += 1;
            }
            if bearers.len() == self.contestants.len() {
                return;
            }
            let mut renamed = HashSet::new();
            for contestant in self.contestants.iter_mut().filter(|it| bearers[&it.name] > 1) {
                let (mut full_name, mut number) = (contestant.full_name.clone(), 1);
                while !renamed.insert(full_name.clone()) {
                    number += 1;
                    full_name = format!("{} ({number})", contestant.full_name);
                }
                if let (None, Some(attempt)) = (&contestant.id, contestant.attempts.first()) {
                    self.warnings.push(format!(
                        "more than one submission is called {}, so {} is listed as {}",
                        text::quote(&contestant.name),
                        contestant.name_of(attempt),
                        text::quote(&full_name)
                    ));
                }
                contestant.name.clone_from(&full_name);
                contestant.full_name = full_name;
            }
        }
    }
}

/// Whose an entry is that no system has named.
fn plain_name(entry: &Path, languages: &Catalogue) -> String {
    let file = if languages.language_of(entry).is_some() {
        files::without_txt(entry)
    } else {
        entry.into()
    };
    spell(if entry.is_dir() { entry.file_name() } else { file.file_stem() })
}

/// In natural order.
fn list(folder: &Path, download: &Download) -> anyhow::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.take(MAX_ENTRIES + 1).map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<anyhow::Result<Vec<_>>>()?;
    ensure!(entries.len() <= MAX_ENTRIES, "it has over {MAX_ENTRIES} entries");
    let ours: HashSet<_> =
        download.plan.secret_paths().into_iter().filter_map(files::identity).collect();
    entries.retain(|entry| {
        let name = spell(entry.file_name());
        let is_ours =
            !entry.is_symlink() && files::identity(entry).is_some_and(|it| ours.contains(&it));
        // macOS puts a `._` file beside each one that it copies.
        let is_litter = LITTER.contains(&&*name) || name.starts_with("._");
        !is_ours && !is_litter
    });
    entries.sort_by(|a, b| natural_order(&text::path(a), &text::path(b)).then(a.cmp(b)));
    Ok(entries)
}
