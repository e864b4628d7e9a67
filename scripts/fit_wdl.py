#!/usr/bin/env python3
"""Prints the chances that go with a score, which are built into the program as data/wdl.txt.

For each evaluation the engine plays itself, and two numbers are fitted to the estimates and results of the games: the
score at which half the games are won, and the step of the score that multiplies the odds of a win by e. That takes about
three minutes of one core.
"""

import argparse
import math
import re
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path

from program import row

# The variant that stands for each evaluation, and how its games are played.
MATCHES = {
    "chess": "--games 150 --nodes 5000 --random-turns 8 --resign 800/4 --draw 10/8/80",
    "antichess": "--games 300 --nodes 10000 --random-turns 4",
    "progressive-giveaway": "--games 200 --nodes 300000 --fair-starts",
    "progressive-italian": "--games 200 --nodes 30000 --random-turns 2",
}
WHITES_RESULTS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}

# How often each estimate was followed by each result, both for the mover.
Outcomes = dict[tuple[int, int], float]


def outcomes(pgn: str) -> Outcomes:
    """Each turn of a match has a comment with its score, and the sides take turns.

    Every game weighs the same. Else the long ones, which are mostly drawn, would make a draw look likely everywhere.
    """
    counts: Outcomes = defaultdict(float)
    for game in pgn.split("[Event ")[1:]:
        tags = dict(re.findall(r'^\[(\w+) "(.*)"\]$', game, re.MULTILINE))
        result = WHITES_RESULTS[tags["Result"]] * (-1 if " b " in tags.get("FEN", "") else 1)
        scores = re.findall(r"\{([^}\s/]*)/\d+\s", game)
        for score in scores:
            if re.fullmatch(r"[-+]?\d+\.\d+", score):
                counts[round(float(score) * 20) * 5, result] += 1 / len(scores)
            result = -result
    return counts


def surprise(counts: Outcomes, half_won: int, spread: int) -> float:
    """The negative logarithm of the likelihood."""
    total = 0.0
    for (score, result), count in counts.items():
        win, loss = (0.5 + math.tanh((lead - half_won) / spread / 2) / 2 for lead in (score, -score))
        total -= count * math.log(max({1: win, 0: 1 - win - loss, -1: loss}[result], 1e-3))
    return total


def fit(counts: Outcomes) -> tuple[int, int]:
    grid = product(range(0, 300, 5), [round(30 * 1.08**step) for step in range(50)])
    return min(grid, key=lambda model: surprise(counts, *model))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slavina", default="slavina", help="the binary (default: %(default)s)")
    args = parser.parse_args()

    print("# Made by scripts/fit_wdl.py.")
    for variant, flags in MATCHES.items():
        with tempfile.TemporaryDirectory() as folder:
            pgn = Path(folder) / "games.pgn"
            # With the same limit, both games of an opening would be the same.
            unlike = ["--second", f"nodes={int(flags.split()[3]) * 9 // 10}"]
            row(args.slavina, "match", "--variant", variant, "--hash", "16", "--pgn", str(pgn), *flags.split(), *unlike)
            print(variant, *fit(outcomes(pgn.read_text(encoding="utf-8"))), flush=True)


if __name__ == "__main__":
    main()
