//! Writes the `cowjudge debug` command that plays a game again, under the same rules and limits.

use crate::results::{Results, TestResult};
use crate::system::programs;

pub fn command(results: &Results, test: &TestResult) -> String {
    let game = if test.adversary {
        vec!["--adversary".into()]
    } else {
        vec!["--secret".into(), test.secret.to_string()]
    };
    let Results { solution_arguments, rules, limits, .. } = results;
    let words = [solution_arguments.clone(), game, rules.flags(), limits.flags()].concat();
    format!("cowjudge debug {}", programs::command_line(&words))
}
