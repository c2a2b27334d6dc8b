//! The code that the Linux and macOS back ends share.

pub mod child;
pub mod disk;
pub mod gauge;
pub mod limits;
pub mod pipes;
pub mod programs;
pub mod signals;
pub mod terminal;
