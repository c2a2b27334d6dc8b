"""Adds the tests' points as exact fractions and rounds once; a half goes up.

Reads `VERDICT SCORE` for each test, in order, and prints the same for the group.
Scores come as floating point, in which 16.5 may add up to 16.4999... So each score only
serves to tell the number of moves, and the points are worked out again from worths.txt.
"""

import math
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

FULL_MARKS_MOVES = 8


def exact_points(score: float, worth: Fraction) -> Fraction:
    """Find the fraction that a test of this worth reported as this score."""
    if score == 0:
        return Fraction(0)
    moves = round(FULL_MARKS_MOVES * math.sqrt(worth / score))
    points = worth * Fraction(FULL_MARKS_MOVES, max(moves, FULL_MARKS_MOVES)) ** 2
    if not math.isclose(points, score, abs_tol=1e-6):
        sys.exit(f"a test worth {worth} cannot score {score}: export the package again")
    return points


def main() -> None:
    words = sys.stdin.read().split()
    verdicts = words[0::2]
    scores = [float(word) for word in words[1::2]]
    table = Path(__file__).with_name("worths.txt").read_text(encoding="ascii")
    worths = [Fraction(word) for word in table.split()]

    if len(scores) == len(worths):
        earned = Counter(map(exact_points, scores, worths))
    else:
        # Only some tests were run, as under `verifyproblem -d`, and nothing says which.
        earned = Counter(Fraction(score) for score in scores)
    total = sum(points * count for points, count in earned.items())

    verdict = "AC" if "AC" in verdicts else verdicts[0]
    print(verdict, math.floor(total + Fraction(1, 2)))


if __name__ == "__main__":
    main()
