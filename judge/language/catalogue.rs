//! The languages of this process: ours, with the user's own file laid over them.

use std::env;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, anyhow, bail, ensure};
use indexmap::IndexMap;
use toml::{Table, Value};

use super::table::{Dialect, Language};
use crate::files::{self, FileError, folder_of};
use crate::language::kit;
use crate::text;

const BUILT_IN: &str = include_str!("languages.toml");
const MAX_BYTES: u64 = 1 << 20;

static LANGUAGES: OnceLock<Vec<Language>> = OnceLock::new();

pub fn all() -> &'static [Language] {
    LANGUAGES.get_or_init(|| read(None).expect("the built-in languages are sound"))
}

/// Applies `--language-file` and `--dialect`. It must come before any other use of the languages.
pub fn customise(file: Option<&Path>, dialects: &[String]) -> anyhow::Result<()> {
    if file.is_none() && dialects.is_empty() {
        return Ok(());
    }
    let mut languages = read(file)?;
    dialects.iter().try_for_each(|dialect| fix_dialect(&mut languages, dialect))?;
    LANGUAGES.set(languages).map_err(|_| anyhow!("the languages are in use already"))
}

/// By its name, its title or one of its extensions.
pub fn named(name: &str) -> anyhow::Result<&'static Language> {
    let is_called = |language: &&Language| {
        [&language.name, &language.title].iter().any(|own| own.eq_ignore_ascii_case(name))
    };
    let found = all().iter().find(is_called);
    found.or_else(|| language_of(format!("a.{name}").as_ref())).with_context(|| {
        let names: Vec<&str> = all().iter().map(|language| language.name.as_str()).collect();
        format!("no language is called {}: choose from {}", text::quote(name), names.join(", "))
    })
}

/// The user's own languages come last, and so take an extension from ours.
pub fn language_of(file: &Path) -> Option<&'static Language> {
    let file = files::without_txt(file);
    file.extension()?;
    all().iter().rfind(|language| language.has_extension(&file))
}

/// Whether it is a library that the judge supplies itself.
pub fn is_supplied(file: &Path) -> bool {
    all().iter().any(|language| language.supplies(file))
}

fn fix_dialect(languages: &mut [Language], wanted: &str) -> anyhow::Result<()> {
    let mut is_known = false;
    for language in languages.iter_mut() {
        if let Some(name) = language.dialect_called(wanted).cloned() {
            language.arguments.extend(["--dialect".into(), text::escape(&name)]);
            language.dialect = Some(name);
            is_known = true;
        }
    }
    let choices = languages.iter().filter(|language| language.dialects.len() > 1);
    let choices =
        choices.map(|language| format!("\n  {}: {}", language.title, language.dialect_names()));
    let (wanted, choices) = (text::quote(wanted), String::from_iter(choices));
    ensure!(is_known, "no dialect is called {wanted}. Choose from:{choices}");
    Ok(())
}

fn read(file: Option<&Path>) -> anyhow::Result<Vec<Language>> {
    let ours = for_this_system(BUILT_IN.parse()?);
    let Some(file) = file else { return complete(ours, Path::new("")) };

    let saved = files::read_text(file, MAX_BYTES)?;
    // Read alone first, while a mistake still has a line.
    toml::from_str::<IndexMap<String, Language>>(&saved).map_err(|error| {
        let line = error.span().map(|span| saved[..span.start].matches('\n').count() + 1);
        let cause = error.message().replace("unknown field", "unknown key");
        FileError::new(file, line, text::escape(cause))
    })?;
    let mut table = ours;
    lay_over(&mut table, for_this_system(saved.parse()?));
    let mut languages = complete(table, folder_of(file)).with_context(|| text::path(file))?;
    for language in &mut languages {
        language.arguments = vec!["--language-file".into(), text::path(file)];
    }
    Ok(languages)
}

/// Lays each language's `on.SYSTEM` over it.
fn for_this_system(mut languages: Table) -> Table {
    for language in languages.iter_mut().filter_map(|(_, language)| language.as_table_mut()) {
        let variation = language.remove("on").and_then(|on| on.get(env::consts::OS).cloned());
        if let Some(Value::Table(variation)) = variation {
            lay_over(language, variation);
        }
    }
    languages
}

fn lay_over(lower: &mut Table, upper: Table) {
    for (key, value) in upper {
        match (lower.get_mut(&key), value) {
            (Some(Value::Table(lower)), Value::Table(upper)) => lay_over(lower, upper),
            (_, value) => _ = lower.insert(key, value),
        }
    }
}

