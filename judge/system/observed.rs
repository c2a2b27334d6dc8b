//! What can be seen of a process.

use std::fmt;
use std::path::PathBuf;

use super::os::signals;
use crate::results::ResourceUsage;

/// What it wrote to stderr is told before the output that followed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    Stdout(&'a [u8]),
    Stderr(&'a [u8]),
    /// It is held in the attempt, so that nothing more happens before it is stopped.
    FileAccess(Violation),
}

/// An attempt on a file. The path is as the solution gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The words between "tried to" and the path.
    pub operation: &'static str,
    pub path: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Some thread is running, or would be if it had a core.
    Busy,
    Asleep,
    /// Only input can wake it, and there is none. Its threads were seen one after another, so this
    /// is proof only when it is seen twice with the same figures, which change if any of them wakes.
    Starved(Vec<u64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    /// On Windows, the status of an exception.
    Signal(i32),
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exited with code {code}"),
            Self::Signal(number) => write!(f, "was killed by {}", signals::name(number)),
        }
    }
}

/// What a stopped process leaves.
pub struct ProcessOutcome {
    pub id: u32,
    pub exit: Exit,
    pub spent: ResourceUsage,
    /// What it wrote and was not yet heard.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}
