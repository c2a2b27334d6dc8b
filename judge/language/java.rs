//! Java wants a file named after its public class, and a class, not a file, to start.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::class_file;

/// The top-level public type of `code`, which has no comments or literals, or else `Main`.
pub fn public_class(code: &str) -> String {
    let mut depth = 0_usize;
    let outside_braces = |character| {
        depth = (depth + usize::from(character == '{')).saturating_sub((character == '}').into());
        if depth == 0 { character } else { ' ' }
    };
    let top_level: String = code.chars().map(outside_braces).collect();
    let mut words = top_level
        .split(|character: char| !character.is_alphanumeric() && !"_$".contains(character))
        .filter(|word| !word.is_empty());
    words.find(|&word| word == "public");
    words.find(|word| ["class", "interface", "enum", "record"].contains(word));
    words.next().filter(|name| name.len() <= 200).unwrap_or("Main").to_owned()
}

/// The full name of a compiled class that declares `main`: `preferred` if it does.
pub fn main_class(classes: &Path, preferred: &OsStr) -> Option<String> {
    let files = WalkDir::new(classes).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let ranked = files.filter_map(|file| {
        let class = fs::read(&file).ok()?;
        let methods = class_file::methods(&class)?;
        // Newer releases also start a `main` that takes no arguments.
        let signatures: [&[u8]; 2] = [b"([Ljava/lang/String;)V", b"()V"];
        let kind =
            signatures.iter().position(|&signature| methods.contains(&(b"main", signature)))?;
        Some(((kind, file.file_stem() != Some(preferred)), file))
    });
    let (_, best) = ranked.min()?;
    Some(best.strip_prefix(classes).ok()?.with_extension("").to_str()?.replace(['/', '\\'], "."))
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
