//! Tells by their names which files of a submission are not its owner's program.
//!
//! Litter, such as `node_modules`, is never looked at. A spare file, such as a backup or a unit test,
//! is graded only if the other programs do not earn full marks.

use std::path::Path;
use std::sync::LazyLock;

use glob::{MatchOptions, Pattern};

use super::layout;
use crate::files;

/// Third-party libraries, and files that tools generate.
#[rustfmt::skip]
const LITTER: &[&str] = &[
    "node_modules", "site-packages", "__pycache__", "CMakeFiles", "cmake-build-*", "__history",
    "__recovery", "*.dSYM", "gradlew", "mvnw", "javadoc", "htmlcov",
];

/// The folders of a Python environment. They are litter only beside one of [`ENVIRONMENT_MARKERS`].
/// The folder that holds them is not litter, since it may be the project's own folder.
const ENVIRONMENT_FOLDERS: [&str; 6] = ["bin", "Scripts", "lib", "lib64", "include", "share"];
const ENVIRONMENT_MARKERS: [&str; 2] = ["pyvenv.cfg", "conda-meta/history"];

/// Build products, backups, unit tests and build scripts. Someone may have put their real program
/// under such a name, so these are tried after the others.
#[rustfmt::skip]
const SPARE: &[&str] = &[
    "build", "build-*", "bin", "obj", "out", "target", "dist", "Debug", "Release", "x64", "venv",
    "backup", "backups", "*.bak", "*.bak.*", "*.old", "*.orig", "*~", "~*", "#*#",
    "test", "tests", "test_*.py", "*_test.*", "*.test.*", "conftest.py",
    "setup.py", "build.rs", "doc", "docs", "html",
];

/// Whether a file or folder is never looked at. `exists` tells whether another path exists.
pub fn is_litter(path: &Path, exists: &dyn Fn(&Path) -> bool) -> bool {
    static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| compile(LITTER));
    let name = layout::file_name(path);
    let is_in_environment =
        ENVIRONMENT_FOLDERS.iter().any(|folder| name.eq_ignore_ascii_case(folder))
            && ENVIRONMENT_MARKERS.iter().any(|marker| exists(&path.with_file_name(marker)));
    // A Moodle folder starts with "." when the student has no first name. It is not a hidden file.
    let is_moodle_folder = !name.starts_with("._") && layout::moodle(&name).is_some();
    let is_hidden = files::is_hidden(path) && !is_moodle_folder;
    is_hidden || is_in_environment || has_name(path, &PATTERNS)
}

/// Whether the file, or a folder in its path, has one of the [`SPARE`] names.
pub fn is_spare(path: &Path) -> bool {
    static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| compile(SPARE));
    path.ancestors().any(|part| has_name(part, &PATTERNS))
}

/// Whether an `--exclude` pattern matches the end of the path: its last name, its last two, and so on.
pub fn is_excluded(path: &str, patterns: &[Pattern]) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let mut ends = path.match_indices(std::path::is_separator).map(|(slash, _)| &path[slash + 1..]);
    let matches = |end: &str| patterns.iter().any(|pattern| pattern.matches_with(end, options));
    matches(path) || ends.any(matches)
}

fn compile(patterns: &[&str]) -> Vec<Pattern> {
    patterns.iter().map(|pattern| Pattern::new(pattern).expect("a valid pattern")).collect()
}

fn has_name(path: &Path, patterns: &[Pattern]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    patterns.iter().any(|pattern| pattern.matches_with(&name, options))
}
