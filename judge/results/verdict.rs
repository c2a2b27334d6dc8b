//! The verdicts. Their names are stored in results and logs, so they never change.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::interactor::referee::Ending;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Solved,
    InvalidGuess,
    MoveLimit,
    GaveUp,
    Crashed,
    TimeLimit,
    MemoryLimit,
    Idle,
    FileAccess,
    CompileError,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::InvalidGuess => "invalid-guess",
            Self::MoveLimit => "move-limit",
            Self::GaveUp => "gave-up",
            Self::Crashed => "crashed",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::Idle => "idle",
            Self::FileAccess => "file-access",
            Self::CompileError => "compile-error",
        }
    }
}

impl From<&Ending> for Verdict {
    fn from(ending: &Ending) -> Self {
        match ending {
            Ending::Solved => Self::Solved,
            Ending::InvalidGuess(..) | Ending::LineTooLong(_) => Self::InvalidGuess,
            Ending::MoveLimit(_) => Self::MoveLimit,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
