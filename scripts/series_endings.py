#!/usr/bin/env python3
"""Prints the table of the classic endings of progressive chess, each solved from the same placement."""

import argparse

from program import row

# The men of the stronger side, who is to move. They stand on its first rank, and the bare king on the far centre.
ENDINGS = {
    "queen": "3QK3",
    "rook": "R3K3",
    "two rooks": "R3K2R",
    "rook and bishop": "R1B1K3",
    "rook and knight": "RN2K3",
    "two bishops": "2B1KB2",
    "bishop and knight": "1NB1K3",
    "two knights": "1N2K1N1",
}
SERIES = {"White": 13, "Black": 12}


def fen(men: str, side: str) -> str:
    ranks = ["8", "8", "8", "4k3", "8", "8", "8", men]
    board = "/".join(ranks) if side == "White" else "/".join(reversed(ranks)).swapcase()
    return f"{board} {side[0].lower()} - - 0 {SERIES[side]}"


def cell(slavina: str, variant: str, position: str) -> str:
    solved = row(slavina, "solve", "--variant", variant, "--fen", position)
    return f"wins in {(solved['within'] + 1) // 2}" if solved["result"] == "win" else str(solved["result"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slavina", default="slavina", help="the binary (default: %(default)s)")
    slavina = parser.parse_args().slavina
    columns = [(variant, side) for variant in ("Italian", "Scottish") for side in SERIES]
    print(f"| king and | {' | '.join(f'{variant}, {side}' for variant, side in columns)} |")
    print("| --- " * (1 + len(columns)) + "|")
    for name, men in ENDINGS.items():
        print(f"| {name} | {' | '.join(cell(slavina, variant, fen(men, side)) for variant, side in columns)} |")


if __name__ == "__main__":
    main()
