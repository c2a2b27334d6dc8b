//! Confining solutions and compilers, with no root and no set-up.
//!
//! Two kernel features share the work:
//!
//! - **Landlock** enforces the file [`Policy`]: the kernel refuses any other access.
//! - A **seccomp** filter refuses new processes, sockets and signals to others. It also holds each
//!   system call that names a file, and asks the worker's [`Guard`] what to do with it.
//!
//! The guard is how the judge learns who tried to touch a file, but it cannot be relied on to block: a
//! second thread can change the path after the guard has read it. Landlock still blocks that thread.

pub mod bpf;
mod file_calls;
mod guard;
mod listener;
mod policy;
mod resolve;
pub mod ruleset;
mod support;
pub mod syscalls;

pub use guard::{Guard, MAX_THREADS};
pub use policy::{Policy, reveals_the_judge};
pub use resolve::real as real_path;
pub use support::{Support, renounce_privileges};
