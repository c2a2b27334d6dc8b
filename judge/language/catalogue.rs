//! The languages that a command knows: the built-in ones, with the user's own file laid over them.

use std::env;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, bail};
use indexmap::IndexMap;
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::definition::{FixedDialect, Language};
use super::entry::{Entry, MAX_FILE_BYTES};
use super::pattern;
use super::toolchain::{Toolchain, Toolchains};
use crate::files::{self, FileError, folder_of};
use crate::text;

const BUILT_IN: &str = include_str!("languages.toml");
/// The entry whose hints every language gets.
const SHARED_ENTRY: &str = "every-language";
/// The keys that `like` does not copy.
const NOT_INHERITED: [&str; 3] = ["title", "extensions", "replaces"];

/// A set of languages, with the toolchains found for them so far. Clones share both.
///
/// The default is the built-in set. It is parsed on first use, which many commands never reach.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    languages: Arc<OnceLock<Vec<Arc<Language>>>>,
    toolchains: Arc<Toolchains>,
}

impl Catalogue {
    /// The built-in languages, changed by `--language-file` and `--dialect`.
    pub fn load(file: Option<&Path>, dialects: &[String]) -> anyhow::Result<Self> {
        if file.is_none() && dialects.is_empty() {
            return Ok(Self::default());
        }
        let languages = read(file, dialects)?;
        Ok(Self { languages: Arc::new(languages.into()), toolchains: Arc::default() })
    }

    /// Every language, in the order of the file.
    pub fn all(&self) -> &[Arc<Language>] {
        self.languages.get_or_init(|| read(None, &[]).expect("the built-in languages are valid"))
    }

    /// The language with this name, title or extension.
    pub fn named(&self, name: &str) -> anyhow::Result<&Arc<Language>> {
        let is_called = |language: &&Arc<Language>| {
            language.name.eq_ignore_ascii_case(name) || language.title.eq_ignore_ascii_case(name)
        };
        let by_name = self.all().iter().find(is_called).map(|found| self.or_replacement(found));
        by_name.or_else(|| self.language_of(format!("a.{name}").as_ref())).with_context(|| {
            let names: Vec<&str> = self.all().iter().map(|it| it.name.as_str()).collect();
            format!("no language is called {}: choose from {}", text::quote(name), names.join(", "))
        })
    }

    /// The language that the file's extension chooses.
    pub fn language_of(&self, file: &Path) -> Option<&Arc<Language>> {
        file.extension()?;
        let found = self.all().iter().find(|language| language.is_default_for(file))?;
        Some(self.or_replacement(found))
    }

    /// Whether the file's extension is that of a programming language which is not in the catalogue.
    pub fn is_unknown_source(&self, file: &Path) -> bool {
        const EXTENSIONS: &str =
            "rb pl php lua r jl ts swift scala hs ml fs vb bas d nim zig dart asm f90";
        let extension = file.extension().unwrap_or_default();
        EXTENSIONS.split(' ').any(|other| extension.eq_ignore_ascii_case(other))
            && self.language_of(file).is_none()
    }

    /// Whether the file is a library that the judge supplies itself.
    pub fn is_supplied(&self, file: &Path) -> bool {
        self.all().iter().any(|language| language.compile.supplies(file))
    }

    /// The first working toolchain on PATH for the language.
    pub fn toolchain(&self, language: &Language) -> anyhow::Result<Arc<Toolchain>> {
        self.toolchains.of_language(language)
    }

    /// Whether the language's toolchain is on PATH, even if it is broken.
    pub fn is_installed(&self, language: &Language) -> bool {
        self.toolchains.is_installed(language)
    }

    pub(super) fn toolchains(&self) -> &Toolchains {
        &self.toolchains
    }

    /// The installed language that `replaces` this one, or else this one. A language whose dialect
    /// the user has chosen is never replaced.
    fn or_replacement<'a>(&'a self, language: &'a Arc<Language>) -> &'a Arc<Language> {
        if language.compile.fixed_dialect.is_some() {
            return language;
        }
        let mut replacements =
            self.all().iter().filter(|other| other.replaces.as_ref() == Some(&language.name));
        // A replacement whose dialect was asked for is used even if it is missing, so that the user is told.
        let is_usable = |other: &&Arc<Language>| {
            other.compile.fixed_dialect.is_some() || self.is_installed(other)
        };
        replacements.rfind(is_usable).unwrap_or(language)
    }
}

fn read(file: Option<&Path>, dialects: &[String]) -> anyhow::Result<Vec<Arc<Language>>> {
    let mut table = for_this_system(BUILT_IN.parse()?);
    let languages = match file {
        None => define_all(table, None, dialects)?,
        Some(file) => {
            let own = for_this_system(read_checked(file)?);
            protect_changed_languages(&mut table, &own);
            lay_over(&mut table, own);
            define_all(table, Some(file), dialects).with_context(|| text::path(file))?
        }
    };
    dialects.iter().try_for_each(|dialect| check_dialect(&languages, dialect))?;
    Ok(languages)
}

/// Reads the user's file, and checks it on its own, while a mistake still has a line number.
fn read_checked(file: &Path) -> anyhow::Result<Table> {
    let saved = files::read_text(file, MAX_FILE_BYTES)?;
    let error_at = |offset: Option<usize>, cause: &str| {
        let line = offset.map(|offset| saved[..offset].matches('\n').count() + 1);
        FileError::new(file, line, text::escape(cause))
    };
    toml::from_str::<IndexMap<String, Entry>>(&saved).map_err(|error| {
        let cause = error.message().replace("unknown field", "unknown key");
        error_at(error.span().map(|span| span.start), &cause)
    })?;
    let parsed = DeValue::Table(DeTable::parse(&saved)?.into_inner());
    if let Some((offset, error)) = pattern::first_invalid(&parsed) {
        bail!(error_at(Some(offset), &error.to_string()));
    }
    Ok(saved.parse()?)
}

