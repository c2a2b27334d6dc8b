//! Plays correctly and very slowly: asks about every code in rising order, whatever the answers.

use std::{io, process};

const LENGTH: usize = 4;
const DIGITS: &str = "123456789";
/// Whether a digit may stand twice in a code.
const REPEATS: bool = false;

/// The bulls and the cows, unless the input has ended.
fn read_answer() -> Option<(usize, usize)> {
    let line = io::stdin().lines().next()?.ok()?;
    let (bulls, cows) = line.trim().split_once(' ')?;
    Some((bulls.parse().ok()?, cows.parse().ok()?))
}

/// Makes one move, and ends the program if the game is over.
fn ask(code: &str) {
    println!("{code}"); // Stdout flushes each line, so the judge sees the guess.

    match read_answer() {
        None | Some((LENGTH, _)) => process::exit(0),
        Some((_bulls, _cows)) => {}
    }
}

/// Asks about every code that starts with the prefix.
fn ask_all(prefix: &str) {
    if prefix.len() == LENGTH {
        ask(prefix);
        return;
    }
    for digit in DIGITS.chars() {
        if REPEATS || !prefix.contains(digit) {
            ask_all(&format!("{prefix}{digit}"));
        }
    }
}

fn main() {
    ask_all("");
}
