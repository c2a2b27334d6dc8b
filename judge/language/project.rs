//! Works out which source files make up one program.
//!
//! A program is an entry point and every file that it reaches through imports and includes. The
//! patterns in `languages.toml` say what those look like. `standings` offers all of a submission's
//! files, and `run` offers those beside the source that it was given.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::definition::Language;
use super::references::References;
use super::source::{Source, shared_depth};
use crate::files::{self, folder_of};
use crate::results::Failure;
use crate::system::interrupt;

/// A file with one of these names is imported by the name of its folder.
const PACKAGE_FILES: [&str; 3] = ["__init__", "index", "mod"];
/// `run` looks at no more entries of a folder than this, so that it starts quickly anywhere.
const MAX_NEIGHBOURS: usize = 10_000;
/// Words that mark a file as a copy of another, as `util_old.c` is of `util.c`.
const COPY_MARKS: [&str; 4] = ["copy", "old", "bak", "backup"];

/// The sources and headers of one language that a program may be made of.
pub struct Project {
    language: Arc<Language>,
    files: Vec<ProjectFile>,
    /// The indexes of the files that each name, in lower case, may refer to.
    by_name: HashMap<String, Vec<usize>>,
    /// The indexes of the files that define each function. Making this reads every file.
    by_definition: OnceLock<HashMap<String, Vec<usize>>>,
}

struct ProjectFile {
    path: PathBuf,
    /// Whether its name or folder suggests a backup, a unit test or a build product.
    is_spare: bool,
    /// Read when it is first needed.
    references: OnceLock<References>,
}

/// A file of a [`Project`] that a program may start from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EntryPoint(usize);

impl Project {
    pub fn new(language: Arc<Language>) -> Self {
        Self {
            language,
            files: Vec::new(),
            by_name: HashMap::new(),
            by_definition: OnceLock::new(),
        }
    }

    /// Adds a source or a companion. A program uses a spare file only if no other has its name.
    pub fn add(&mut self, path: PathBuf, is_spare: bool) -> EntryPoint {
        let index = self.files.len();
        for name in self.names_of(&path) {
            self.by_name.entry(name).or_default().push(index);
        }
        self.files.push(ProjectFile { path, is_spare, references: OnceLock::new() });
        self.by_definition.take();
        EntryPoint(index)
    }

