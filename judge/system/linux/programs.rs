//! Finding the judge's own executable, and the libraries that an executable brings with it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use elf::endian::AnyEndian;
use elf::{ElfStream, abi};

use super::procfs::OWN_EXECUTABLE;
use crate::system::ProgramKind;
pub use crate::system::unix::programs::*;

type Elf = ElfStream<AnyEndian, File>;

/// A path to the judge's executable that works even after the file has been replaced.
pub fn own_executable() -> PathBuf {
    OWN_EXECUTABLE.into()
}

/// The files that an executable must be allowed to read: itself, its loader, and the libraries in
/// the folders that it was linked to search.
pub fn files_needed_by(executable: &Path) -> Vec<PathBuf> {
    let folders = library_folders(executable).unwrap_or_default();
    let entries = folders.iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    let libraries = entries.map(|entry| entry.path()).filter(|file| is_library(file));
    libraries.chain([executable.to_owned()]).collect()
}

/// The content is checked as well as the name. A contestant chooses the folders, and could put a link
/// called `x.so` to a test in one of them.
fn is_library(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_named_so = name.split('.').skip(1).any(|extension| extension == "so");
    is_named_so && matches!(ProgramKind::of(file), Ok(ProgramKind::Elf))
}

/// Returns `None` for an executable that is linked statically, or that cannot be parsed.
fn library_folders(executable: &Path) -> Option<Vec<PathBuf>> {
    let real = executable.canonicalize().ok()?;
    let mut elf = Elf::open_stream(File::open(&real).ok()?).ok()?;
    let mut folders = search_path(&mut elf, real.parent()?)?;
    folders.extend(private_loader_folder(&mut elf));
    Some(folders)
}

/// The folders in the executable's RPATH and RUNPATH. `origin` is the folder that it lies in.
fn search_path(elf: &mut Elf, origin: &Path) -> Option<Vec<PathBuf>> {
    let entries = elf.dynamic().ok()??.iter();
    let path_entries =
        entries.filter(|entry| [abi::DT_RUNPATH, abi::DT_RPATH].contains(&entry.d_tag));
    let string_offsets: Vec<u64> = path_entries.map(|entry| entry.d_val()).collect();
    let origin = origin.to_string_lossy();
    let mut folders = Vec::new();
    for offset in string_offsets {
        let (_, strings) = elf.dynamic_symbol_table().ok()??;
        for folder in strings.get(offset as usize).ok()?.split(':') {
            folders.push(folder.replace("${ORIGIN}", &origin).replace("$ORIGIN", &origin).into());
        }
    }
    Some(folders)
}

/// The folder of the executable's dynamic loader, unless that is the system's own.
fn private_loader_folder(elf: &mut Elf) -> Option<PathBuf> {
    let section = *elf.section_header_by_name(".interp").ok()??;
    let (content, _) = elf.section_data(&section).ok()?;
    let loader = Path::new(OsStr::from_bytes(content.split(|&byte| byte == 0).next()?));
    if loader.starts_with("/lib64") || loader.starts_with("/lib") {
        return None;
    }
    loader.parent().map(Path::to_owned)
}
