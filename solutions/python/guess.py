"""Bulls and Cows: always asks about the smallest code that fits every answer so far.

Grade it with `cowjudge run guess.py`; watch one game with `cowjudge debug guess.py`.
"""

from __future__ import annotations

import sys
from itertools import permutations

LENGTH = 4


def answer(secret: str, guess: str) -> tuple[int, int]:
    """Count the bulls and the cows."""
    bulls = cows = 0
    for place, digit in enumerate(guess):
        if digit == secret[place]:
            bulls += 1
        elif digit in secret:
            cows += 1
    return bulls, cows


def main() -> None:
    candidates = ["".join(digits) for digits in permutations("123456789", LENGTH)]
    while candidates:
        guess = candidates[0]
        print(guess, flush=True)  # Without the flush the judge never sees the guess.

        line = sys.stdin.readline()
        if not line:
            break
        bulls, cows = map(int, line.split())
        if bulls == LENGTH:
            break
        heard = (bulls, cows)
        candidates = [code for code in candidates if answer(code, guess) == heard]


if __name__ == "__main__":
    main()
