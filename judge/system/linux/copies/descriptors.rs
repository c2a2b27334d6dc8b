//! What a traced solution has open. Its copies share all of it, so none of it may hold any state.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

use rustix::process::Pid;

use crate::results::Obstacle;

/// What a file descriptor leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdin,
    Stdout,
    Stderr,
    DevNull,
    /// Another device, or an empty pipe. The pipe stays empty, because the judge intercepts the
    /// solution's writes and accepts only those to stdout, stderr and /dev/null.
    Stateless,
    /// Something that one copy could change for the others, such as the position in a file.
    Stateful,
}

/// The inodes of the judge's three pipes. The Pascal unit moves the pipes to other descriptors, so
/// their numbers do not identify them.
pub type PipeInodes = [(u64, Stream); 3];

/// Each open descriptor's number, with what it leads to.
#[derive(Clone)]
pub struct Descriptors(Vec<(u64, Stream)>);

impl Descriptors {
    pub fn of(pid: Pid, pipes: &PipeInodes) -> io::Result<Self> {
        let mut descriptors = Vec::new();
        for entry in fs::read_dir(format!("/proc/{pid}/fd"))? {
            let entry = entry?;
            let number = entry.file_name().to_string_lossy().parse().map_err(io::Error::other)?;
            descriptors.push((number, stream_behind(&entry.path(), pipes)?));
        }
        Ok(Self(descriptors))
    }

    /// The stream that a write to this descriptor goes to.
    pub fn output(&self, descriptor: u64) -> Result<Stream, Obstacle> {
        match self.0.iter().find(|(number, _)| *number == descriptor) {
            Some(&(_, stream @ (Stream::Stdout | Stream::Stderr | Stream::DevNull))) => Ok(stream),
            _ => Err(Obstacle::WritesElsewhere),
        }
    }

    pub fn check_nothing_is_shared(&self) -> Result<(), Obstacle> {
        let has_state = self.0.iter().any(|&(_, stream)| stream == Stream::Stateful);
        if has_state { Err(Obstacle::KeepsOpen) } else { Ok(()) }
    }
}

fn stream_behind(link: &Path, pipes: &PipeInodes) -> io::Result<Stream> {
    let metadata = fs::metadata(link)?;
    if metadata.file_type().is_char_device() {
        let is_null = metadata.rdev() == libc::makedev(1, 3);
        return Ok(if is_null { Stream::DevNull } else { Stream::Stateless });
    }
    if !metadata.file_type().is_fifo() {
        return Ok(Stream::Stateful);
    }
    if let Some(&(_, stream)) = pipes.iter().find(|&&(inode, _)| inode == metadata.ino()) {
        return Ok(stream);
    }
    let pipe = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(link)?;
    let is_empty = rustix::io::ioctl_fionread(pipe)? == 0;
    Ok(if is_empty { Stream::Stateless } else { Stream::Stateful })
}
