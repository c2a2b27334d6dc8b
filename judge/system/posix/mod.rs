//! The back end for macOS. It has process groups and resource limits, but no sandbox.
//!
//! Only `usage` needs macOS itself. The feature `posix` builds the rest on Linux, to be tested there.

mod launcher;
mod process;
#[cfg_attr(target_os = "macos", path = "libproc.rs")]
#[cfg_attr(target_os = "linux", path = "../linux/procfs.rs", allow(dead_code))]
pub mod usage;
mod watchdog;

pub use launcher::{Confinement, Launcher};

pub use super::unconfined::{Support, cores, lending, machine, real_path, reveals_the_judge};
pub use super::unix::{disk, signals, terminal};

/// Command lines and the files of programs.
pub mod programs {
    pub use crate::system::unconfined::programs::*;
    pub use crate::system::unix::programs::*;
}
