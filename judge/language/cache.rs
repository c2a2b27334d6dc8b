//! Successful builds, kept by what they were made from.

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use anyhow::ensure;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::system::{disk, scratch};
use crate::text;

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);
/// An older draft was left by a judge that was killed.
const DRAFT_KEPT_FOR: Duration = Duration::from_secs(24 * 3600);
const DELETED: &str = "the build cache was deleted during the run, so nothing is judged: run again";
const DRAFT_PREFIX: &str = "draft-";
/// Less room than this would make a sound source fail to build.
const ROOM_NEEDED: u64 = 32 << 20;
/// With more room than this, a compiler has to pass its own limits to fill the disk.
const AMPLE_ROOM: u64 = 1 << 30;
/// Holds the number of a build's files, since cleaners take them one at a time, and what it is.
const RECEIPT: &str = "receipt.json";

/// Where the cache may be, best first.
pub fn possible_roots() -> impl Iterator<Item = PathBuf> {
    let configured =
        env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let personal = configured
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .map(|folder| folder.join("cowjudge"));
    let shared =
        scratch::places().map(|place| place.join(format!("cowjudge-cache-{}", disk::user())));
    personal.into_iter().chain(shared)
}

pub struct Cache(PathBuf);

impl Cache {
    pub fn open() -> io::Result<Self> {
        possible_roots().find_map(|root| usable(&root)).map(Self).ok_or_else(|| {
            io::Error::other("there is no folder to build in that has room and allows programs to run: set XDG_CACHE_HOME to one")
        })
    }

    /// The build for `key` if it is whole, which is thereby marked as in use.
    pub fn find<T: DeserializeOwned>(&self, key: &str) -> Option<(Build, T)> {
        let folder = self.0.join(key);
        let (files, product) =
            serde_json::from_slice(&fs::read(folder.join(RECEIPT)).ok()?).ok()?;
        touch(&folder);
        let build = Build { made: made(&folder), folder, files };
        (count_files(&build.folder) == files).then_some((build, product))
    }

    /// A lasting folder for a compiler's own use.
    pub fn folder(&self, key: &str) -> io::Result<PathBuf> {
        let folder = self.0.join(key);
        fs::create_dir_all(&folder)?;
        touch(&folder);
        Ok(folder)
    }

    /// A private folder to build in, removed when dropped unless it has been kept.
    pub fn draft(&self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(&self.0)
    }

    /// Refuses to believe a compiler that ran out of room, or whose `input` was deleted under it.
    pub fn ensure_sound(&self, input: &Path, output: &str) -> anyhow::Result<()> {
        ensure!(input.exists(), "{DELETED}");
        // A source can make its compiler say anything, so the words alone prove nothing.
        let is_told =
            ["No space left on device", "Disk full"].iter().any(|words| output.contains(words));
        let needed = if is_told { AMPLE_ROOM } else { ROOM_NEEDED / 4 };
        ensure!(
            disk::room_for_programs(&self.0) >= Some(needed),
            "the disk of the build cache {} is full: make room, or set XDG_CACHE_HOME to a folder on another",
            text::path(&self.0)
        );
        Ok(())
    }

    /// Makes the draft the build for `key`. Another judge may have got there first, with an equal one.
    pub fn keep(&self, mut draft: TempDir, key: &str, product: &impl Serialize) -> io::Result<()> {
        let receipt = serde_json::to_vec(&(count_files(draft.path()) + 1, product))?;
        fs::write(draft.path().join(RECEIPT), receipt)?;
        let entry = self.0.join(key);
        if entry.exists() && self.find::<IgnoredAny>(key).is_none() {
            _ = fs::remove_dir_all(&entry);
        }
        match fs::rename(&draft, &entry) {
            Ok(()) => draft.disable_cleanup(true),
            Err(_) if entry.is_dir() => {}
            Err(error) => return Err(error),
        }
        static PRUNED: Once = Once::new();
        PRUNED.call_once(|| self.prune());
        Ok(())
    }

    fn prune(&self) {
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_ours = name.starts_with(DRAFT_PREFIX)
                || (name.len() == 64 && name.bytes().all(|byte| byte.is_ascii_hexdigit()));
            let age = entry
                .metadata()
                .and_then(|found| found.modified())
                .ok()
                .and_then(|used| used.elapsed().ok());
            let kept_for = if name.starts_with(DRAFT_PREFIX) { DRAFT_KEPT_FOR } else { KEPT_FOR };
            if is_ours && age > Some(kept_for) {
                _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

/// A finished build, as it was when it was found.
#[derive(Debug)]
pub struct Build {
    pub folder: PathBuf,
    files: usize,
    made: Option<SystemTime>,
}

impl Build {
    /// An equal build in its place is no substitute: the sandbox admits the old folder alone.
    pub fn ensure_intact(&self) -> anyhow::Result<()> {
        ensure!(
            made(&self.folder) == self.made && count_files(&self.folder) >= self.files,
            "{DELETED}"
        );
        Ok(())
    }
}

fn made(build: &Path) -> Option<SystemTime> {
    build.join(RECEIPT).metadata().and_then(|receipt| receipt.modified()).ok()
}

fn touch(folder: &Path) {
    _ = disk::open_folder(folder).and_then(|folder| folder.set_modified(SystemTime::now()));
}

fn count_files(folder: &Path) -> usize {
    WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file()).count()
}

/// The real path of `root`, if it is ours alone, writable, and fit to run programs from.
fn usable(root: &Path) -> Option<PathBuf> {
    let has_room = disk::room_for_programs(root)? >= ROOM_NEEDED;
    let real = disk::spelt_for_tools(dunce::canonicalize(root).ok()?);
    // Java's class path has no way to spell its own separator.
    (has_room && real.to_str().is_some() && env::join_paths([&real]).is_ok()).then_some(real)
}
