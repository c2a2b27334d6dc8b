//! What `debug --debugger` needs from the system to run a program that is not confined.

#[cfg(unix)]
pub use on_unix::{NamedPipes, ignore_ctrl_c, raise_stack_limit};
#[cfg(windows)]
pub use on_windows::{NamedPipes, ignore_ctrl_c, raise_stack_limit};

/// The judge's ends of one dialogue.
pub struct Connection {
    pub guesses: std::fs::File,
    pub answers: std::fs::File,
}

#[cfg(unix)]
mod on_unix {
    use std::ffi::CString;
    use std::fs::{self, File};
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};
    use std::{io, mem};

    use rustix::io::ioctl_fionbio;
    use rustix::process::{Resource, setrlimit};

    use super::Connection;
    use crate::results::Limits;
    use crate::system::RunAs;
    use crate::system::unix::limits;

    const GUESSES: &str = "guesses";
    const ANSWERS: &str = "answers";

    /// The pipes `guesses` and `answers` in a folder. A program must open them in that order.
    pub struct NamedPipes {
        folder: PathBuf,
        /// This is held open, so that a program can open the other end without waiting.
        guesses: File,
    }

    impl NamedPipes {
        pub fn create(folder: &Path) -> io::Result<Self> {
            for name in [GUESSES, ANSWERS] {
                let path = CString::new(folder.join(name).as_os_str().as_bytes())?;
                // SAFETY: the path ends with a zero, and outlives the call.
                if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } != 0 {
                    return Err(io::Error::last_os_error());
                }
            }
            let mut reading = File::options();
            reading.read(true).custom_flags(libc::O_NONBLOCK);
            Ok(Self { folder: folder.to_owned(), guesses: reading.open(folder.join(GUESSES))? })
        }

        /// Connects to a program that has opened the pipes, if one has. It does not wait.
        pub fn accept(&mut self) -> io::Result<Option<Connection>> {
            let mut writing = File::options();
            writing.write(true).custom_flags(libc::O_NONBLOCK);
            let answers = match writing.open(self.folder.join(ANSWERS)) {
                Err(error) if error.raw_os_error() == Some(libc::ENXIO) => return Ok(None),
                opened => opened?,
            };
            // A debugger may start the program again, and that run must not join this dialogue.
            fs::remove_file(self.folder.join(GUESSES))?;
            fs::remove_file(self.folder.join(ANSWERS))?;
            let new_pipes = Self::create(&self.folder)?;
            let guesses = mem::replace(self, new_pipes).guesses;
            ioctl_fionbio(&guesses, false)?;
            ioctl_fionbio(&answers, false)?;
            Ok(Some(Connection { guesses, answers }))
        }
    }

    /// From now on Ctrl-C reaches only the programs that have been started already.
    pub fn ignore_ctrl_c() {
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) };
    }

    /// Gives the programs that are started from now on as much stack as a judged solution has.
    pub fn raise_stack_limit(limits: Limits) -> io::Result<()> {
        for (resource, limit) in limits::of(RunAs::Solution(limits)) {
            if resource == Resource::Stack {
                setrlimit(resource, limit)?;
            }
        }
        Ok(())
    }
}

#[cfg(windows)]
mod on_windows {
    use std::io;
    use std::path::Path;

    use super::Connection;
    use crate::results::Limits;

    /// Windows has no pipes that live in a folder, so there is never a value of this type.
    pub enum NamedPipes {}

    impl NamedPipes {
        pub fn create(_: &Path) -> io::Result<Self> {
            Err(io::Error::new(io::ErrorKind::Unsupported, "Windows has no such pipes"))
        }

        pub fn accept(&mut self) -> io::Result<Option<Connection>> {
            match *self {}
        }
    }

    /// Only a debugger that uses [`NamedPipes`] needs this.
    pub fn ignore_ctrl_c() {}

    /// On Windows the linker sets the size of the stack.
    pub fn raise_stack_limit(_: Limits) -> io::Result<()> {
        Ok(())
    }
}
