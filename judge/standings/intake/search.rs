//! Finding the programs in one person's uploads.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, anyhow};
use walkdir::WalkDir;

use super::layout::{self, spell};
use super::{Class, Contestant, Download, Upload, litter, plain_name};
use crate::files::archive::{self, Allowance, Origins};
use crate::language::{self, Catalogue, Solution};
use crate::results::{Blame, Failure, natural_order};
use crate::store::fingerprint;
use crate::system::{disk, interrupt};
use crate::text;

/// In one person's uploads, litter aside.
const MAX_ENTRIES: usize = 10_000;
const MAX_DEPTH: usize = 16;
const MAX_ATTEMPTS: usize = 20;
const OWN_ZIP: Allowance = Allowance { mib: 256, files: MAX_ENTRIES };

pub struct ProgramFinder<'a> {
    download: &'a Download<'a>,
    class: &'a mut Class,
    origins: Origins,
    files: Vec<Find>,
    entries: usize,
    /// What could not be looked into, and why.
    faults: Vec<String>,
    is_linked: bool,
}

struct Find {
    path: PathBuf,
    is_spare: bool,
}

/// Why an entry of the download that no system has named is nobody's work, if it is not.
pub fn why_stray(entry: &Path, languages: &Catalogue) -> Option<&'static str> {
    if entry.is_dir() || archive::is_zip(entry) {
        None
    } else if languages.is_supplied(entry) {
        Some("it is a library that the judge supplies itself")
    } else {
        (languages.language_of(entry).is_none() && !is_executable(entry))
            .then_some("it is neither a source in a known language nor an executable")
    }
}

impl<'a> ProgramFinder<'a> {
    pub fn new(download: &'a Download, class: &'a mut Class, origins: Origins) -> Self {
        Self {
            download,
            class,
            origins,
            files: Vec::new(),
            entries: 0,
            faults: Vec::new(),
            is_linked: false,
        }
    }

    pub(super) fn contestant(mut self, uploads: &[Upload]) -> Result<Contestant, Failure> {
        let mut contestant = Contestant::default();
        let Upload { path, label } = &uploads[0];
        match label {
            Some(label) => contestant.call(&label.name, label.id.clone()),
            None => {
                contestant.name = plain_name(path, self.download.languages);
                contestant.full_name = spell(path.file_name());
            }
        }
        contestant.own_name.clone_from(&contestant.name);
        if uploads.iter().flat_map(|upload| &upload.label).any(|label| label.is_late) {
            contestant.notes.push("handed in late".into());
        }
        match self.gather(uploads).and_then(|()| self.programs().cannot_start()) {
            Ok(attempts) => {
                contestant.attempts = attempts;
                contestant.notes.append(&mut self.faults);
            }
            Err(Failure::CannotStart(cause)) => {
                contestant.reason = self.origins.restore(&format!("{cause:#}"));
            }
            Err(failure) => return Err(self.origins.restore_in(failure)),
        }
        Ok(Contestant { origins: self.origins, is_linked: self.is_linked, ..contestant })
    }

    fn gather(&mut self, uploads: &[Upload]) -> Result<(), Failure> {
        interrupt::check()?;
        let mut loose = Vec::new();
        for Upload { path, label } in uploads {
            match label.as_ref().and_then(|label| label.file.as_deref()).filter(|_| path.is_file())
            {
                Some(name) if litter::is_excluded(name, self.download.excluded) => {}
                Some(name) => loose.push((path.as_path(), name)),
                None => self.walk(path, true)?,
            }
        }
        if loose.is_empty() {
            return Ok(());
        }
        // Files that belong together know each other by the names that their author gave them.
        let folder = self.class.unpacker.new_folder()?;
        let mut taken: HashSet<String> = loose.iter().map(|&(_, name)| name.to_owned()).collect();
        let is_canvas = layout::moodle(&spell(uploads[0].path.file_name())).is_none();
        for (file, name) in loose {
            let first = layout::without_upload_count(name)
                .filter(|first| is_canvas && taken.insert(first.clone()));
            let mut copy = folder.join(first.as_deref().unwrap_or(name));
            // The name is taken, or is none that a file can have: `..`, or one with an escape in it.
            if copy.exists() || name.contains('\\') {
                copy = self.class.unpacker.new_folder()?.join(file.file_name().unwrap_or_default());
            }
            self.check_link(file)?;
            let opened = fs::File::open(file).and_then(|it| Ok((it.metadata()?.modified()?, it)));
            let (time, mut original) = opened.with_context(|| text::path(file)).cannot_start()?;
            let copied = fs::File::create_new(&copy).and_then(|mut copy| {
                io::copy(&mut original, &mut copy).and_then(|_| copy.set_modified(time))
            });
            copied.with_context(|| format!("cannot copy {}", text::path(file))).judge_failure()?;
            if language::looks_like_a_program(&copy) {
                disk::mark_executable(&copy).judge_failure()?;
            }
            self.origins.add(&copy, file);
            self.walk(&copy, true)?;
        }
        Ok(())
    }