    /// Reads every file now, and stops at Ctrl-C.
    pub fn read_all(&self) -> Result<(), Failure> {
        for index in 0..self.files.len() {
            interrupt::check()?;
            self.references(index);
        }
        Ok(())
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    pub fn path(&self, entry: EntryPoint) -> &Path {
        &self.files[entry.0].path
    }

    pub fn is_spare(&self, entry: EntryPoint) -> bool {
        self.files[entry.0].is_spare
    }

    pub fn source_paths(&self) -> impl Iterator<Item = &Path> {
        self.sources().map(|index| self.files[index].path.as_path())
    }

    /// The source at this path, whether or not it looks like the start of a program.
    pub fn source_at(&self, path: &Path) -> Option<EntryPoint> {
        self.sources().find(|&index| self.files[index].path == path).map(EntryPoint)
    }

    /// The sources with a `main`, and the scripts that nothing imports.
    pub fn entry_points(&self) -> Vec<EntryPoint> {
        let sources: Vec<usize> = self.sources().collect();
        if let [only] = sources[..] {
            return vec![EntryPoint(only)];
        }
        let used = self.used_names();
        let is_unused = |index: usize| {
            let path = &self.files[index].path;
            let is_named = self.names_of(path).iter().any(|name| used.contains(name.as_str()));
            !is_named && stem_of(path) != "__init__"
        };
        let is_script = self.language.syntax.imports.is_some();
        let is_entry = |index: usize| self.has_main(index) || (is_script && is_unused(index));
        let (mut entries, mut others): (Vec<usize>, Vec<usize>) =
            sources.iter().partition(|&&index| is_entry(index));

        // A source in which we see no entry point is still somebody's work, and the compiler will
        // say what is wrong with it. So if only spare files have an entry point, or none has, the other
        // sources are entry points too: preferably those that are not spare, and that nothing imports.
        let is_ordinary = |index: &usize| !self.files[*index].is_spare;
        if !entries.iter().any(is_ordinary) {
            if !entries.is_empty() || others.iter().any(is_ordinary) {
                others.retain(is_ordinary);
            }
            if others.iter().any(|&index| is_unused(index)) {
                others.retain(|&index| is_unused(index));
            }
            entries.extend(others);
        }
        entries.into_iter().map(EntryPoint).collect()
    }

    /// The program of a submission that starts at `entry`. `rivals` are the submission's other
    /// entry points.
    ///
    /// A submission holds one person's work, so a compiled program also gets the helpers that it
    /// does not name, unless they lie nearer to one of the rivals.
    pub fn program(&self, entry: EntryPoint, rivals: &[EntryPoint]) -> Source {
        let mut used = self.reached_from(entry.0);
        if self.language.syntax.imports.is_none() {
            used.extend(self.unnamed_helpers(entry, rivals));
        }
        let mut program = Source::single(self.path(entry).to_owned(), &self.language);
        program.companions = self.companions(entry.0, used);
        program
    }

    fn sources(&self) -> impl Iterator<Item = usize> {
        (0..self.files.len()).filter(|&index| !self.language.is_companion(&self.files[index].path))
    }

    fn references(&self, index: usize) -> &References {
        let file = &self.files[index];
        file.references.get_or_init(|| References::in_file(&file.path, &self.language))
    }

    fn has_main(&self, index: usize) -> bool {
        self.references(index).has_entry_point
    }

    /// The names by which another file may refer to this one.
    fn names_of(&self, path: &Path) -> Vec<String> {
        let stem = stem_of(path);
        let is_package = self.language.syntax.folder_is_package || PACKAGE_FILES.contains(&&*stem);
        let folder = is_package.then(|| stem_of(folder_of(path)));
        // Rust's `mod util;` has the word `mod` in it, which must not be taken to name `mod.rs`.
        let own = (stem != "mod").then_some(stem);
        own.into_iter().chain(folder).collect()
    }

    /// The names that files refer to. A program is still an entry point if a unit test imports
    /// it, so what spare files refer to counts only if all the files are spare.
    fn used_names(&self) -> HashSet<&str> {
        let all_are_spare = self.files.iter().all(|file| file.is_spare);
        let mut used = HashSet::new();
        for (index, file) in self.files.iter().enumerate() {
            if all_are_spare || !file.is_spare {
                let own = stem_of(&file.path);
                let names = self.references(index).files.iter().map(String::as_str);
                used.extend(names.filter(|name| **name != own));
            }
        }
        used
    }

    /// The entry point, and the files that it refers to, directly or not.
    fn reached_from(&self, entry: usize) -> BTreeSet<usize> {
        let mut reached = BTreeSet::from([entry]);
        let mut pending = vec![entry];
        if self.language.syntax.folder_is_package {
            let folder = folder_of(&self.files[entry].path);
            let is_beside = |index: &usize| folder_of(&self.files[*index].path) == folder;
            let is_helper = |index: &usize| !self.files[*index].is_spare && !self.has_main(*index);
            pending.extend(self.sources().filter(is_beside).filter(is_helper));
            reached.extend(&pending);
        }
        let mut seen_files = HashSet::new();
        let mut seen_functions: HashSet<&String> = self.references(entry).defines.iter().collect();
        while let Some(index) = pending.pop() {
            let references = self.references(index);
            let mut found = Vec::new();
            for name in references.files.iter().filter(|&name| seen_files.insert(name)) {
                found.extend(self.files_called(name, entry));
            }
            for name in references.functions.iter().filter(|&name| seen_functions.insert(name)) {
                found.extend(self.definition_of(name, entry));
            }
            pending.extend(found.into_iter().filter(|&index| reached.insert(index)));
        }
        reached
    }

    /// The files that `name` means in the program of `entry`, such as `util.h` and `util.c`.
    fn files_called(&self, name: &str, entry: usize) -> Vec<usize> {
        let mut candidates = self.by_name.get(name).cloned().unwrap_or_default();
        candidates.retain(|&index| !self.is_another_attempt(index, entry));
        self.nearest(candidates, entry)
    }

    /// The files that define a function which the program of `entry` only declares.
    fn definition_of(&self, function: &str, entry: usize) -> Vec<usize> {
        let by_definition = self.by_definition.get_or_init(|| {
            let mut map: HashMap<String, Vec<usize>> = HashMap::new();
            for index in 0..self.files.len() {
                for name in &self.references(index).defines {
                    map.entry(name.clone()).or_default().push(index);
                }
            }
            map
        });
        let mut candidates = by_definition.get(function).cloned().unwrap_or_default();
        candidates.retain(|&index| !self.is_another_attempt(index, entry));
        prefer(&mut candidates, |index| !self.has_main(index));
        self.nearest(candidates, entry)
    }

    /// Whether a file with a `main` of its own is another version of `entry`, and not a helper with
    /// a self-check. It is if the two have the same name, or define the same thing.
    fn is_another_attempt(&self, index: usize, entry: usize) -> bool {
        if index == entry || self.language.syntax.imports.is_some() || !self.has_main(index) {
            return false;
        }
        let mut shared =
            self.references(index).defines.intersection(&self.references(entry).defines);
        stem_of(&self.files[index].path) == stem_of(&self.files[entry].path)
            || shared.any(|name| name != "main")
    }

    /// Keeps the candidates that share the most folders with `entry`. Spare files are a last resort.
    fn nearest(&self, mut candidates: Vec<usize>, entry: usize) -> Vec<usize> {
        let entry = &self.files[entry];
        if !entry.is_spare {
            prefer(&mut candidates, |index| !self.files[index].is_spare);
        }
        let nearness = |index: usize| shared_depth(&entry.path, &self.files[index].path);
        let nearest = candidates.iter().map(|&index| nearness(index)).max();
        candidates.retain(|&index| Some(nearness(index)) == nearest);
        candidates
    }

    /// The files without an entry point that lie no nearer to a rival than to `entry`.
    fn unnamed_helpers(&self, entry: EntryPoint, rivals: &[EntryPoint]) -> Vec<usize> {
        let own_folders: HashSet<&Path> = self.path(entry).ancestors().collect();
        let rival_folders: HashSet<&Path> =
            rivals.iter().flat_map(|&rival| self.path(rival).ancestors()).collect();
        let is_near = |file: &Path| {
            let has_a_program = |it: &&Path| own_folders.contains(it) || rival_folders.contains(it);
            file.ancestors().find(has_a_program).is_some_and(|it| own_folders.contains(it))
        };
        let is_helper = |index: &usize| {
            let file = &self.files[*index];
            let may_be_used = self.is_spare(entry) || !file.is_spare;
            *index != entry.0 && may_be_used && is_near(&file.path) && !self.has_main(*index)
        };
        (0..self.files.len()).filter(is_helper).collect()
    }

    /// The paths of the `used` files other than the entry point, with the manifests that they need.
    fn companions(&self, entry: usize, mut used: BTreeSet<usize>) -> Vec<PathBuf> {
        let path_of = |index: &usize| self.files[*index].path.as_path();
        if used.len() > 1 {
            let folders: HashSet<&Path> =
                used.iter().map(path_of).flat_map(Path::ancestors).collect();
            let is_needed = |file: &Path| {
                self.language.is_manifest(file)
                    && file.parent().is_some_and(|it| folders.contains(it))
            };
            used.extend((0..self.files.len()).filter(|index| is_needed(path_of(index))));
        }
        used.remove(&entry);

        // A compiler that is given a helper and its copy sees everything defined twice.
        let originals: HashSet<PathBuf> = used.iter().map(path_of).map(lower_case).collect();
        let is_copy = |file: &Path| {
            self.language.syntax.imports.is_none()
                && !self.language.is_companion(file)
                && possible_originals(file).iter().any(|original| originals.contains(original))
        };
        used.iter().map(path_of).filter(|file| !is_copy(file)).map(Path::to_owned).collect()
    }
}

impl Source {
    /// Sets `companions` to the files that the source includes or imports, in its folder or below.
    ///
    /// A folder is opened only if a source names it. Links are never followed, and nothing is taken
    /// from `tests`, so that no secret can be built into the program.
    pub fn find_neighbours(&mut self, tests: Option<&Path>) {
        let tests_identity = tests.and_then(files::identity);
        let mut project = Project::new(self.language.clone());
        let EntryPoint(entry) = project.add(self.file.clone(), false);
        let own_identity = files::identity(&self.file);

        let mut unopened: Vec<PathBuf> = Vec::new();
        let mut to_open = vec![self.file.parent().unwrap_or(Path::new("")).to_owned()];
        let mut reached = BTreeSet::new();
        while !to_open.is_empty() {
            for (path, kind) in to_open.iter().flat_map(|folder| entries_of(folder)) {
                let has_known_name = self.language.has_extension(&files::without_txt(&path))
                    || self.language.is_companion(&path);
                let is_usable = has_known_name && !self.language.compile.supplies(&path);
                if !(kind.is_dir() || (kind.is_file() && is_usable)) {
                    continue;
                }
                if [tests_identity, own_identity].contains(&files::identity(&path)) {
                    continue;
                }
                if kind.is_dir() {
                    unopened.push(path);
                } else {
                    project.add(path, false);
                }
            }
            reached = project.reached_from(entry);
            let named: HashSet<&String> =
                reached.iter().flat_map(|&index| &project.references(index).files).collect();
            (to_open, unopened) = unopened.into_iter().partition(|it| named.contains(&stem_of(it)));
        }
        self.companions = project.companions(entry, reached);
    }
}

/// The entries of a folder that are not hidden, sorted. The empty path is the current folder.
fn entries_of(folder: &Path) -> Vec<(PathBuf, fs::FileType)> {
    let listing = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut entries: Vec<(PathBuf, fs::FileType)> = listing
        .take(MAX_NEIGHBOURS)
        .filter_map(|entry| Some((folder.join(entry.file_name()), entry.file_type().ok()?)))
        .filter(|(path, _)| !files::is_hidden(path))
        .collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries
}

/// Keeps the candidates that are preferred, or all of them if none is.
fn prefer(candidates: &mut Vec<usize>, is_preferred: impl Fn(usize) -> bool) {
    if candidates.iter().any(|&index| is_preferred(index)) {
        candidates.retain(|&index| is_preferred(index));
    }
}

/// The file's name without its extension, in lower case.
fn stem_of(path: &Path) -> String {
    files::without_txt(path).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn lower_case(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

/// What `file` may be a copy of, in lower case: `util.c` for `util (1).c` or `Util_old.c`.
fn possible_originals(file: &Path) -> Vec<PathBuf> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let is_mark = |rest: &str| {
        rest.starts_with([' ', '('])
            || COPY_MARKS.contains(&rest.trim_start_matches(['_', '-', '.']))
    };
    let cuts = stem.char_indices().map(|(offset, _)| stem.split_at(offset));
    let originals = cuts.filter(|(_, rest)| is_mark(rest));
    originals
        .map(|(name, _)| lower_case(&file.with_file_name(format!("{name}.{extension}"))))
        .collect()
}
