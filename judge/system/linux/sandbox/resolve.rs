//! Resolving the links and the `..` in a path. Unlike `canonicalize`, it works for a missing file too.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{self, Path, PathBuf};

use rustix::process::Pid;

use crate::system::linux::procfs::OWN_EXECUTABLE;

/// The kernel follows this many links in one path.
const MAX_LINKS: usize = 40;

/// Where the path leads for the judge: an absolute path with no links.
pub fn real(path: &Path) -> PathBuf {
    // If the judge's executable has been replaced, only this name still leads to it.
    if path == Path::new(OWN_EXECUTABLE) {
        return fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    }
    walk(&path::absolute(path).unwrap_or_else(|_| path.to_owned()), None)
}

/// Where the path leads for the process `pid`. In the result, that process's own folder in /proc is
/// called `/proc/self`. Links in another process's folder are not followed.
pub fn for_caller(absolute: &Path, pid: Pid) -> PathBuf {
    walk(absolute, Some(pid))
}

fn walk(absolute: &Path, caller: Option<Pid>) -> PathBuf {
    let reversed_parts =
        |path: &Path| path.iter().rev().map(OsStr::to_owned).collect::<Vec<OsString>>();
    let mut resolved = PathBuf::new();
    let mut remaining = reversed_parts(absolute);
    let mut link_count = 0;
    while let Some(part) = remaining.pop() {
        match (part.as_encoded_bytes(), caller) {
            (b"/", _) => resolved.push(part),
            (b".", _) => {}
            (b"..", _) => _ = resolved.pop(),
            (_, Some(pid)) if resolved == Path::new("/proc") && is_own(&part, pid) => {
                resolved.push("self")
            }
            _ => {
                resolved.push(part);
                if let Some(target) =
                    link_target(&resolved, caller).filter(|_| link_count < MAX_LINKS)
                {
                    link_count += 1;
                    resolved.pop();
                    remaining.extend(reversed_parts(&target));
                }
            }
        }
    }
    resolved
}

/// Whether this entry of /proc stands for the process `pid` or for one of its threads.
fn is_own(name: &OsStr, pid: Pid) -> bool {
    name == "self"
        || name == "thread-self"
        || Path::new(&format!("/proc/{pid}/task")).join(name).exists()
}

fn link_target(path: &Path, caller: Option<Pid>) -> Option<PathBuf> {
    match (caller, path.strip_prefix("/proc/self")) {
        (Some(pid), Ok(own)) => fs::read_link(Path::new(&format!("/proc/{pid}")).join(own)).ok(),
        (Some(_), Err(_)) if path.starts_with("/proc") => None,
        _ => fs::read_link(path).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_and_dots_are_followed_even_to_a_missing_file() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        fs::create_dir_all(root.join("a/b")).unwrap();
        std::os::unix::fs::symlink("a/b", root.join("short")).unwrap();
        std::os::unix::fs::symlink("loop", root.join("loop")).unwrap();
        assert_eq!(real(&root.join("short/.././missing")), root.join("a/missing"));
        assert_eq!(real(&root.join("loop")), root.join("loop"));
    }

    #[test]
    fn only_the_callers_own_part_of_proc_is_entered() {
        let own_pid = rustix::process::getpid();
        let view = |path: &str| for_caller(path.as_ref(), own_pid);
        assert_eq!(view("/proc/self/root/no/such"), Path::new("/no/such"));
        assert_eq!(view(&format!("/proc/{own_pid}/maps")), Path::new("/proc/self/maps"));
        assert_eq!(view("/proc/0/root/etc"), Path::new("/proc/0/root/etc"));
    }
}
