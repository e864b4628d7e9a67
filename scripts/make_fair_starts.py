#!/usr/bin/env python3
"""Prints the fair starts of Progressive Giveaway, which are built into the program as data/fair-starts.txt.

It keeps a position if the book knows of no winner there, and a long search without the book finds none either. It first
tries all positions after two series, in a random order. Those are too few, so it then lets the engine play two more
series from the fair ones. That takes about 45 minutes of one core.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import chain, count

from program import row, rows

# This decides most positions, and lets the book speak.
QUICK_NODES = "100000"
PLAYING_NODES = "3000000"


def after_two_series(slavina: str) -> list[str]:
    """The moves to each position, in a random order."""
    firsts = [turn["algebraic"] for turn in rows(slavina, "turns")]
    replies = {first: rows(slavina, "turns", "--moves", first) for first in firsts}
    lines = sorted(f"{first} {turn['algebraic']}" for first in firsts for turn in replies[first])
    random.Random(0).shuffle(lines)
    return lines


def after_four_series(slavina: str, fair: dict[str, str]) -> Iterator[str]:
    """The moves of the engine's play from each start that has been found so far, with one seed after the other."""
    starts = list(fair.values())
    for seed in count():
        for moves in starts:
            for _ in range(2):
                limits = ["--threads", "1", "--no-book", "--nodes", PLAYING_NODES, "--seed", str(seed)]
                moves += " " + row(slavina, "analyse", "--moves", moves, *limits)["algebraic"]
            yield moves


def fair_fen(slavina: str, moves: str, nodes: str) -> str | None:
    """The position after these moves, if no winner is found there."""
    for limits in (["--nodes", QUICK_NODES], ["--nodes", nodes, "--no-book"]):
        searched = row(slavina, "solve", "--threads", "1", "--moves", moves, *limits)
        if searched["result"] in ("win", "loss"):
            return None
    return str(searched["fen"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slavina", default="slavina", help="the binary (default: %(default)s)")
    parser.add_argument("--count", type=int, default=100, help="the starts to find (default: %(default)s)")
    parser.add_argument("--nodes", default="200000000", help="the long search (default: %(default)s)")
    args = parser.parse_args()

    print(f"# Made by scripts/make_fair_starts.py. A search of {args.nodes} nodes finds no winner in any of these.")
    fair: dict[str, str] = {}
    for moves in chain(after_two_series(args.slavina), after_four_series(args.slavina, fair)):
        fen = fair_fen(args.slavina, moves, args.nodes)
        if fen and fen not in fair:
            fair[fen] = moves
            print(f"{fen} ; {moves}", flush=True)
        if len(fair) == args.count:
            return


if __name__ == "__main__":
    main()
