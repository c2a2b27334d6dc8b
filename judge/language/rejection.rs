//! Why a source did not build.

use std::cmp::Reverse;
use std::fmt;
use std::path::Path;

use super::copies;
use super::source::Source;
use crate::files::PathMap;
use crate::text;

const MESSAGE_LINES: usize = 40;
const MESSAGE_WIDTH: usize = 200;

/// A source that does not compile, as the contestant is told of it. All its text is escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError {
    /// One line, such as "guess.c does not compile as C17:".
    pub cause: String,
    /// The start of the compiler's output, with the user's own file names. It may be empty.
    pub output: String,
    pub hint: Option<String>,
}

impl CompileError {
    /// The same error with the user's names in place of temporary paths.
    pub fn with_paths_restored(&self, paths: &PathMap) -> Self {
        Self {
            cause: paths.restore(&self.cause),
            output: paths.restore(&self.output),
            hint: self.hint.clone(),
        }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        let mut lines = self.output.lines().chain(self.hint.as_deref());
        lines.try_for_each(|line| write!(f, "\n{line}"))
    }
}

pub struct Rejection {
    /// What the compiler printed, with no path of ours in it but `places`.
    pub output: String,
    pub places: Vec<String>,
    pub dialect: String,
    /// What went wrong besides, as the end of "The compiler ...".
    pub mishap: Option<String>,
}

impl Rejection {
    /// The lines that the compiler complains of, or `None` if it names no source at all.
    fn lines(&self) -> Option<Vec<u32>> {
        let names = self.places.iter().filter_map(|place| place.rsplit('/').next());
        let mentions: Vec<&str> = names.flat_map(|name| self.output.split(name).skip(1)).collect();
        let line = |after: &&str| {
            after
                .strip_prefix([':', '('])?
                .split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse()
                .ok()
        };
        (!mentions.is_empty()).then(|| mentions.iter().filter_map(line).collect())
    }

    /// Whether the compiler found fault with something else, such as a flag or a missing library.
    pub fn spares_the_source(&self) -> bool {
        self.mishap.is_none() && self.lines().is_none()
    }

    /// Of the dialects that reject a source, the one that read furthest is likeliest to be its own.
    /// The first of them, where they tie.
    pub fn furthest(rejections: Vec<Self>) -> Option<Self> {
        rejections.into_iter().min_by_key(|rejection| {
            Reverse(rejection.lines().map(|mut lines| {
                lines.push(u32::MAX);
                lines.sort_unstable();
                lines.dedup();
                lines
            }))
        })
    }

    /// The compiler's words, capped, under the user's own names. `code` is the entry point's.
    pub fn describe(&self, source: &Source, code: &str) -> CompileError {
        let mut lines: Vec<String> =
            self.output.trim().lines().take(MESSAGE_LINES + 1).map(String::from).collect();
        let paths = copies::path_map(Path::new(""), &self.places, source.files());
        lines
            .iter_mut()
            .for_each(|line| *line = text::shorten(&paths.restore(line), MESSAGE_WIDTH));
        if let Some(excess) = lines.get_mut(MESSAGE_LINES) {
            *excess = "... and more".into();
        }

        let mut heading = format!("{} does not compile", text::path(&source.file));
        if source.language.compile.has_dialects() {
            heading += &format!(" as {}", self.dialect);
        }
        heading +=
            &self.mishap.as_ref().map_or(":".into(), |mishap| format!(": the compiler {mishap}"));
        let hint = source.language.hints.for_compile_error(code, &self.output);
        CompileError { cause: heading, output: lines.join("\n"), hint }
    }
}
