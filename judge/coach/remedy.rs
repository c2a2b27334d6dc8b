//! Advice for a game of which only the verdict and the number of moves are known, as in a stored
//! result. It guesses at no cause. `debug` has more evidence, and `findings.rs` uses that first.

use crate::results::{GameOutcome, Verdict};

/// Returns `None` if the game earned full points. The text tells nothing of what the program printed.
pub fn general_advice(game: GameOutcome) -> Option<&'static str> {
    if game.earns_full_points() {
        return None;
    }
    Some(match game.verdict {
        Verdict::Solved => {
            "The solution found the secret, and lost points only because it took more than 8 \
             moves. Keep a list of the codes that fit every answer so far, and ask one of them."
        }
        Verdict::MoveLimit => {
            "Keep a list of the codes that fit every answer so far, and ask one of them."
        }
        Verdict::InvalidGuess => {
            "Ask only about codes that could be a secret. Print each guess as bare digits on a \
             line of its own, and print everything else to stderr, which is never judged."
        }
        Verdict::GaveUp if game.moves == 0 => {
            "The solution speaks first: print a guess on stdout, and then read its answer."
        }
        Verdict::GaveUp => {
            "Go on guessing until every digit is a bull. If your list of possible codes ran empty, \
             print its size to stderr after each answer, and compare that with the counts that \
             `cowjudge debug` shows."
        }
        Verdict::Crashed => "`cowjudge debug` plays one game, and shows the line of the crash.",
        Verdict::TimeLimit => {
            "Look for a loop that never ends, or a search that is too long. A higher --time-limit \
             tells a slow solution from a stuck one."
        }
        Verdict::MemoryLimit => {
            "Look for a recursion or a list that grows without end, and for an oversized table. \
             A higher --memory-limit tells a large solution from a runaway one."
        }
        Verdict::Idle => {
            "The judge waited for a guess that did not come. `cowjudge debug` plays one game, and \
             names the likely cause."
        }
        Verdict::FileAccess => {
            "Take out all use of files. Input.txt and Output.txt belong to the judge, and touching \
             any file costs the whole submission its score. Write your own notes to stderr."
        }
        Verdict::CompileError => {
            "Fix the compiler's first error first. `cowjudge doctor` shows the compilers in use, \
             and --language chooses a language other than the extension's."
        }
    })
}
