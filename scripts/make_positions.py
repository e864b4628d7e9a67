#!/usr/bin/env python3
"""Prints 1,000 positions of Progressive Giveaway from self-play, half of them below 1. a3 and 1. c3.

The files in scripts/positions/ are made by this. They depend on the search that plays the games, so figures on a set
that is made anew cannot be compared with earlier ones.
"""

import argparse
import random
import tempfile
from pathlib import Path

from program import rows

OPEN_LINES = ["a3 c5 Qa5", "a3 c6 Qa5", "c3 c5 Qa5", "c3 c6 Qa5", "c3 e5 Qf6", "c3 e6 Qf6", "c3 d5 d4"]
HALF = 500
# What is proven within so many nodes tells one search from another no better than the time to start a process.
TRIVIAL = "10000"
SEARCH = ["--no-book", "--threads", "1", "--hash", "16"]


def positions(slavina: str, games: int, *start: str) -> set[str]:
    """Those of series 3 to 12 that are not trivial, from games between a stronger and a weaker side."""
    with tempfile.TemporaryDirectory() as folder:
        pgn = str(Path(folder, "games.pgn"))
        sides = ["--first", "nodes=200000", "--second", "nodes=30000"]
        rows(slavina, "match", *start, *sides, "--games", str(games), "--pgn", pgn, *SEARCH)
        turns = [turn for row in rows(slavina, "annotate", pgn, "--nodes", "1", *SEARCH) for turn in row["turns"]]
    fens = "\n".join(turn["fen"] for turn in turns if 3 <= turn["number"] <= 12)
    solved = rows(slavina, "solve", "-", "--nodes", TRIVIAL, *SEARCH, text=fens)
    return {row["fen"] for row in solved if row["result"] == "unknown"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seed")
    parser.add_argument("--slavina", default="slavina", help="the binary")
    parser.add_argument("--without", type=Path, help="a file of positions to leave out")
    args = parser.parse_args()
    taken = set(args.without.read_text().splitlines()) if args.without else set()
    opening = ["--seed", args.seed, "--random-turns"]
    below = {fen for line in OPEN_LINES for fen in positions(args.slavina, 60, "--moves", line, *opening, "1")} - taken
    others = positions(args.slavina, 400, *opening, "2") - below - taken
    rng = random.Random(args.seed)
    chosen = rng.sample(sorted(below), HALF) + rng.sample(sorted(others), HALF)
    rng.shuffle(chosen)
    print(f"# Made by scripts/make_positions.py with seed {args.seed}.", *chosen, sep="\n")


if __name__ == "__main__":
    main()
