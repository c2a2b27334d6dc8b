//! Finds the line of the contestant's own code at which a game crashed.
//!
//! Most runtimes name the line on stderr. A compiled program does not, so its source is built again
//! with line information and run-time checks, and the game is replayed in the same sandbox. A replay
//! only supplies the line: the verdict always comes from the ordinary build.

use std::path::Path;

use crate::files;
use crate::grade::{Grader, Hint, Played};
use crate::language::{Conditions, ReplayBuild, Solution, Source};
use crate::results::{Failure, Limits, Test, Verdict};
use crate::text;

/// A build with checks and no optimisation is slower and larger, so a replay's limits are higher.
const REPLAY_TIME_FACTOR: u32 = 20;
const REPLAY_MEMORY_FACTOR: u32 = 4;

/// The innermost line of the contestant's own code that was running at the crash.
pub struct CrashSite {
    /// The user's name for the file, escaped.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// The text of the line, trimmed and escaped.
    pub code: String,
    /// `None` if the ordinary build named the line itself.
    pub replay: Option<Replay>,
}

/// What else was learned from the replay that named the line.
pub struct Replay {
    /// The moves of the replay. They may be fewer than the game's, because a run-time check may
    /// stop the replay at an error that the ordinary build got past.
    pub move_count: usize,
    pub hint: Option<Hint>,
}

/// Why the line of a crash is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoCrashSite {
    #[error("To see the line of the crash, give debug the source file.")]
    NoSource,
    #[error("No line is shown: the program left no trace that names a line of yours.")]
    NoTrace,
    #[error("No line is shown: the tools for a build with run-time checks are missing or failed.")]
    NoCheckedBuild,
    #[error("No line is shown: the crash did not come back in a build with run-time checks.")]
    DidNotComeBack,
}

pub type CrashSearch = Result<CrashSite, NoCrashSite>;

impl CrashSite {
    /// Looks for the line at which `played`, a game of `grader` on `test`, crashed. The outer error is
    /// only for Ctrl-C and the like, because the game has its verdict whatever else happens here.
    pub fn search(grader: &Grader, test: &Test, played: &Played) -> Result<CrashSearch, Failure> {
        if let Some(site) = Self::in_trace(grader, played) {
            return Ok(Ok(site));
        }
        let Solution::Source(source) = grader.solution() else {
            let is_script = grader.language().is_some();
            return Ok(Err(if is_script { NoCrashSite::NoTrace } else { NoCrashSite::NoSource }));
        };
        let stderr = String::from_utf8_lossy(&played.stderr);
        let mut search = Err(NoCrashSite::NoTrace);
        for build in &source.language.debugging.replays {
            if search.is_err() && build.applies_to(&stderr) {
                search = match Self::in_replay(grader, source, build, test) {
                    Ok(search) => search,
                    Err(Failure::Interrupted) => return Err(Failure::Interrupted),
                    Err(_) => Err(NoCrashSite::NoCheckedBuild),
                };
            }
        }
        Ok(search)
    }

    /// The site as `FILE:LINE`.
    pub fn location(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    fn in_replay(
        ordinary: &Grader,
        source: &Source,
        build: &ReplayBuild,
        test: &Test,
    ) -> Result<CrashSearch, Failure> {
        let solution = Solution::Source(build.applied_to(source, ordinary.dialect().as_deref()));
        let usual = ordinary.conditions().limits;
        let limits = Limits {
            time: usual.time.times(REPLAY_TIME_FACTOR),
            memory: usual.memory.times(REPLAY_MEMORY_FACTOR),
            ..usual
        };
        let conditions = Conditions { limits, ..ordinary.conditions().clone() };
        let grader = Grader::prepare(&solution, &conditions)?;
        let replayed = grader.play(test, &mut ())?;
        Ok(match replayed.result.verdict {
            Verdict::CompileError => Err(NoCrashSite::NoCheckedBuild),
            Verdict::Crashed => {
                let site = Self::in_trace(&grader, &replayed).ok_or(NoCrashSite::NoTrace);
                let replay = Replay {
                    move_count: replayed.result.guesses.len(),
                    hint: replayed.diagnosis.and_then(|diagnosis| diagnosis.hint),
                };
                site.map(|site| Self { replay: Some(replay), ..site })
            }
            _ => Err(NoCrashSite::DidNotComeBack),
        })
    }

    /// The innermost frame of the crash report on stderr that lies in one of the solution's files.
    fn in_trace(grader: &Grader, played: &Played) -> Option<Self> {
        let format = grader.language()?.debugging.trace.as_ref()?;
        let stderr = String::from_utf8_lossy(&played.stderr).replace("\r\n", "\n");
        let own_files = grader.solution().files();
        format.frames(&stderr).into_iter().find_map(|(printed, line)| {
            let name = grader.with_users_paths(text::path(printed.as_ref()));
            // A script is not copied, so its runtime prints some path to the file itself.
            let identity = files::identity(printed.as_ref());
            let is_named = |file: &&&Path| {
                text::path(file) == name
                    || (identity.is_some() && files::identity(file) == identity)
            };
            let file = own_files.iter().find(is_named)?;
            Some(Self { file: text::path(file), line, code: read_line(file, line)?, replay: None })
        })
    }
}

/// Returns `None` if there is no such line. Kotlin numbers inlined code past the end of the file.
fn read_line(file: &Path, line: usize) -> Option<String> {
    const MAX_BYTES: u64 = 4 << 20;
    const MAX_CHARACTERS: usize = 200;
    let source = files::read_text(file, MAX_BYTES).ok()?;
    let code = source.lines().nth(line.checked_sub(1)?)?;
    Some(text::shorten(&text::escape_lines(code.trim()), MAX_CHARACTERS))
}
