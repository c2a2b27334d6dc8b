//! Changing the settings of the terminal on stdin, and restoring them even after Ctrl-C.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::sync::OnceLock;

use rustix::process::getpgrp;
use rustix::stdio::stdin;
use rustix::termios::{LocalModes, OptionalActions, Termios, tcgetattr, tcgetpgrp, tcsetattr};

static SAVED_SETTINGS: OnceLock<Termios> = OnceLock::new();

/// Saves the terminal's settings, so that they are restored if a signal ends the judge.
pub fn remember() {
    if let Ok(settings) = tcgetattr(stdin()) {
        _ = SAVED_SETTINGS.set(settings);
    }
}

/// Restores the saved settings. A signal handler may call it: it neither allocates nor locks.
pub fn restore() {
    // A background process that changes the terminal is stopped, so only the foreground does it.
    if let Some(settings) = SAVED_SETTINGS.get()
        && tcgetpgrp(stdin()).ok().is_none_or(|owner| owner == getpgrp())
    {
        _ = tcsetattr(stdin(), OptionalActions::Now, settings);
    }
}

/// Runs `read` while the terminal, if there is one, hides what is typed except for Enter.
pub fn without_echo<T>(read: impl FnOnce() -> T) -> io::Result<T> {
    let Ok(usual) = tcgetattr(stdin()) else { return Ok(read()) };
    let mut quiet = usual.clone();
    quiet.local_modes = (usual.local_modes - LocalModes::ECHO) | LocalModes::ECHONL;
    tcsetattr(stdin(), OptionalActions::Now, &quiet)?;
    let typed = read();
    tcsetattr(stdin(), OptionalActions::Now, &usual)?;
    Ok(typed)
}

/// Stdout without Rust's line buffer, which would split a binary message at any newline byte.
pub fn unbuffered_stdout() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}
