//! Turning the file policy into a Landlock ruleset.

use std::ffi::CStr;
use std::fs;
use std::io;
use std::os::fd::{AsRawFd, IntoRawFd, OwnedFd, RawFd};
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope,
};
use rustix::fs::{Mode, OFlags, fstat, major, open};
use rustix::io::Errno;

use super::policy::Policy;

/// The version of Landlock to ask for. An older kernel enforces the part that it knows, and the seccomp
/// filter covers the rest.
const VERSION: ABI = ABI::V6;

/// A Landlock ruleset. It is built once, and each new process applies it to itself.
pub struct PathRules {
    pub descriptor: OwnedFd,
    own_proc_path: Option<&'static CStr>,
    /// Files that must stay open for their rules to work; see [`RulesBuilder::allow`].
    _held_open: Vec<OwnedFd>,
}

struct RulesBuilder {
    ruleset: RulesetCreated,
    held_open: Vec<OwnedFd>,
}

impl PathRules {
    pub fn new(policy: &Policy) -> io::Result<Self> {
        let ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(VERSION))
            .and_then(|ruleset| ruleset.scope(Scope::from_all(VERSION)))
            .and_then(Ruleset::create)
            .map_err(io::Error::other)?;
        let mut builder = RulesBuilder { ruleset, held_open: Vec::new() };
        for path in policy.readable() {
            builder.allow_reading(path, policy)?;
        }
        for path in policy.writable() {
            builder.allow(path, AccessFs::from_all(VERSION))?;
        }
        // Where Landlock is missing, the crate reports no error and just has no descriptor.
        let descriptor = Option::from(builder.ruleset)
            .ok_or_else(|| io::Error::other("Landlock is not available"))?;
        Ok(Self {
            descriptor,
            own_proc_path: policy.own_proc_path(),
            _held_open: builder.held_open,
        })
    }

    /// Adds a rule for the calling process's own files in /proc, which do not exist before it does. A
    /// new child calls this before its exec, so it makes nothing but system calls.
    pub fn allow_own_proc_files(&self) {
        /// The kernel's `landlock_path_beneath_attr`.
        #[repr(C, packed)]
        struct Rule(u64, RawFd);
        const PATH_BENEATH: usize = 1;
        if let Some(path) = self.own_proc_path
            && let Ok(opened) = open(path, OFlags::PATH, Mode::empty())
        {
            // The file stays open. Otherwise /proc may give it a new inode, which the rule would not cover.
            let rule = Rule(AccessFs::ReadFile as u64, opened.into_raw_fd());
            let ruleset = self.descriptor.as_raw_fd();
            // SAFETY: the rule has the kernel's layout, and outlives the call.
            unsafe { libc::syscall(libc::SYS_landlock_add_rule, ruleset, PATH_BENEATH, &rule, 0) };
        }
    }

    pub fn restrict_this_thread(&self) -> io::Result<()> {
        // SAFETY: the call takes a descriptor and flags.
        match unsafe {
            libc::syscall(libc::SYS_landlock_restrict_self, self.descriptor.as_raw_fd(), 0)
        } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

impl RulesBuilder {
    /// Landlock's rules can only allow. So if a folder has something hidden in it, its other entries are
    /// allowed one by one.
    fn allow_reading(&mut self, path: &Path, policy: &Policy) -> io::Result<()> {
        if !policy.hides_something_in(path) {
            return self.allow(path, AccessFs::from_read(VERSION));
        }
        self.allow(path, AccessFs::ReadDir.into())?;
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            // A rule on a link would allow its target, wherever that is.
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink())
                && policy.is_readable(&entry.path())
            {
                self.allow_reading(&entry.path(), policy)?;
            }
        }
        Ok(())
    }

    fn allow(&mut self, path: &Path, access: BitFlags<AccessFs>) -> io::Result<()> {
        const MAX_HELD_OPEN: usize = 256;
        let opened = match open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Ok(opened) => opened,
            Err(errno @ (Errno::MFILE | Errno::NFILE | Errno::NOMEM)) => return Err(errno.into()),
            // A path that does not exist on this machine needs no rule.
            Err(_) => return Ok(()),
        };
        (&mut self.ruleset)
            .add_rule(PathBeneath::new(&opened, access))
            .map_err(io::Error::other)?;
        // A rule is tied to an inode. The file system 9p (WSL's /mnt/c) makes a new inode for each
        // open, unless the file is open already. A 9p mount is hard to recognise, because it may
        // report the type of the file system on its server. So every file that is not on a local
        // disk is kept open.
        let is_diskless = fstat(&opened).is_ok_and(|stat| major(stat.st_dev) == 0);
        if is_diskless && self.held_open.len() < MAX_HELD_OPEN {
            self.held_open.push(opened);
        }
        Ok(())
    }
}
