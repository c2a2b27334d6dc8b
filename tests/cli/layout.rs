//! Checks the structure of the source: which files may import which.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::project;

/// Each folder may import only the folders after it.
const FOLDERS: &str = "cli standings play export plan report coach store grade suite language files \
    system results builtin text interactor";

/// Returns the product's Rust files, by their paths with no `judge/`, `.rs` or `/mod.rs`.
fn modules() -> BTreeMap<String, String> {
    let folders = ["judge", "interactor", "solutions/builtin"].map(project);
    let files =
        folders.iter().flat_map(walkdir::WalkDir::new).map(|entry| entry.unwrap().into_path());
    let modules = files.filter_map(|file| {
        let path = file.strip_prefix(project("")).unwrap().to_str()?.replace('\\', "/");
        let path = path.trim_start_matches("judge/").trim_start_matches("solutions/");
        let name = path.strip_suffix(".rs")?.trim_end_matches("/mod");
        let is_ours = !["lib", "main", "build"].contains(&name);
        is_ours.then(|| (name.to_owned(), fs::read_to_string(&file).unwrap()))
    });
    modules.collect()
}

/// Returns the names that follow `prefix`, as in `prefix::a` or `prefix::{a, b}`.
fn names_after<'a>(source: &'a str, prefix: &str) -> BTreeSet<&'a str> {
    let first_word = |text: &'a str| {
        text.trim_start().split(|next: char| !next.is_alphanumeric() && next != '_').next().unwrap()
    };
    let lists = source.split(prefix).skip(1).map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap(),
        None => first_word(rest),
    });
    lists.flat_map(|list| list.split(',').map(first_word)).collect()
}

#[test]
fn every_file_is_in_a_folder_and_imports_run_down_the_folders() {
    let depth = |folder: &str| FOLDERS.split(' ').position(|known| known == folder);
    for (module, source) in modules() {
        let own = depth(module.split('/').next().unwrap());
        assert!(own.is_some(), "{module} is in none of the folders");
        // A name with a capital is part of the public API, which documentation links to.
        for other in names_after(&source, "crate::") {
            let is_api = other.starts_with(char::is_uppercase) || other.is_empty();
            assert!(is_api || depth(other) >= own, "{module} imports {other}");
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let modules = modules();
    for (module, source) in &modules {
        let Some((folder, name)) = module.rsplit_once('/') else { continue };
        for other in names_after(source, " super::").into_iter().filter(|&other| other != name) {
            let theirs = modules.get(&format!("{folder}/{other}")).map_or("", String::as_str);
            assert!(!names_after(theirs, " super::").contains(name), "{module} and {other} do");
        }
    }
}

fn without_unit_tests(source: &str) -> &str {
    source.split("\nmod tests {").next().unwrap()
}

/// Returns the source without its comments, its unit tests and its `pub use` lines.
fn own_code(source: &str) -> String {
    let source = without_unit_tests(source);
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.filter(|line| !line.starts_with("pub use ")).collect::<Vec<_>>().join("\n")
}

#[test]
fn no_file_imports_an_item_of_the_mod_rs_that_imports_it() {
    let modules = modules();
    for (module, source) in modules.iter().filter(|(module, _)| !module.ends_with("/tests")) {
        let Some((folder, name)) = module.rsplit_once('/') else { continue };
        let parent = own_code(&modules[folder]);
        let mut paths = parent.split(|next: char| !next.is_alphanumeric() && !"_:".contains(next));
        if !paths.any(|path| path.starts_with(&format!("{name}::"))) {
            continue;
        }
        let kinds = ["struct ", "enum ", "trait ", "type ", "fn ", "const ", "static "];
        let top_level = parent.lines().filter(|line| !line.starts_with(' '));
        let defined: BTreeSet<&str> = top_level
            .flat_map(|line| kinds.map(|kind| names_after(line, kind)))
            .flatten()
            .collect();
        for item in names_after(&own_code(source), " super::") {
            assert!(!defined.contains(item), "{module} takes {item} from {folder}/mod.rs");
        }
    }
}

#[test]
fn only_the_system_folder_names_an_operating_system() {
    let words = ["libc::", "rustix", "landlock", "std::os", "windows_sys", "target_os", "\"/proc"];
    let conditions = ["(unix)", "(windows)"];
    for (module, source) in modules().iter().filter(|(module, _)| !module.starts_with("system")) {
        let source = without_unit_tests(source);
        for word in words.iter().chain(&conditions) {
            assert!(!source.contains(word), "{module} has {word}");
        }
    }
}