/// Lays each language's `on.SYSTEM` keys over it.
fn for_this_system(mut languages: Table) -> Table {
    for language in languages.iter_mut().filter_map(|(_, language)| language.as_table_mut()) {
        let variation = language.remove("on").and_then(|on| on.get(env::consts::OS).cloned());
        if let Some(Value::Table(variation)) = variation {
            lay_over(language, variation);
        }
    }
    languages
}

/// Stops a built-in language from replacing one that the user has changed, which would silently
/// undo the change.
fn protect_changed_languages(built_in: &mut Table, own: &Table) {
    for entry in built_in.iter_mut().filter_map(|(_, entry)| entry.as_table_mut()) {
        let replaced = entry.get("replaces").and_then(Value::as_str);
        if replaced.is_some_and(|name| own.contains_key(name)) {
            entry.remove("replaces");
            entry.insert("extensions".into(), Value::Array(Vec::new()));
        }
    }
}

/// Merges `upper` into `lower`, table by table. Any other value of `upper` wins.
fn lay_over(lower: &mut Table, upper: Table) {
    for (key, value) in upper {
        match (lower.get_mut(&key), value) {
            (Some(Value::Table(lower)), Value::Table(upper)) => lay_over(lower, upper),
            (_, value) => _ = lower.insert(key, value),
        }
    }
}

/// Applies the key `like`: an entry gets the keys that it lacks from the earlier entry that it names.
fn inherit(entries: &mut Table) -> anyhow::Result<()> {
    let mut earlier = IndexMap::<&String, &Table>::new();
    for (name, entry) in entries.iter_mut() {
        let Value::Table(entry) = entry else { continue };
        if let Some(Value::String(like)) = entry.remove("like") {
            let Some(&model) = earlier.get(&like) else {
                bail!(
                    "{} is like {}, but nothing before it has that name",
                    text::quote(name),
                    text::quote(like)
                );
            };
            for (key, value) in model {
                if !NOT_INHERITED.contains(&key.as_str()) && !entry.contains_key(key) {
                    entry.insert(key.clone(), value.clone());
                }
            }
        }
        if let Some(Value::Table(dialects)) = entry.get_mut("dialects") {
            inherit(dialects)?;
        }
        earlier.insert(name, entry);
    }
    Ok(())
}

/// Turns the merged table into languages. `file` is the value of `--language-file`, and `dialects`
/// are those of `--dialect`.
fn define_all(
    mut table: Table,
    file: Option<&Path>,
    dialects: &[String],
) -> anyhow::Result<Vec<Arc<Language>>> {
    let shared = table.remove(SHARED_ENTRY).map(Value::try_into::<Entry>).transpose()?;
    let shared = shared.unwrap_or_default();
    inherit(&mut table)?;
    let folder = file.map_or(Path::new(""), folder_of);

    let mut languages: Vec<Language> = Vec::new();
    for (name, keys) in table {
        let heading = format!("[{}]", text::escape(&name));
        let mut entry: Entry = keys.try_into().with_context(|| heading.clone())?;
        entry.add_hints_of(&shared);
        let mut language = entry.into_language(name, &languages, folder).context(heading)?;
        language.language_file = file.map(text::path);
        let chosen = dialects.iter().rev().find_map(|it| language.compile.dialect_called(it));
        if let Some(name) = chosen.cloned() {
            language.compile.fixed_dialect = Some(FixedDialect::ByFlag(name));
        }
        take_extensions(&language, &mut languages);
        languages.push(language);
    }
    Ok(languages.into_iter().map(Arc::new).collect())
}

/// Makes `language` the default for its extensions. The one that it `replaces` keeps them too.
fn take_extensions(language: &Language, earlier: &mut [Language]) {
    let is_taken =
        |extension: &str| language.extensions.iter().any(|it| it.eq_ignore_ascii_case(extension));
    for other in earlier.iter_mut().filter(|it| language.replaces.as_ref() != Some(&it.name)) {
        other.default_for.retain(|extension| !is_taken(extension));
    }
}

/// Refuses a `--dialect` that no language has.
fn check_dialect(languages: &[Arc<Language>], wanted: &str) -> anyhow::Result<()> {
    if languages.iter().any(|language| language.compile.dialect_called(wanted).is_some()) {
        return Ok(());
    }
    let choices: String = languages
        .iter()
        .filter(|language| language.compile.has_dialects())
        .map(|language| format!("\n  {}: {}", language.title, language.compile.dialect_names()))
        .collect();
    bail!("no dialect is called {}. Choose from:{choices}", text::quote(wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_file_passes_the_checks_of_a_users_file_on_every_system() {
        toml::from_str::<IndexMap<String, Entry>>(BUILT_IN).unwrap();
        let parsed = DeValue::Table(DeTable::parse(BUILT_IN).unwrap().into_inner());
        assert_eq!(pattern::first_invalid(&parsed), None);
    }

    #[test]
    fn pascal_begins_with_the_dialect_that_the_source_points_to() {
        let catalogue = Catalogue::default();
        let pascal = catalogue.named("pas").unwrap();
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
            let code = pascal.code_of(source);
            let dialects = pascal.compile.dialects_for(&code, &code, None);
            let titles: Vec<&str> = dialects.iter().map(|dialect| &*dialect.title).collect();
            assert_eq!(titles.join(", "), order, "{source}");
        }
    }
}
