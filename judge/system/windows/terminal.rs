//! Changing the mode of the console on stdin, and restoring it even after Ctrl-C.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::sync::OnceLock;

use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_ECHO_INPUT, GetConsoleMode, SetConsoleMode,
};

use super::calls::checked;

static SAVED_MODE: OnceLock<CONSOLE_MODE> = OnceLock::new();

/// Saves the console's mode, so that it is restored if Ctrl-C ends the judge.
pub fn remember() {
    if let Ok(mode) = mode() {
        _ = SAVED_MODE.set(mode);
    }
}

pub fn restore() {
    _ = SAVED_MODE.get().copied().map(set_mode);
}

/// Runs `read` while the console, if there is one, hides what is typed except for Enter.
pub fn without_echo<T>(read: impl FnOnce() -> T) -> io::Result<T> {
    let Ok(usual) = mode() else { return Ok(read()) };
    set_mode(usual & !ENABLE_ECHO_INPUT)?;
    let typed = read();
    set_mode(usual)?;
    writeln!(io::stdout())?;
    Ok(typed)
}

/// Stdout without Rust's line buffer, which would split a binary message at any newline byte.
pub fn unbuffered_stdout() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

fn mode() -> io::Result<CONSOLE_MODE> {
    let mut mode = 0;
    // SAFETY: the pointer is to a local.
    checked(unsafe { GetConsoleMode(io::stdin().as_raw_handle(), &mut mode) }).map(|()| mode)
}

fn set_mode(mode: CONSOLE_MODE) -> io::Result<()> {
    // SAFETY: the call takes no pointer.
    checked(unsafe { SetConsoleMode(io::stdin().as_raw_handle(), mode) })
}
