//! Zips, unpacked into a private folder that no message ever names.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use chrono::NaiveDateTime;
use zip::ZipArchive;

use crate::files;
pub use crate::files::PathMap as Origins;
use crate::results::{Blame, Failure};
use crate::system::scratch::{self, Scratch};
use crate::system::{ProgramKind, disk, interrupt};
use crate::text;

/// For all the zips of one command together.
const MOST_MIB: u64 = 4096;
const MAX_DEPTH: usize = 64;

/// What one zip may unpack to.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub mib: u64,
    pub files: usize,
}

impl Allowance {
    /// For a class, or a set of tests.
    pub const WHOLE: Self = Self { mib: 2048, files: 500_000 };
}

/// Says whether a file or a folder of a zip is to be left packed, given a way to ask what else the zip holds.
pub type Sieve = fn(&Path, &dyn Fn(&Path) -> bool) -> bool;

/// Where copies are made. Its owner defers interruptions, so that it is always removed.
#[derive(Default)]
pub struct Unpacker {
    root: Option<Scratch>,
    folders: usize,
    bytes: u64,
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) && path.is_file()
}

/// People zip a folder as often as what is in it. A folder with a single file in it is rather one
/// test or one contestant, unless the zip is named after it.
pub fn wrapper_in(unpacked: &Path, zip: &Path) -> Option<PathBuf> {
    let first_two = |folder: &Path| -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| !files::is_hidden(path)).take(2).collect()
    };
    let [only] = <[PathBuf; 1]>::try_from(first_two(unpacked)).ok()?;
    let holds_one_file = matches!(&first_two(&only)[..], [file] if file.is_file());
    (only.is_dir() && (!holds_one_file || only.file_name() == zip.file_stem())).then_some(only)
}

impl Unpacker {
    /// The folder that holds every copy, if there is one.
    pub fn place(&self) -> Option<&Path> {
        self.root.as_ref().map(Scratch::path)
    }

    pub fn new_folder(&mut self) -> Result<PathBuf, Failure> {
        let root = match &self.root {
            Some(root) => root,
            None => self.root.insert(scratch::folder().judge_failure()?),
        };
        self.folders += 1;
        // No folder's name begins as another's does.
        let folder = root.path().join(format!("{}.d", self.folders));
        fs::create_dir(&folder).with_context(|| files::cannot_write(&folder)).judge_failure()?;
        Ok(folder)
    }

    /// Returns the new folder. A fault of the zip's own is [`Failure::CannotStart`], and is found,
    /// but for damage, before anything is written.
    pub fn unpack(
        &mut self,
        zip: &Path,
        allowance: Allowance,
        sieve: Sieve,
        origins: &mut Origins,
    ) -> Result<PathBuf, Failure> {
        let cannot_unpack = format!("cannot unpack {}", origins.name(zip));
        let Listing { mut archive, wanted, bytes } =
            Listing::of(zip, allowance, sieve).context(cannot_unpack.clone()).cannot_start()?;
        self.bytes += bytes;
        if self.bytes > MOST_MIB << 20 {
            let cause = "unpack the zips yourself, or leave some out";
            return Err(anyhow!("{cannot_unpack}: the zips hold over {MOST_MIB} MiB; {cause}"))
                .bad_input();
        }
        let folder = self.new_folder()?;
        origins.add(&folder, zip);
        for (path, index) in wanted {
            interrupt::check()?;
            let Err(error) = extract(&mut archive, index, &folder.join(&path)) else { continue };
            let is_its_own = error.raw_os_error().is_none()
                || matches!(
                    error.kind(),
                    ErrorKind::AlreadyExists
                        | ErrorKind::NotADirectory
                        | ErrorKind::InvalidFilename
                );
            let fault = Err(anyhow!("{cannot_unpack}: {}: {error}", text::path(&path)));
            return if is_its_own { fault.cannot_start() } else { fault.judge_failure() };
        }
        Ok(folder)
    }
}

