//! Bulls and Cows: always asks about the smallest code that fits every answer so far.
//! Grade it with `cowjudge run guess.rs`; watch one game with `cowjudge debug guess.rs`.

use std::io::{self, Write};

type Code = [u32; 4];

fn all_codes() -> Vec<Code> {
    (1234..=9876)
        .map(|n| [n / 1000, n / 100 % 10, n / 10 % 10, n % 10])
        .filter(|code| (0..4).all(|i| code[i] != 0 && !code[..i].contains(&code[i])))
        .collect()
}

/// Counts the bulls and the cows that this secret would give for the guess.
fn answer(secret: Code, guess: Code) -> (usize, usize) {
    let bulls = (0..4).filter(|&i| secret[i] == guess[i]).count();
    let shared = guess.iter().filter(|d| secret.contains(d)).count();
    (bulls, shared - bulls)
}

/// Reads the judge's answer. Returns `None` if the input has ended.
fn read_answer() -> Option<(usize, usize)> {
    let line = io::stdin().lines().next()?.ok()?;
    let (bulls, cows) = line.trim().split_once(' ')?;
    Some((bulls.parse().ok()?, cows.parse().ok()?))
}

fn main() -> io::Result<()> {
    let mut candidates = all_codes();
    while let Some(&guess) = candidates.first() {
        let [a, b, c, d] = guess;
        println!("{a}{b}{c}{d}");
        io::stdout().flush()?; // The judge must see the guess before it can answer.

        match read_answer() {
            None | Some((4, _)) => break,
            Some(heard) => candidates.retain(|&code| answer(code, guess) == heard),
        }
    }
    Ok(())
}
