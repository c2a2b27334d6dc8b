//! Which file names are tests, which are known not to be, and in what order tests run.

use std::path::Path;

use crate::text;

#[derive(Debug, PartialEq, Eq)]
pub enum Role {
    /// With the test's name.
    Test(String),
    /// An answer, a log or the like, which may well hold a secret.
    PassedOver,
    Unknown,
}

/// `path` is below the tests' folder.
pub fn role_of(path: &Path) -> Role {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_numbered = |word: &str| {
        stem.strip_prefix(word)
            .is_some_and(|rest| is_number(rest.trim_start_matches(['-', '_', ' '])))
    };

    let folder = path.parent().unwrap_or(Path::new(""));
    match (stem, extension) {
        _ if name.starts_with("output") || name.starts_with("readme") => Role::PassedOver,
        (_, "a" | "ans" | "out" | "sol" | "log") | ("stderr", "txt") | ("results", "json") => {
            Role::PassedOver
        }
        ("input", "txt") if folder.as_os_str().is_empty() => Role::Test("Input".into()),
        ("input", "txt") => Role::Test(text::path(folder)),
        ("input", number) if is_number(number) => Role::Test(text::path(path)),
        (_, "in" | "inp" | "dat") => Role::Test(text::path(&path.with_extension(""))),
        (_, "" | "txt") if ["", "input", "in", "test"].into_iter().any(is_numbered) => {
            Role::Test(text::path(&path.with_extension("")))
        }
        _ => Role::Unknown,
    }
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
    fn answers_and_logs_are_passed_over_and_the_rest_is_unknown() {
        for path in [
            "01.a",
            "01.ANS",
            "1.out",
            "1.sol",
            "01/Output.txt",
            "output01.txt",
            "README",
            "01/stderr.txt",
        ] {
            assert_eq!(role_of(path.as_ref()), Role::PassedOver, "{path}");
        }
        for path in ["secret.txt", "test.txt", "01.in.bak", "guess.c"] {
            assert_eq!(role_of(path.as_ref()), Role::Unknown, "{path}");
        }
    }
}