    fn walk(&mut self, root: &Path, opens_zips: bool) -> Result<(), Failure> {
        let mut walk = WalkDir::new(root).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
        let is_linked = root.is_symlink();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(fault) => {
                    self.faults.push(self.origins.restore(&text::escape(fault.to_string())));
                    continue;
                }
            };
            let path = entry.path();
            if entry.depth() > 0 && self.is_passed_over(path) {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                continue;
            }
            self.entries += 1;
            if self.entries > MAX_ENTRIES {
                return Err(anyhow!("the submission has over {MAX_ENTRIES} files")).cannot_start();
            }
            // Whatever lies below a linked folder may be among the tests too.
            if is_linked {
                self.download.plan.check_link(path, self.download.path).cannot_start()?;
            }
            self.check_link(path)?;
            if archive::is_zip(path) {
                self.open(path, opens_zips)?;
            } else if !path.is_dir() && !self.download.languages.is_supplied(path) {
                let is_spare = litter::is_spare(path.strip_prefix(root).unwrap_or(path));
                self.files.push(Find { path: entry.into_path(), is_spare });
            }
        }
        Ok(())
    }

    fn is_passed_over(&self, path: &Path) -> bool {
        litter::is_litter(path, &Path::exists)
            || litter::is_excluded(&self.origins.name(path), self.download.excluded)
    }

    fn open(&mut self, zip: &Path, may_open: bool) -> Result<(), Failure> {
        let unpacked = match may_open {
            true => self.class.unpacker.unpack(zip, OWN_ZIP, litter::is_litter, &mut self.origins),
            false => Err(anyhow!(
                "{} is a zip within their zip, and is not opened",
                self.origins.name(zip)
            ))
            .cannot_start(),
        };
        match unpacked {
            Err(Failure::CannotStart(cause)) => self.faults.push(format!("{cause:#}")),
            other => self.walk(&other?, false)?,
        }
        Ok(())
    }

    fn check_link(&mut self, path: &Path) -> Result<(), Failure> {
        if path.is_symlink()
            && let Ok(real) = path.canonicalize()
        {
            self.download.plan.check_link(path, self.download.path).cannot_start()?;
            self.is_linked = true;
            let (link, real) = (text::path(path), text::path(&real));
            self.class.warnings.push(format!("{link} is a link: it leads to {real}"));
        }
        Ok(())
    }

    /// Sources come before executables, and of each kind the spare ones come last.
    fn programs(&mut self) -> anyhow::Result<Vec<Solution>> {
        let files = |with_spare: bool| -> Vec<PathBuf> {
            let files = self.files.iter().filter(|file| with_spare || !file.is_spare);
            files.map(|file| file.path.clone()).collect()
        };
        let tiers = [
            (sources as fn(&[PathBuf], &Catalogue) -> _, false),
            (sources, true),
            (executables, false),
            (executables, true),
        ];
        let mut found = tiers
            .into_iter()
            .map(|(find, with_spare)| find(&files(with_spare), self.download.languages));
        let Some(mut programs) = found.find(|programs| !programs.is_empty()) else {
            let files: Vec<String> =
                files(true).iter().map(|file| spell(file.file_name())).collect();
            return Err(match (&self.faults[..], &files[..]) {
                ([fault, ..], _) => anyhow!("{fault}"),
                (_, []) if self.download.excluded.is_empty() => anyhow!("the submission is empty"),
                (_, []) => anyhow!("the submission is empty, but for what --exclude leaves out"),
                _ => anyhow!(
                    "the submission has no source in a known language and no executable, only {}",
                    text::shorten(&files.join(", "), 200)
                ),
            });
        };
        let stem = |program: &Solution| self.origins.name(&program.files()[0].with_extension(""));
        programs.sort_by(|a, b| natural_order(&stem(a), &stem(b)));
        if programs.len() > 1 {
            let mut seen = HashSet::new();
            programs.retain(|program| {
                fingerprint::of_solution(program).map_or(true, |it| seen.insert(it))
            });
        }
        anyhow::ensure!(
            programs.len() <= MAX_ATTEMPTS,
            "the submission has {} programs, and at most {MAX_ATTEMPTS} are graded: leave some out with --exclude",
            programs.len()
        );
        if let (Solution::Source(_), Some(other)) =
            (&programs[0], executables(&files(false), self.download.languages).first())
        {
            let warning = format!("{} is graded, and not {}", programs[0].name(), other.name());
            self.class.warnings.push(self.origins.restore(&warning));
        }
        Ok(programs)
    }
}

fn sources(files: &[PathBuf], languages: &Catalogue) -> Vec<Solution> {
    let mut programs = Vec::new();
    for language in languages.all() {
        let is_its = |file: &&PathBuf| {
            languages.language_of(file).is_some_and(|its| its.name == language.name)
        };
        if files.iter().any(|file| is_its(&file)) {
            let own = files.iter().filter(|file| is_its(file) || language.is_companion(file));
            programs.extend(language::programs_among(language, &own.cloned().collect::<Vec<_>>()));
        }
    }
    // A helper's copy would define everything twice. A script reads only what it imports.
    for program in programs.iter_mut().filter(|program| program.language.syntax.imports.is_none()) {
        let all = program.companions.clone();
        let is_copy =
            |file: &PathBuf| all.iter().any(|original| litter::is_copy_of(file, original));
        program.companions.retain(|file| program.language.is_companion(file) || !is_copy(file));
    }
    programs.into_iter().map(Solution::Source).collect()
}

fn executables(files: &[PathBuf], languages: &Catalogue) -> Vec<Solution> {
    let programs =
        files.iter().filter(|file| languages.language_of(file).is_none() && is_executable(file));
    programs.cloned().map(Solution::Executable).collect()
}

/// Whether it is meant as one, even if it cannot be started. On some disks every file may be
/// executed, so that alone counts only for a file with no extension.
fn is_executable(file: &Path) -> bool {
    language::looks_like_a_program(file)
        || (file.extension().is_none() && disk::is_marked_executable(file))
}
