//! The table of system calls that name a file.

use libc::*;

use Purpose::{Change, Open, OpenByStructure, Probe};

// These calls are newer than the `libc` crate's tables. Their numbers are the same on every architecture.
const SYS_FCHMODAT2: c_long = 452;
const SYS_SETXATTRAT: c_long = 463;
const SYS_REMOVEXATTRAT: c_long = 466;

/// What a call does with the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Opens it. The flags are in the argument after the path.
    Open,
    /// Opens it, with the flags in a structure that a filter cannot read. The sandbox always fails such
    /// a call, and the C library then falls back to a plain open.
    OpenByStructure,
    /// Asks about it, as `stat` does, and reads none of its content.
    Probe,
    /// Changes the file system. In a message, the text follows "tried to".
    Change(&'static str),
}

pub struct FileCall {
    pub number: c_long,
    /// The index of the argument that holds the path. If it is 1, argument 0 is the descriptor of the
    /// folder that a relative path starts from.
    pub path_argument: usize,
    pub purpose: Purpose,
}

/// A call whose first argument is the path.
const fn plain(number: c_long, purpose: Purpose) -> FileCall {
    FileCall { number, path_argument: 0, purpose }
}

/// A call like `openat`, which takes a folder's descriptor and then the path.
const fn at(number: c_long, purpose: Purpose) -> FileCall {
    FileCall { number, path_argument: 1, purpose }
}

const CALLS: &[FileCall] = &[
    at(SYS_openat, Open),
    at(SYS_openat2, OpenByStructure),
    at(SYS_newfstatat, Probe),
    at(SYS_statx, Probe),
    at(SYS_faccessat, Probe),
    at(SYS_faccessat2, Probe),
    at(SYS_readlinkat, Probe),
    plain(SYS_statfs, Probe),
    plain(SYS_chdir, Probe),
    at(SYS_mkdirat, Change("make the folder")),
    at(SYS_mknodat, Change("create")),
    at(SYS_unlinkat, Change("remove")),
    at(SYS_renameat, Change("rename")),
    at(SYS_renameat2, Change("rename")),
    at(SYS_linkat, Change("make a link to")),
    plain(SYS_symlinkat, Change("make a link to")),
    plain(SYS_truncate, Change("truncate")),
    at(SYS_fchmodat, Change("change the mode of")),
    at(SYS_FCHMODAT2, Change("change the mode of")),
    at(SYS_fchownat, Change("change the owner of")),
    at(SYS_utimensat, Change("change the times of")),
    plain(SYS_setxattr, Change("change an attribute of")),
    plain(SYS_lsetxattr, Change("change an attribute of")),
    plain(SYS_removexattr, Change("change an attribute of")),
    plain(SYS_lremovexattr, Change("change an attribute of")),
    at(SYS_SETXATTRAT, Change("change an attribute of")),
    at(SYS_REMOVEXATTRAT, Change("change an attribute of")),
];

/// The older forms of the same calls, which aarch64 does not have.
#[cfg(target_arch = "x86_64")]
const LEGACY_CALLS: &[FileCall] = &[
    plain(SYS_open, Open),
    plain(SYS_stat, Probe),
    plain(SYS_lstat, Probe),
    plain(SYS_access, Probe),
    plain(SYS_readlink, Probe),
    plain(SYS_creat, Change("create")),
    plain(SYS_mknod, Change("create")),
    plain(SYS_mkdir, Change("make the folder")),
    plain(SYS_rmdir, Change("remove")),
    plain(SYS_unlink, Change("remove")),
    plain(SYS_rename, Change("rename")),
    plain(SYS_link, Change("make a link to")),
    plain(SYS_symlink, Change("make a link to")),
    plain(SYS_chmod, Change("change the mode of")),
    plain(SYS_chown, Change("change the owner of")),
    plain(SYS_lchown, Change("change the owner of")),
    plain(SYS_utime, Change("change the times of")),
    plain(SYS_utimes, Change("change the times of")),
    at(SYS_futimesat, Change("change the times of")),
];

#[cfg(target_arch = "aarch64")]
const LEGACY_CALLS: &[FileCall] = &[];

pub fn all() -> impl Iterator<Item = &'static FileCall> {
    CALLS.iter().chain(LEGACY_CALLS)
}

pub fn find(number: c_long) -> Option<&'static FileCall> {
    all().find(|call| call.number == number)
}

/// The open flags that ask for more than reading.
pub const WRITE_FLAGS: u32 = (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC) as u32;

/// The open flags that [`TRUNCATE_WITHOUT_WRITE`] is about.
pub const TRUNCATE_MASK: u32 = (O_TRUNC | O_WRONLY | O_RDWR) as u32;
/// The values of those flags that empty a file without opening it for writing. (Both access modes
/// together mean neither.) Landlock before version 3 allows that on any readable file.
pub const TRUNCATE_WITHOUT_WRITE: [u32; 2] = [O_TRUNC as u32, TRUNCATE_MASK];
