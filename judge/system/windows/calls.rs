//! Small wrappers that turn the results of Windows calls into Rust types.

use std::io;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE, WAIT_FAILED, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;
use windows_sys::core::BOOL;

/// Turns a call's `FALSE` into the error that it has set.
pub fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Takes ownership of a new handle, or returns the error of the call that failed to make it.
///
/// # Safety
/// `handle` must be what such a call has just returned.
pub unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    checked((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: the handle is open, and has no other owner.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Waits until one of the events is set or one of the processes has ended. Returns false at the timeout.
pub fn wait_for_any(handles: &[HANDLE], timeout: Duration) -> io::Result<bool> {
    let milliseconds = timeout.as_micros().div_ceil(1000) as u32;
    // SAFETY: the count is that of the slice, and a closed handle only makes the call fail.
    match unsafe { WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), 0, milliseconds) }
    {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        outcome => Ok(outcome != WAIT_TIMEOUT),
    }
}

/// Windows counts time in units of 100 ns.
pub fn duration(units: i64) -> Duration {
    Duration::from_nanos(units as u64) * 100
}
