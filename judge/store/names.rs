//! The names of the files and folders in an output folder.

pub const RESULTS: &str = "results.json";
/// One game, move by move.
pub const LOG: &str = "Output.txt";
pub const STDERR: &str = "stderr.txt";
/// The folder with a copy of the program that a contestant's results are for.
pub const GRADED_FILES: &str = "graded-files";
