//! A suite as a task for another contest system. `package/` holds the texts that go in.

mod cms;
mod dmoj;
pub mod examples;
mod icpc;
mod package;
mod pdf;
mod programs;
mod statement;
mod submissions;
mod task;

pub use package::Package;
pub use task::ContestSystem;
