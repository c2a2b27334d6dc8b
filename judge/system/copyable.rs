//! A solution that runs only when asked, and can be copied in between.

use std::io;

use super::Event;
use crate::results::ResourceUsage;

/// Copies share nothing, and each sees the clocks as if it had run alone. Dropping one kills it, and
/// the first must outlive the others.
pub trait Copyable {
    /// Runs it until it next writes to stdout or stderr.
    fn run(&mut self) -> Result<Event<'_>, ForkUnsupported>;
    fn tell(&mut self, bytes: &[u8]);
    fn copy(&mut self) -> Result<Box<dyn Copyable>, ForkUnsupported>;
    /// What it and the processes that it was copied from have used to get here.
    fn spent(&self) -> ResourceUsage;
}

/// Why a copy cannot stand for a fresh process, as the end of "..., because".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForkUnsupported(pub String);

impl From<&str> for ForkUnsupported {
    fn from(reason: &str) -> Self {
        Self(reason.to_owned())
    }
}

impl From<io::Error> for ForkUnsupported {
    fn from(error: io::Error) -> Self {
        Self(format!("it cannot be traced here ({error})"))
    }
}

#[cfg(not(all(back_end = "linux", target_arch = "x86_64")))]
impl super::Confinement {
    pub fn start_copyable(
        &self,
        _budget: ResourceUsage,
    ) -> Result<Box<dyn Copyable>, ForkUnsupported> {
        Err("only Linux on x86-64 can copy a running program".into())
    }
}
