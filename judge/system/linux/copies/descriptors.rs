//! What a traced solution has open. Its copies share all of it, so none of it may hold any state.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

use rustix::process::Pid;

use crate::system::ForkUnsupported;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdin,
    Stdout,
    Stderr,
    /// /dev/null.
    Nowhere,
    /// Another device, or an empty pipe, which stays empty since we make the writes.
    Stateless,
    Other,
}

#[derive(Clone)]
pub struct Descriptors(Vec<(u64, Stream)>);

impl Descriptors {
    /// Our pipes are known by their inodes: the Pascal unit moves them to other numbers.
    pub fn of(pid: Pid, ours: &[(u64, Stream)]) -> io::Result<Self> {
        let mut found = Vec::new();
        for entry in fs::read_dir(format!("/proc/{pid}/fd"))? {
            let entry = entry?;
            let number = entry.file_name().to_string_lossy().parse().map_err(io::Error::other)?;
            found.push((number, stream_behind(&entry.path(), ours)?));
        }
        Ok(Self(found))
    }

    pub fn output(&self, descriptor: u64) -> Result<Stream, ForkUnsupported> {
        match self.0.iter().find(|(number, _)| *number == descriptor) {
            Some(&(_, stream @ (Stream::Stdout | Stream::Stderr | Stream::Nowhere))) => Ok(stream),
            _ => Err("it writes to something other than stdout and stderr".into()),
        }
    }

    pub fn check_nothing_is_shared(&self) -> Result<(), ForkUnsupported> {
        let has_state = self.0.iter().any(|&(_, stream)| stream == Stream::Other);
        if has_state {
            Err("it keeps something open that its copies would share".into())
        } else {
            Ok(())
        }
    }
}

fn stream_behind(link: &Path, ours: &[(u64, Stream)]) -> io::Result<Stream> {
    let found = fs::metadata(link)?;
    let is_empty = || -> io::Result<bool> {
        let pipe = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(link)?;
        Ok(rustix::io::ioctl_fionread(pipe)? == 0)
    };
    let (is_pipe, is_device) = (found.file_type().is_fifo(), found.file_type().is_char_device());
    Ok(match ours.iter().find(|&&(inode, _)| is_pipe && inode == found.ino()) {
        Some(&(_, stream)) => stream,
        None if is_device && found.rdev() == libc::makedev(1, 3) => Stream::Nowhere,
        None if is_device || (is_pipe && is_empty()?) => Stream::Stateless,
        None => Stream::Other,
    })
}
