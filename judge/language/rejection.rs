//! Why a source did not build.

use std::cmp::Reverse;
use std::path::Path;

use super::copies::Aliases;
use super::source::Source;
use super::table::{Dialect, finds};
use crate::text;

const MESSAGE_LINES: usize = 40;
const MESSAGE_WIDTH: usize = 200;

pub struct Rejection {
    /// What the compiler printed, with no path of ours in it but `places`.
    pub output: String,
    pub places: Vec<String>,
    pub dialect: &'static Dialect,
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
    pub fn message(&self, source: &Source, code: &str) -> String {
        let mut lines: Vec<String> =
            self.output.trim().lines().take(MESSAGE_LINES + 1).map(String::from).collect();
        let aliases = Aliases::new(Path::new(""), &self.places, source.files());
        lines
            .iter_mut()
            .for_each(|line| *line = text::shorten(&aliases.apply(line), MESSAGE_WIDTH));
        if let Some(excess) = lines.get_mut(MESSAGE_LINES) {
            *excess = "... and more".into();
        }

        let mut heading = format!("{} does not compile", text::path(&source.file));
        if source.language.dialects.len() > 1 {
            heading += &format!(" as {}", self.dialect.title);
        }
        heading +=
            &self.mishap.as_ref().map_or(":".into(), |mishap| format!(": the compiler {mishap}"));
        lines.insert(0, heading);
        let mut hints = source.language.hints.iter();
        let hint = hints.find(|hint| finds(&hint.code, code) || finds(&hint.output, &self.output));
        lines.extend(hint.map(|hint| text::escape(&hint.say)));
        lines.join("\n")
    }
}
