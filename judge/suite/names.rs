//! Tells from a file's name whether it is a test, and what that test is called.

use std::path::Path;

use crate::text;

#[derive(Debug, PartialEq, Eq)]
pub enum Role {
    /// The file is the test of this name.
    Test(String),
    /// The file is an answer, a log or the like. It is not played, though it may hold a secret.
    Ignored,
    Unknown,
}

/// Returns the role of a file, whose `path` is relative to the folder of tests.
pub fn role_of(path: &Path) -> Role {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let folder = path.parent().unwrap_or(Path::new(""));
    let has_test_stem = ["", "input", "in", "test"].iter().any(|word| is_numbered(stem, word));

    match (stem, extension) {
        // Inputs and answers both end in `.dat`, so only the stem tells them apart.
        (_, "dat") if stem == "output" || is_numbered(stem, "output") => Role::Ignored,
        (_, "in" | "inp" | "dat") => Role::Test(text::path(&path.with_extension(""))),
        (_, "a" | "ans" | "out" | "sol" | "log") => Role::Ignored,
        ("stderr", "txt") | ("results", "json") => Role::Ignored,
        ("input", "txt") if folder.as_os_str().is_empty() => Role::Test("Input".into()),
        ("input", "txt") => Role::Test(text::path(folder)),
        ("input", number) if is_number(number) => Role::Test(text::path(path)),
        (_, "" | "txt") if has_test_stem => Role::Test(text::path(&path.with_extension(""))),
        _ if stem.starts_with("output") || stem.starts_with("readme") => Role::Ignored,
        _ => Role::Unknown,
    }
}

/// True if `stem` is `word` and a number, as in `test1` or `test_01`.
fn is_numbered(stem: &str, word: &str) -> bool {
    let rest = stem.strip_prefix(word);
    rest.is_some_and(|rest| is_number(rest.trim_start_matches(['-', '_', ' '])))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_named_after_its_path() {
        for (path, name) in [
            ("01/Input.txt", "01"),
            ("easy/2/INPUT.TXT", "easy/2"),
            ("input.txt", "Input"),
            ("a/01.IN", "a/01"),
            ("big.one.inp", "big.one"),
            ("01.dat", "01"),
            ("readme-example.in", "readme-example"),
            ("output-limit.in", "output-limit"),
            ("output-limit.dat", "output-limit"),
            ("output-limit/Input.txt", "output-limit"),
            ("01", "01"),
            ("01.txt", "01"),
            ("input01.txt", "input01"),
            ("Test_1.txt", "Test_1"),
            ("input.1", "input.1"),
            ("a\x1b.in", "a\\u{1b}"),
        ] {
            assert_eq!(role_of(path.as_ref()), Role::Test(name.into()), "{path}");
        }
    }

    #[test]
    fn answers_and_logs_are_ignored_and_the_rest_is_unknown() {
        for path in [
            "01.a",
            "01.ANS",
            "1.out",
            "1.sol",
            "01/Output.txt",
            "output01.txt",
            "output.dat",
            "OUTPUT_1.DAT",
            "README",
            "01/stderr.txt",
        ] {
            assert_eq!(role_of(path.as_ref()), Role::Ignored, "{path}");
        }
        for path in ["secret.txt", "test.txt", "01.in.bak", "guess.c"] {
            assert_eq!(role_of(path.as_ref()), Role::Unknown, "{path}");
        }
    }
}
