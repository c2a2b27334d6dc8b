//! What `debug` needs from a language: how to read its crash reports, how to build a source again
//! so that a crash names its line, and how to start its debugger.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::definition::{FixedDialect, Language, RunKind};
use super::pattern::Pattern;
use super::source::Source;
use super::template::Words;
use crate::files;

/// The keys of a languages file that only `debug` uses.
#[derive(Clone, Debug, Serialize)]
pub struct Debugging {
    pub trace: Option<TraceFormat>,
    /// The builds to try, in order, if the ordinary build's crash names no line.
    pub replays: Vec<ReplayBuild>,
    pub debugger: Option<Debugger>,
}

/// How a language's runtime reports a crash on stderr.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TraceFormat {
    /// Matches the start of a report. Only the last report counts.
    report: Pattern,
    /// Matches one frame of the call stack, with the groups `file` and `line`.
    frame: Pattern,
    /// Whether the innermost call is printed last, as in Python.
    #[serde(default)]
    innermost_last: bool,
}

/// A build with line information, and perhaps with run-time checks.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ReplayBuild {
    /// They follow the language's usual flags.
    flags: Words,
    #[serde(default)]
    environment: BTreeMap<String, String>,
    /// If given, the build is tried only when this matches the stderr of the crash.
    only_if: Option<Pattern>,
}

/// How to run a program under a debugger.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Debugger {
    /// They follow the language's usual flags.
    flags: Words,
    /// It replaces the command that runs the build.
    pub command: Words,
    /// With a port, the program waits there for an IDE, and the dialogue is on its stdin and stdout.
    /// Without one, the command uses the terminal, and the dialogue is on two named pipes.
    pub port: Option<u16>,
    /// What to tell the user before the command starts.
    pub say: String,
}

impl TraceFormat {
    /// The file and the line number of each frame of the last report, the innermost first.
    pub fn frames<'a>(&self, stderr: &'a str) -> Vec<(&'a str, usize)> {
        let Some(report) = self.report.find_iter(stderr).last() else { return Vec::new() };
        let frames = self.frame.captures_iter(&stderr[report.start()..]).filter_map(|frame| {
            Some((frame.name("file")?.as_str(), frame.name("line")?.as_str().parse().ok()?))
        });
        let mut frames = Vec::from_iter(frames);
        if self.innermost_last {
            frames.reverse();
        }
        frames
    }
}

impl ReplayBuild {
    pub fn applies_to(&self, stderr: &str) -> bool {
        self.only_if.as_ref().is_none_or(|pattern| pattern.is_match(stderr))
    }

    /// `source`, to be built in this way. `dialect` is the title of the ordinary build's dialect,
    /// which other flags must not change.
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
        // script's copy keeps ours, under which it hides no library.
        if language.run.kind != RunKind::Tool && !language.run.starts_main_class {
            let file = files::without_txt(&source.file);
            let stem = file.file_stem().unwrap_or_default();
            let extension =
                Path::new(&language.compile.source_name).extension().unwrap_or_default();
            language.compile.source_name = format!("{}.{}", stem.display(), extension.display());
        }
        language.run.command = Words(self.command.iter().map(|word| fill_in(word)).collect());
        // These two hold the runtime to the judge's limits.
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