/// Gives each entry that is `like` an earlier one the keys that it leaves out.
fn inherit(entries: &mut Table) -> anyhow::Result<()> {
    let mut earlier = IndexMap::<&String, &Table>::new();
    for (name, entry) in entries.iter_mut() {
        let Value::Table(entry) = entry else { continue };
        if let Some(Value::String(like)) = entry.remove("like") {
            let Some(&model) = earlier.get(&like) else {
                let (name, like) = (text::quote(name), text::quote(like));
                bail!("{name} is like {like}, but nothing before it has that name");
            };
            for (key, value) in
                model.iter().filter(|(key, _)| *key != "title" && *key != "extensions")
            {
                entry.entry(key).or_insert_with(|| value.clone());
            }
        }
        if let Some(Value::Table(dialects)) = entry.get_mut("dialects") {
            inherit(dialects)?;
        }
        earlier.insert(name, entry);
    }
    Ok(())
}

/// `folder` holds the files that the table names and that are not ours.
fn complete(mut table: Table, folder: &Path) -> anyhow::Result<Vec<Language>> {
    inherit(&mut table)?;
    let mut languages = Vec::new();
    for (name, entry) in table {
        let heading = format!("[{}]", text::escape(&name));
        let mut language = Language { name, ..entry.try_into().context(heading.clone())? };
        fill_in(&mut language, &languages, folder).context(heading)?;
        languages.push(language);
    }
    Ok(languages)
}

fn fill_in(language: &mut Language, earlier: &[Language], folder: &Path) -> anyhow::Result<()> {
    ensure!(!language.tool.is_empty(), "a new language needs `tool`, the program to find on PATH");
    ensure!(
        !language.run.is_empty(),
        "a new language needs `run`, such as \"{{tool}} {{build}}/{{source}}\""
    );
    if let Some(name) = &language.host {
        let host = earlier.iter().find(|host| host.name == *name);
        let host = host.context("`host` names no language before it")?;
        language.runtime_flags.0.splice(..0, host.runtime_flags.iter().cloned());
    }
    let or = |value: &mut String, usual: &str| {
        *value = text::escape(if value.is_empty() { usual } else { value.as_str() });
    };
    or(&mut language.title, &language.name);
    or(&mut language.flush, "its language's call for that");
    or(&mut language.file_habit, "call that opens a file");
    for extension in &mut language.extensions {
        *extension = extension.trim_start_matches('.').to_owned();
    }
    if language.dialects.is_empty() {
        language.dialects.insert(String::new(), Dialect::default());
    }
    language.dialects.iter_mut().for_each(|(name, dialect)| or(&mut dialect.title, name));
    let is_a_dialect = |name| language.dialects.contains_key(name);
    ensure!(
        language.dialect.as_ref().is_none_or(is_a_dialect),
        "`dialect` is none of its `dialects`"
    );

    let supplied = [&mut language.library, &mut language.stand_ins, &mut language.starter];
    for file in supplied.into_iter().flatten() {
        let is_plain = Path::new(&file.name).file_name() == Some(file.name.as_ref());
        file.text = match kit::named(&file.name) {
            Some(ours) => ours.to_owned(),
            None if is_plain => files::read_text(&folder.join(&file.name), MAX_BYTES)?,
            None => bail!("{} must lie beside this file", text::quote(&file.name)),
        };
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_systems_variations_are_sound() {
        toml::from_str::<IndexMap<String, Language>>(BUILT_IN).unwrap();
    }

    #[test]
    fn pascal_begins_with_the_dialect_that_the_source_points_to() {
        let pascal = named("pas").unwrap();
        for (source, order) in [
            ("begin end.", "Delphi, Object Pascal, Turbo Pascal, Free Pascal"),
            ("{ uses BowsCows; } begin end.", "Delphi, Object Pascal, Turbo Pascal, Free Pascal"),
            ("USES Crt,\n bowscows;", "Turbo Pascal, Free Pascal, Delphi, Object Pascal"),
            (
                "{$APPTYPE CONSOLE} uses BowsCows;",
                "Delphi, Turbo Pascal, Free Pascal, Object Pascal",
            ),
            ("{$mode objfpc} uses BowsCows;", "Object Pascal"),
        ] {
            let dialects = pascal.dialects_for(&pascal.code_of(source), None);
            let titles: Vec<&str> = dialects.iter().map(|dialect| &*dialect.title).collect();
            assert_eq!(titles.join(", "), order, "{source}");
        }
    }
}
