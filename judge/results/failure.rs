//! Why a command could not do its job. A solution's own mistakes are verdicts, and never failures.

#[derive(Debug)]
pub enum Failure {
    /// Bad usage or bad input, found before any game.
    BadInput(anyhow::Error),
    /// The solution is missing or is no program. In a class, this affects only its own row.
    CannotStart(anyhow::Error),
    /// The judge or the machine failed. This never becomes a contestant's score.
    Judge(anyhow::Error),
    /// The user pressed Ctrl-C, or a signal such as SIGTERM arrived.
    Interrupted,
}

/// Turns an error into a [`Failure`], by saying who is to blame for it.
pub trait Blame<T> {
    fn bad_input(self) -> Result<T, Failure>;
    fn cannot_start(self) -> Result<T, Failure>;
    fn judge_failure(self) -> Result<T, Failure>;
}

impl<T, E: Into<anyhow::Error>> Blame<T> for Result<T, E> {
    fn bad_input(self) -> Result<T, Failure> {
        self.map_err(|error| Failure::BadInput(error.into()))
    }

    fn cannot_start(self) -> Result<T, Failure> {
        self.map_err(|error| Failure::CannotStart(error.into()))
    }

    fn judge_failure(self) -> Result<T, Failure> {
        self.map_err(|error| Failure::Judge(error.into()))
    }
}
