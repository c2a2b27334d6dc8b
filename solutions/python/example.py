"""Plays correctly and very slowly: asks about every code in rising order, whatever the answers."""

import sys

LENGTH = 4
DIGITS = "123456789"
REPEATS = False  # Whether a digit may stand twice in a code.


def ask(code: str) -> None:
    """Make one move, and end the program if the game is over."""
    print(code, flush=True)  # Without the flush the judge never sees the guess.

    line = sys.stdin.readline()
    if not line:
        sys.exit()
    bulls, _cows = map(int, line.split())
    if bulls == LENGTH:
        sys.exit()


def ask_all(prefix: str) -> None:
    """Ask about every code that starts with the prefix."""
    if len(prefix) == LENGTH:
        ask(prefix)
        return
    for digit in DIGITS:
        if REPEATS or digit not in prefix:
            ask_all(prefix + digit)


if __name__ == "__main__":
    ask_all("")
