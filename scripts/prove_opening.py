#!/usr/bin/env python3
"""Works on every position of Progressive Giveaway after two series, and prints the table of what STORE proves.

Each position that is still open gets NODES of search, and its proof is added to the folder STORE/replies. Run it again
with more nodes and another seed for those that are left, and `slavina pack STORE/replies` at the end.
With no NODES it only prints the table.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from program import Row, row, rows

KINDS = {
    ("win", "win"): "wins",
    ("draw", "draw"): "draws",
    ("loss", "loss"): "loses",
    ("draw", "win"): "bound",
    ("loss", "draw"): "bound",
    ("loss", "win"): "open",
}


def page(args: argparse.Namespace, moves: str) -> Row:
    return row(args.slavina, "book", "--book", str(args.store), "--moves", moves)


def replies(args: argparse.Namespace, first: str) -> list[Row]:
    """Black's turns after a first move, each with what the store proves of it."""
    after_first = page(args, first)
    return [turn for kind in ("won", "open", "lost") for turn in after_first[kind]]


def kind(turn: Row) -> str:
    return KINDS[turn["at_least"], turn["at_most"]]


def work(args: argparse.Namespace, first: str) -> None:
    kinds = ("open",) if args.bounds else ("open", "bound")
    fens = {page(args, f"{first} {turn['turn']}")["fen"] for turn in replies(args, first) if kind(turn) in kinds}
    with tempfile.TemporaryDirectory() as folder:
        positions, proofs = Path(folder, "positions.txt"), Path(folder, "proofs")
        positions.write_text("".join(f"{fen}\n" for fen in sorted(fens)))
        proofs.mkdir()
        limits = ["--nodes", str(args.nodes), "--jobs", str(args.jobs), "--threads", "1", "--hash", str(args.hash)]
        call = ["solve", str(positions), "--proof", str(proofs), "--seed", str(args.seed), *limits]
        aim = ["--at-least", "draw"] if args.bounds else []
        solved = rows(args.slavina, *call, *aim) if fens else []
        if any("proof" in position for position in solved):
            subprocess.run(
                [args.slavina, "join", args.store / "replies", proofs], check=True, stdout=subprocess.DEVNULL
            )


def table_row(args: argparse.Namespace, first: str) -> str:
    turns = replies(args, first)
    counts = Counter(map(kind, turns))
    lost = [turn for turn in turns if kind(turn) == "loses"]
    toughest = max(lost, key=lambda turn: turn["within"], default=None)
    stubborn = f"{toughest['algebraic']} ({1 + toughest['within']})" if toughest else ""
    cells = [first, len(turns), *(counts[kind] for kind in ("wins", "draws", "loses", "bound", "open"))]
    return f"| {' | '.join(map(str, cells))} | {stubborn} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("store", type=Path, metavar="STORE")
    parser.add_argument("nodes", type=int, nargs="?", metavar="NODES")
    parser.add_argument("--bounds", action="store_true", help="prove only that White does not lose")
    parser.add_argument("--jobs", type=int, default=1, help="positions at a time (default: %(default)s)")
    parser.add_argument("--hash", type=int, default=2048, help="megabytes for each (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="give each run another (default: %(default)s)")
    parser.add_argument("--slavina", default="slavina", help="the binary (default: %(default)s)")
    args = parser.parse_args()

    print("| 1. | replies | win | draw | lose | bound | open | the most stubborn loss, and its last series |")
    print("| --- | --- | --- | --- | --- | --- | --- | --- |")
    for first in sorted(turn["algebraic"] for turn in rows(args.slavina, "turns")):
        if args.nodes:
            work(args, first)
        print(table_row(args, first), flush=True)


if __name__ == "__main__":
    main()
