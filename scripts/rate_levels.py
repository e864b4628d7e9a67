#!/usr/bin/env python3
"""Prints the ratings of the levels of skill in chess, which are built into the program as data/levels.txt.

Each level plays the one below it, and the differences are smoothed, since each rests on few games. The scale is that of
Stockfish's UCI_Elo: one level plays Stockfish at a rating near its own. The matches go to standard error, and take about
five minutes of one core.
"""

import argparse
import math
import sys
from itertools import accumulate
from statistics import mean

from program import row

OPENINGS = "--variant chess --hash 16 --random-turns 4 --resign 900/4 --longest 240 --nodes 100000000"


def lead(slavina: str, level: int, opponent: list[str], games: int) -> float:
    """By how many Elo a level beats an opponent. Half a game is added to both sides, so that no lead is endless."""
    players = ["--first", f"option.Skill={level}", "--second", *opponent]
    match = row(slavina, "match", *OPENINGS.split(), "--games", str(games), *players)
    print(
        f"level {level} against {' '.join(opponent)}: +{match['wins']} ={match['draws']} -{match['losses']}",
        file=sys.stderr,
    )
    score = (match["score"] * games + 0.5) / (games + 1)
    return 400 * math.log10(score / (1 - score))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slavina", default="slavina", help="the binary (default: %(default)s)")
    parser.add_argument("--stockfish", default="stockfish", help="the binary (default: %(default)s)")
    parser.add_argument("--highest", type=int, default=10, help="the last level to rate (default: %(default)s)")
    parser.add_argument("--anchor", type=int, default=8, help="the level that plays Stockfish (default: %(default)s)")
    parser.add_argument("--elo", type=int, default=1500, help="Stockfish's rating (default: %(default)s)")
    args = parser.parse_args()

    # Each level takes twice the time of the last, so the high ones get fewer games.
    levels = range(1, args.highest + 1)
    steps = [lead(args.slavina, it, [f"option.Skill={it - 1}"], min(60, max(20, 2 ** (13 - it)))) for it in levels]
    smooth = [mean(steps[max(0, index - 1) : index + 2]) for index in range(len(steps))]
    heights = list(accumulate(smooth, initial=0.0))
    stockfish = [f"cmd={args.stockfish}", "protocol=uci", "movetime=20"]
    stockfish += ["option.UCI_LimitStrength=true", f"option.UCI_Elo={args.elo}"]
    base = args.elo + lead(args.slavina, args.anchor, stockfish, 40) - heights[args.anchor]

    print("# Made by scripts/rate_levels.py.")
    for level, height in enumerate(heights):
        print(level, max(0, int(round(base + height, -1))))


if __name__ == "__main__":
    main()
