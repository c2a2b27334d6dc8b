//! A whole package, and writing it.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::{Context, bail};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::submissions::{self, Reference};
use super::task::{ContestSystem, ExportTask, PackedFile};
use super::{cms, dmoj, icpc};
use crate::files;
use crate::results::{Blame, Failure};
use crate::suite::Suite;
use crate::system::disk;
use crate::text;

pub struct Package {
    system: ContestSystem,
    files: Vec<PackedFile>,
    /// The best comes first.
    pub references: Vec<Reference>,
    /// The total of a flawless solution, as the system shows it.
    pub best_score: String,
    /// What is left to do on the system, and how its judging differs from ours.
    pub notes: String,
}

impl Package {
    pub fn of(suite: &Suite, system: ContestSystem) -> anyhow::Result<Self> {
        let task = ExportTask::new(system, suite)?;
        let references = submissions::references(&task)?;
        let files = match system {
            ContestSystem::Kattis => icpc::kattis(&task, &references),
            ContestSystem::Domjudge => icpc::domjudge(&task, &references),
            ContestSystem::Dmoj => dmoj::files(&task, &references),
            ContestSystem::Cms => cms::files(&task, &references),
        };
        let limits = suite.limits;
        let blanks =
            [("@TIME@", limits.time.to_string()), ("@KIB@", limits.memory.kib().to_string())];
        let notes = task.fill(include_str!("package/notes.txt"), &blanks);
        Ok(Self { system, files, references, best_score: system.shown(&task.best), notes })
    }

    /// Writes a new zip for DOMjudge, and for the others a folder that is new or empty.
    pub fn write(&self, place: &Path) -> Result<(), Failure> {
        if self.system == ContestSystem::Domjudge {
            refuse_unless_new(place).bad_input()?;
            let name = place.file_name().unwrap_or_default();
            let zip = self.zip().judge_failure()?;
            return files::create_files(files::folder_of(place), &[(name, zip)]);
        }
        refuse_unless_empty(place).bad_input()?;
        files::create_with(place, |draft| {
            files::write_files(draft, &self.files, place)?;
            if self.system == ContestSystem::Kattis {
                disk::mark_executable(&draft.join(icpc::BUILD_SCRIPT))
                    .with_context(|| files::cannot_write(&place.join(icpc::BUILD_SCRIPT)))
                    .judge_failure()?;
            }
            Ok(())
        })
    }

    /// What may go wrong with the package that has been written to `place`.
    pub fn warnings(&self, place: &Path) -> Vec<String> {
        let full = place.canonicalize().unwrap_or_default();
        let (name, place) =
            (text::path(full.file_name().unwrap_or_default().as_ref()), text::path(place));
        let short = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        let mut warnings = Vec::new();
        match self.system {
            ContestSystem::Kattis if !short => warnings.push(format!(
                "problemtools takes only lower-case letters and digits in a package's name: rename {place}"
            )),
            ContestSystem::Dmoj if !short => warnings.push(format!(
                "DMOJ takes only lower-case letters and digits in a problem's code: rename {place}"
            )),
            ContestSystem::Domjudge => {
                let stem = name.strip_suffix(".zip").unwrap_or_default();
                if !stem.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
                    warnings.push(format!(
                        "DOMjudge names the problem by the Latin letters before .zip: rename {place}"
                    ));
                }
                if !self.references.iter().any(|reference| reference.result == "pass") {
                    warnings.push("no reference solution passes: make sure that some program can".into());
                }
            }
            _ => {}
        }
        warnings
    }

    fn zip(&self) -> anyhow::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, content) in &self.files {
            zip.start_file(path, SimpleFileOptions::default().unix_permissions(0o644))?;
            zip.write_all(content)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

fn refuse_unless_new(zip: &Path) -> anyhow::Result<()> {
    let shown = text::path(zip);
    if zip.is_dir() || shown.ends_with(std::path::is_separator) {
        bail!("{shown} is a folder, and DOMjudge takes a zip: name one, such as bullsandcows.zip");
    }
    if zip.exists() {
        bail!("{shown} exists already, and nothing is overwritten: choose another name");
    }
    Ok(())
}

fn refuse_unless_empty(dir: &Path) -> anyhow::Result<()> {
    match fs::read_dir(dir).map(|mut entries| entries.next()) {
        Ok(None) => Ok(()),
        Ok(Some(_)) => bail!("{} is not empty: choose a new or empty folder", text::path(dir)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error).with_context(|| files::cannot_write(dir)),
    }
}