/// The entries of a zip that is fit to be unpacked.
struct Listing {
    archive: ZipArchive<BufReader<File>>,
    /// Each file's index. A folder has none; one that is left packed is made all the same.
    wanted: BTreeMap<PathBuf, Option<usize>>,
    bytes: u64,
}

impl Listing {
    fn of(zip: &Path, allowance: Allowance, sieve: Sieve) -> anyhow::Result<Self> {
        let archive = ZipArchive::new(BufReader::new(File::open(zip)?))
            .context("it is no zip, or was cut short")?;
        let most = Allowance::WHOLE.files;
        ensure!(archive.len() <= most, "it has over {most} entries");
        ensure!(!archive.has_duplicate_names(), "two of its entries have one name");
        // Windows writes names in its code page, which shows better in all of them than in one.
        let names: Vec<&[u8]> = archive.file_names_raw().collect();
        let encoding = files::decode(&names.join(&b' ')).1;
        let paths =
            names.iter().map(|name| path_below(&encoding.decode_without_bom_handling(name).0));
        let paths = paths.collect::<anyhow::Result<Vec<_>>>()?;

        let all: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let (mut wanted, mut bytes) = (BTreeMap::new(), 0_u64);
        for (index, path) in paths.iter().enumerate() {
            let (entry, name) = (archive.by_index_data(index)?, || text::path(path));
            let parts = path.ancestors().take(path.iter().count());
            let folder = match parts.filter(|part| sieve(part, &|it| all.contains(it))).last() {
                Some(part) if part == path => path.parent(),
                part => part.or(entry.is_dir().then_some(path)),
            };
            if let Some(folder) = folder {
                wanted.entry(folder.to_owned()).or_default();
                continue;
            }
            ensure!(!entry.is_symlink(), "{} is a link: put the file itself in", name());
            ensure!(!entry.encrypted(), "{} needs a password: zip it without one", name());
            bytes = bytes.saturating_add(entry.size());
            ensure!(wanted.insert(path.clone(), Some(index)).is_none(), "it has {} twice", name());
        }
        ensure!(wanted.len() <= allowance.files, "it has over {} entries", allowance.files);
        ensure!(bytes <= allowance.mib << 20, "it unpacks to over {} MiB", allowance.mib);
        Ok(Self { archive, wanted, bytes })
    }
}

fn path_below(name: &str) -> anyhow::Result<PathBuf> {
    let plain = name.replace('\\', "/");
    let mut path = PathBuf::new();
    for part in Path::new(&plain).components() {
        match part {
            Component::Normal(part) => path.push(disk::fit_name(&part.to_string_lossy())),
            // Some services list the top folder as "/".
            _ if part == Component::CurDir || plain == "/" => {}
            _ => bail!("the entry {} leads out of the zip", text::quote(name)),
        }
    }
    ensure!(path.iter().count() <= MAX_DEPTH, "its folders are nested over {MAX_DEPTH} deep");
    Ok(path)
}

fn extract(
    archive: &mut ZipArchive<BufReader<File>>,
    index: Option<usize>,
    to: &Path,
) -> io::Result<()> {
    let Some(index) = index else { return fs::create_dir_all(to) };
    let mut entry = archive.by_index(index)?;
    fs::create_dir_all(files::folder_of(to))?;
    let (mut file, size) = (File::create_new(to)?, entry.size());
    if io::copy(&mut (&mut entry).take(size + 1), &mut file)? != size {
        return Err(io::Error::other("it is not of the size that the zip gives"));
    }
    if let Some(time) = entry.last_modified().and_then(|time| NaiveDateTime::try_from(time).ok()) {
        file.set_modified(time.and_utc().into())?;
    }
    drop(file);
    // Most zips do not record that a file may be executed.
    match ProgramKind::of(to)? {
        ProgramKind::Other => Ok(()),
        _ => disk::mark_executable(to),
    }
}
