//! What is kept on disk and read back: the output folder of a run, and that of the standings.

pub mod contestant;
mod draft;
pub mod fingerprint;
mod folder;
pub mod json;
mod ledger;
mod lock;
pub mod parts;
#[cfg(test)]
mod source_hash;
mod spool;

pub use folder::{Logs, OutputFolder, results_file};
pub use lock::FolderLock;

pub const RESULTS: &str = "results.json";
const LOG: &str = "Output.txt";
const STDERR: &str = "stderr.txt";
