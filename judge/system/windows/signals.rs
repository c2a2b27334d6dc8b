//! Catching Ctrl-C, Ctrl-Break and a closed console, and describing the exceptions that end a solution.

use std::sync::OnceLock;
use std::{io, process};

use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

use super::calls::checked;
use super::terminal;

/// Calls `on_signal` at each of those events. If it returns an exit code, the judge exits.
///
/// # Safety
/// It is unsafe only to match the Unix version. Here `on_signal` runs on a thread of its own.
pub unsafe fn on_interrupt(on_signal: fn() -> Option<u8>) -> io::Result<()> {
    static HANDLER: OnceLock<fn() -> Option<u8>> = OnceLock::new();
    extern "system" fn handle_event(_: u32) -> BOOL {
        if let Some(exit_code) = HANDLER.get().and_then(|on_signal| on_signal()) {
            terminal::restore();
            process::exit(exit_code.into());
        }
        TRUE
    }
    _ = HANDLER.set(on_signal);
    // SAFETY: the handler is a plain function, so it lives as long as the process.
    checked(unsafe { SetConsoleCtrlHandler(Some(handle_event), TRUE) })
}

/// Windows has no signal by which one process kills another.
pub fn is_kill(_: NTSTATUS) -> bool {
    false
}

/// Describes an exception, in words that can follow "was killed by".
pub fn name(status: NTSTATUS) -> String {
    let cause = match status {
        STATUS_ACCESS_VIOLATION => "an access violation",
        STATUS_STACK_OVERFLOW => "a stack overflow",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        STATUS_HEAP_CORRUPTION => "a corrupted heap",
        STATUS_STACK_BUFFER_OVERRUN => "an abort or a buffer overrun",
        STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND => "a missing DLL",
        _ => "an exception",
    };
    format!("{cause} ({status:#X})")
}
