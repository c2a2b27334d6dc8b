//! The logic of `play`, `duel` and `interact`. The prompts and screens are in `cli/`.

pub mod console;
pub mod duel;
pub mod seeker;
pub mod typed;
