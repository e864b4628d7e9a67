#!/usr/bin/env python3
"""Prints the fair starts of Progressive Giveaway, which are built into the program as data/fair-starts.txt.

It goes through the positions after two series in a random order. It keeps one if the book knows of no winner there,
and a long search without the book finds none either. That takes about half an hour of one core.
"""

import argparse
import random

from program import row, rows

# This decides most positions, and lets the book speak.
QUICK_NODES = "100000"


def positions(slavina: str) -> list[str]:
    """The moves to each position after two series."""
    firsts = [turn["algebraic"] for turn in rows(slavina, "turns")]
    replies = {first: rows(slavina, "turns", "--moves", first) for first in firsts}
    return sorted(f"{first} {turn['algebraic']}" for first in firsts for turn in replies[first])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slavina", default="slavina", help="the binary (default: %(default)s)")
    parser.add_argument("--count", type=int, default=100, help="the starts to find (default: %(default)s)")
    parser.add_argument("--nodes", default="200000000", help="the long search (default: %(default)s)")
    args = parser.parse_args()

    lines = positions(args.slavina)
    random.Random(0).shuffle(lines)
    print(f"# Made by scripts/make_fair_starts.py. A search of {args.nodes} nodes finds no winner in any of these.")
    found = 0
    for moves in lines:
        solve = ["solve", "--threads", "1", "--moves", moves, "--nodes"]
        if row(args.slavina, *solve, QUICK_NODES)["result"] in ("win", "loss"):
            continue
        searched = row(args.slavina, *solve, args.nodes, "--no-book")
        if searched["result"] not in ("win", "loss"):
            print(f"{searched['fen']} ; {moves}", flush=True)
            found += 1
        if found == args.count:
            return
    raise SystemExit(f"only {found} positions are fair")


if __name__ == "__main__":
    main()
