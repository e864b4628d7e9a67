#!/usr/bin/env python3
"""Prints positions that good play reaches after the hardest turns of 1. a3 2. c6 Qa5, and a million nodes do not prove.

scripts/positions/frontier.txt is made by this. It depends on the search, so figures on a set that is made anew cannot
be compared with earlier ones.
"""

import argparse
import random

from program import row

OPENING = "a3 c6 Qa5"
HARDEST_TURNS = (
    "b3 e3 Qg4, c3 Qa4 Qxa5, c3 e3 Qg4, c4 e4 Qg4, d3 Nf3 Bf4, d3 Nh3 Bf4, d3 e3 Qg4, d4 h3 Bf4, e3 Nc3 Qg4, "
    "e3 Qe2 Qg4, e3 Ra2 Qg4, e3 g3 Qg4, e4 Ra2 Qg4, e4 a4 Qf3, e4 a4 Qg4, e4 g3 Qg4, g4 Nc3 Nd5, h4 e3 Qg4"
)
FIRST_SERIES = 5
LAST_SERIES = 10
CHOICES = "8"
SEARCH = ["--no-book", "--threads", "1", "--nodes", "1000000"]


def game(slavina: str, moves: str, rng: random.Random) -> list[str]:
    """The open positions of a game in which each turn is one of the best few."""
    fens = []
    for series in range(FIRST_SERIES - 1, LAST_SERIES + 1):
        search = ["--moves", moves, *SEARCH, "--seed", str(rng.getrandbits(32))]
        if series >= FIRST_SERIES:
            solved = row(slavina, "solve", *search)
            if solved["result"] != "unknown":
                break
            fens.append(solved["fen"])
        lines = row(slavina, "analyse", *search, "--multipv", CHOICES)["lines"]
        turns = [line["pv"][0] for line in lines if line["result"] == "unknown"]
        if not turns:
            break
        moves += " " + rng.choice(turns)
    return fens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seed")
    parser.add_argument("count", type=int)
    parser.add_argument("--slavina", default="slavina", help="the binary")
    args = parser.parse_args()
    rng = random.Random(args.seed)
    turns = HARDEST_TURNS.split(", ")
    fens: dict[str, None] = {}
    while len(fens) < args.count:
        fens |= dict.fromkeys(game(args.slavina, f"{OPENING} {rng.choice(turns)}", rng))
    print(f"# Made by scripts/make_frontier.py with seed {args.seed}.", *list(fens)[: args.count], sep="\n")


if __name__ == "__main__":
    main()
