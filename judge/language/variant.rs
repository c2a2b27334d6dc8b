//! The other builds of a source that `debug` needs. Each is the same source with a changed copy of
//! its language, so it is built and cached like any other.

use std::path::Path;
use std::sync::Arc;

use super::debugging::{Debugger, ReplayBuild};
use super::definition::{FixedDialect, Language, RunKind};
use super::source::Source;
use super::template::Words;
use crate::files;

impl ReplayBuild {
    /// Returns `source`, set up for this replay build. `dialect` is the title of the ordinary
    /// build's dialect. The replay keeps that dialect, because another might change what the
    /// program does.
    pub fn applied_to(&self, source: &Source, dialect: Option<&str>) -> Source {
        let mut language = with_more_flags(&source.language, &self.flags);
        language.run.reads_memory_map = true;
        language.run.environment.extend(self.environment.clone());
        if let Some(name) = dialect.and_then(|title| language.compile.dialect_called(title)) {
            language.compile.fixed_dialect = Some(FixedDialect::ByFlag(name.clone()));
        }
        Source { language: Arc::new(language), ..source.clone() }
    }
}

impl Debugger {
    /// `source`, to be built for this debugger and started by its command. `fill_in` replaces the
    /// placeholders that only the caller knows.
    pub fn applied_to(&self, source: &Source, fill_in: impl Fn(&str) -> String) -> Source {
        let mut language = with_more_flags(&source.language, &self.flags);
        // A breakpoint names the user's file, so the compiler's copy must have the same name. A
        // script's copy keeps the usual name, because a name such as `random.py` would hide a library.
        if language.run.kind != RunKind::Tool && !language.run.starts_main_class {
            let file = files::without_txt(&source.file);
            let stem = file.file_stem().unwrap_or_default();
            let extension =
                Path::new(&language.compile.source_name).extension().unwrap_or_default();
            language.compile.source_name = format!("{}.{}", stem.display(), extension.display());
        }
        language.run.command = Words(self.command.iter().map(|word| fill_in(word)).collect());
        // The flags and variables serve the judge's limits and sandbox, which a debugger runs without.
        language.run.runtime_flags = Words::default();
        language.run.environment.clear();
        Source { language: Arc::new(language), ..source.clone() }
    }
}

fn with_more_flags(language: &Language, flags: &[String]) -> Language {
    let mut language = language.clone();
    language.compile.flags.0.extend_from_slice(flags);
    // Each set of flags would need a precompiled header of its own, and those are large.
    language.compile.precompiled_header = None;
    language
}
