//! File names, permissions and temporary folders on Windows. `unix/disk.rs` has the same functions.
//!
//! Windows has no permission bits: a file's folder decides who may use it, and its name whether it runs.

use std::ffi::OsString;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{self, Component, Path, PathBuf, Prefix};
use std::time::SystemTime;
use std::{env, fs, io, iter, ptr};

use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, FILE_FLAG_DELETE_ON_CLOSE, FILE_WRITE_ATTRIBUTES,
    GetDiskFreeSpaceExW, GetShortPathNameW,
};

use super::calls::checked;

/// A file name from its bytes in a script or an archive.
pub fn name_from_bytes(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).as_ref().into()
}

/// The nearest name to `name` that a file can have on Windows. It names no device, and cannot lead out
/// of its folder.
pub fn valid_file_name(name: &str) -> String {
    const DEVICES: [&str; 6] = ["CON", "CONIN$", "CONOUT$", "PRN", "AUX", "NUL"];
    let is_forbidden = |character| character < ' ' || r#"<>:"/\|?*"#.contains(character);
    let name = name.replace(is_forbidden, "_");
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last));
    let is_device = DEVICES.contains(&&*stem) || matches!(port, Some("COM" | "LPT"));
    let prefix = if is_device { "_" } else { "" };
    // Windows drops dots and spaces from the end of a name.
    let suffix = if name.ends_with(['.', ' ']) { "_" } else { "" };
    format!("{prefix}{name}{suffix}")
}

/// A spelling of the path that compilers and runtimes accept. MinGW, Free Pascal and Java lose any letter
/// that the system's code page lacks, so a path that is not ASCII is replaced by its DOS short name.
pub fn path_for_tools(path: PathBuf) -> PathBuf {
    let long = wide(&path);
    let mut short = vec![0; 1024];
    // SAFETY: the name ends with a NUL, and the call writes within the length given.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    match short.get(..length as usize) {
        Some(short) if length > 0 && !path.as_os_str().is_ascii() => {
            OsString::from_wide(short).into()
        }
        _ => path,
    }
}

/// Whether the file is a device, such as NUL or CON in any folder, or a pipe.
pub fn is_stream(file: &Path) -> bool {
    let Ok(absolute) = path::absolute(file) else { return false };
    let Some(Component::Prefix(prefix)) = absolute.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(_))
}

/// Opens a folder so that its modification time can be set.
pub fn open_folder(folder: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    options.access_mode(FILE_WRITE_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(folder)
}

/// Whether a rename may have failed because another program has the file open. "Access denied" is the
/// error for a target that is open, and for a folder with an open file in it.
pub fn may_be_held_open(error: &io::Error) -> bool {
    let held = [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION];
    error.raw_os_error().is_some_and(|code| held.contains(&(code as u32)))
}

/// Where temporary files can go if the usual folder cannot be written.
pub fn fallback_temp_folders() -> impl Iterator<Item = PathBuf> {
    env::var_os("LOCALAPPDATA").map(|folder| Path::new(&folder).join("Temp")).into_iter()
}

/// A word that identifies the user, for naming a folder in a shared temporary folder.
pub fn user_id() -> String {
    hex::encode(env::var_os("USERNAME").unwrap_or_default().as_encoded_bytes())
}

/// A builder of temporary files with the permissions of any new file.
pub fn ordinary_temp() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

/// A builder of private temporary folders. On Windows each user's temporary folder is private already.
pub fn private_temp() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

/// Creates a folder for built programs, and returns the free bytes there if it can be written.
pub fn create_program_folder(folder: &Path) -> Option<u64> {
    fs::create_dir_all(folder).ok().filter(|()| may_write(folder))?;
    let name = wide(folder);
    let mut free = 0;
    // SAFETY: the name ends with a NUL, and the figures that are not wanted may be null.
    let succeeded =
        unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, ptr::null_mut(), ptr::null_mut()) };
    checked(succeeded).ok().map(|()| free)
}

/// Opens a handle whose lock stands for the whole folder. Windows cannot lock a folder, so this is a
/// file in it.
pub fn open_for_locking(folder: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    options.write(true).create(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".cowjudge-lock"))
}

/// Whether a file can be created in the folder. On Windows the only way to find out is to try.
pub fn may_write(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_ok()
}

pub fn may_execute(_: &Path) -> bool {
    true
}

pub fn is_marked_executable(_: &Path) -> bool {
    false
}

pub fn mark_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A value that changes whenever the file does.
pub fn version_of(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// The path in UTF-16, with a NUL at its end.
fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain(iter::once(0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_changes_only_if_windows_would_misread_it() {
        for (name, valid) in [
            ("Иван Петров", "Иван Петров"),
            ("conrad.c", "conrad.c"),
            ("com10", "com10"),
            ("Con", "_Con"),
            ("aux .tar.gz", "_aux .tar.gz"),
            ("lpt1.in", "_lpt1.in"),
            ("Ivanov I.", "Ivanov I._"),
            (r"\u{feff}c:a?", "_u{feff}c_a_"),
        ] {
            assert_eq!(valid_file_name(name), valid);
        }
    }
}
