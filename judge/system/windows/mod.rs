//! The back end for Windows. Each program runs in a job object, and there is no sandbox.

mod calls;
pub mod disk;
mod job;
mod launcher;
mod pipes;
mod process;
mod process_list;
pub mod programs;
pub mod signals;
pub mod terminal;

pub use launcher::{Confinement, Launcher};

pub use super::unconfined::{Support, cores, lending, machine, real_path, reveals_the_judge};
