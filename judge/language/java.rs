//! Java's two special needs: a file named after its public class, and a class to start.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::class_file;

/// The signatures of a `main` that Java can start, best first. Newer releases accept the second.
const MAIN_SIGNATURES: [&[u8]; 2] = [b"([Ljava/lang/String;)V", b"()V"];
/// A longer class name could not be a file's name.
const MAX_NAME_BYTES: usize = 200;

/// The top-level public type of `code`, which has no comments or literals, or else `Main`.
pub fn public_class(code: &str) -> String {
    let top_level = outside_braces(code);
    let mut words = top_level
        .split(|character: char| !character.is_alphanumeric() && !"_$".contains(character))
        .filter(|word| !word.is_empty());
    words.find(|&word| word == "public");
    words.find(|word| ["class", "interface", "enum", "record"].contains(word));
    words.next().filter(|name| name.len() <= MAX_NAME_BYTES).unwrap_or("Main").to_owned()
}

/// The code with spaces in place of everything between braces.
fn outside_braces(code: &str) -> String {
    let mut depth = 0_usize;
    let blank_if_nested = |character| {
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 { character } else { ' ' }
    };
    code.chars().map(blank_if_nested).collect()
}

/// The full name of a class in the folder `classes` that declares `main`: `preferred` if it does.
pub fn main_class(classes: &Path, preferred: &OsStr) -> Option<String> {
    let files = WalkDir::new(classes).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let candidates = files.filter_map(|file| {
        let class = fs::read(&file).ok()?;
        let methods = class_file::methods(&class)?;
        let signature_rank =
            MAIN_SIGNATURES.iter().position(|&it| methods.contains(&(b"main", it)))?;
        let has_other_name = file.file_stem() != Some(preferred);
        Some((signature_rank, has_other_name, file))
    });
    let (_, _, best) = candidates.min()?;
    let relative = best.strip_prefix(classes).ok()?.with_extension("");
    Some(relative.to_str()?.replace(['/', '\\'], "."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Catalogue;

    #[test]
    fn only_a_top_level_public_type_names_the_file() {
        for (source, name) in [
            ("package a.b; import x.*; public final class Решение {}", "Решение"),
            (
                "/* public class A */ // public class B\nclass C { public class D {} } public enum E {}",
                "E",
            ),
            (
                "class A { char c = '}'; String s = \"\\\"} public class B\"; public static class C {} }",
                "Main",
            ),
            ("public class", "Main"),
        ] {
            assert_eq!(
                public_class(&Catalogue::default().named("java").unwrap().code_of(source)),
                name,
                "{source}"
            );
        }
    }
}
