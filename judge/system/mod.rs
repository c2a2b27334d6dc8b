//! The only folder that names an operating system. This page is all that the judge asks of one.
//!
//! A [`Sandbox`] turns a [`Launch`] into a [`Confinement`], which the workers share. Each takes a
//! [`Launcher`] from it, and that starts a [`Process`] for every game. It also gives the
//! [`Copyable`] of `--fast`.
//!
//! `build.rs` picks the back end.
#![allow(unsafe_code)]
// Only Linux reads the grants, and reports file access or the reason for a wait.
#![cfg_attr(not(back_end = "linux"), allow(dead_code))]

mod copyable;
#[cfg(test)]
pub mod fake;
pub mod interrupt;
mod launch;
#[cfg(back_end = "linux")]
mod linux;
mod observed;
#[cfg(back_end = "posix")]
mod posix;
mod program_file;
mod sandbox;
pub mod scratch;
#[cfg(not(back_end = "linux"))]
mod unconfined;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::time::Duration;

pub use copyable::{Copyable, ForkUnsupported};
pub use launch::{Grants, Launch, Pace, Program, RunAs, StartError};
#[cfg(back_end = "linux")]
use linux as os;
pub use observed::{Activity, Event, Exit, ProcessOutcome, Violation};
#[cfg(back_end = "linux")]
pub use os::check_inherited_limits;
pub use os::{Confinement, Launcher, Support, cores, disk, programs, terminal};
#[cfg(back_end = "posix")]
use posix as os;
pub use program_file::ProgramKind;
pub use sandbox::Sandbox;
#[cfg(windows)]
use windows as os;

use crate::results::ResourceUsage;

/// Only on Linux are inherited limits looked into.
#[cfg(not(back_end = "linux"))]
pub fn check_inherited_limits(
    _: crate::results::Limits,
    _: &crate::results::TestResult,
) -> Result<(), crate::results::Failure> {
    Ok(())
}

/// A running program, with all that it has started. Nothing that it does can block the caller, and
/// dropping it kills it.
pub trait Process {
    /// Waits at most `patience` for what it does next. `None` may come sooner, as when it ends.
    fn hear(&mut self, patience: Duration) -> io::Result<Option<Event<'_>>>;
    /// Sends bytes to its stdin, now or when there is room.
    fn tell(&mut self, bytes: &[u8]);
    /// The time since it started.
    fn clock(&self) -> Duration;
    /// What it has used so far.
    fn measure(&mut self) -> ResourceUsage;
    /// What it is doing just now. This is dear to find out.
    fn activity(&self) -> Activity;
    fn has_ended(&self) -> bool;
    /// Measures it for the last time, and then kills it: what dying costs is not the program's.
    fn stop(self) -> io::Result<ProcessOutcome>;
}
