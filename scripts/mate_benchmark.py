#!/usr/bin/env python3
"""Measures the mate finder on one thread: on a list of Italian positions, beside Popeye, and on those of self-play.

Times are those that the processor spent on a whole process, its start included, unless they say otherwise.
"""

import argparse
import json
import os
import random
import re
import resource
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ITALIAN = ["--variant", "progressive-italian", "--threads", "1", "--json"]
POPEYE_SETTINGS = {"plain": "", "intelligent": "intelligent"}
LAST_SERIES = 12


def timed(call: list[str], text: str, most_seconds: int | None = None) -> tuple[str, float]:
    """The output and the seconds of a program that is given `text`."""

    def limit() -> None:
        if most_seconds:
            resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds))

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    done = subprocess.run(call, input=text, stdout=subprocess.PIPE, text=True, check=not most_seconds, preexec_fn=limit)
    return done.stdout, spent() - before


def mates(slavina: str, positions: str, *flags: str) -> tuple[list[dict[str, Any]], float]:
    output, seconds = timed([slavina, "mate", "-", *ITALIAN, *flags], positions)
    return [json.loads(line) for line in output.splitlines()], seconds


def ask_popeye(popeye: str, fen: str, setting: str, most_seconds: int) -> tuple[bool, float]:
    """Whether it finds a mate, and its time. In a series mover it is White who moves."""
    board, side, *_, series = fen.split()
    if side == "b":
        board = "/".join(reversed(board.swapcase().split("/")))
    board = board.replace("N", "S").replace("n", "s")
    problem = f"begin\nforsyth {board}\nstipulation ser-#{series}\noption noboard maxsolutions 1 {setting}\nend\n"
    output, seconds = timed([popeye, "-maxmem", "256M"], problem, most_seconds)
    return bool(re.search(r"\d\.\S+ #", output)), seconds


def measure_list(slavina: str, positions: Path, popeye: str | None, most_seconds: int) -> None:
    rows, seconds = mates(slavina, positions.read_text())
    found = sum(row["mate"] for row in rows)
    print(f"Slavina: {found} mates in {len(rows)} positions, {seconds:.3f} s", flush=True)
    if not popeye:
        return
    runs = {
        name: [ask_popeye(popeye, row["fen"], words, most_seconds) for row in rows]
        for name, words in POPEYE_SETTINGS.items()
    }
    runs["the quicker for each position"] = [
        min(both, key=lambda run: (not run[0], run[1])) for both in zip(*runs.values(), strict=True)
    ]
    for name, its in runs.items():
        found, total = sum(is_found for is_found, _ in its), sum(time for _, time in its)
        print(f"Popeye, {name}: {found} mates, {total:.1f} s: {total / seconds:.0f} times as long")


def self_play(slavina: str, seed: int) -> list[str]:
    """The positions of one game, after two random series."""
    rng, moves, fens = random.Random(seed), "", list[str]()
    for _ in range(2):
        turns = timed([slavina, "turns", *ITALIAN, "--moves", moves], "")[0].splitlines()
        moves += " " + json.loads(rng.choice(turns))["turn"]
    while len(fens) < LAST_SERIES - 2:
        call = [slavina, "analyse", *ITALIAN, "--moves", moves, "--nodes", "100000"]
        row = json.loads(timed(call, "")[0])
        if not row["best"]:
            break
        fens.append(row["fen"])
        moves += " " + row["best"]
    return fens


def measure_self_play(slavina: str, games: int) -> None:
    fens = sorted({fen for seed in range(games) for fen in self_play(slavina, seed)})
    rows, _ = mates(slavina, "\n".join(fens), "--movetime", "1000")
    print("series  mate  no mate  open after 1 s  slowest proof of no mate, by the clock")
    for series in range(3, LAST_SERIES + 1):
        its = [row for row in rows if row["fen"].endswith(f" {series}")]
        mate, none, unknown = (sum(row["mate"] is answer for row in its) for answer in (True, False, None))
        slowest = max((row["ms"] for row in its if row["mate"] is False), default=0)
        print(f"{series:6}  {mate:4}  {none:7}  {unknown:14}  {slowest} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slavina", help="the binary (default: a release build, made now)")
    parser.add_argument("--positions", type=Path, help="a position list")
    parser.add_argument("--popeye", help="Popeye's program, to run on that list too")
    parser.add_argument("--seconds", type=int, default=30, help="Popeye's time for a position (default: %(default)s)")
    parser.add_argument("--games", type=int, default=200, help="games of self-play (default: %(default)s)")
    args = parser.parse_args()
    if args.popeye and not (args.positions and os.access(args.popeye, os.X_OK)):
        parser.error("--popeye needs the path of a program, and --positions")
    if not args.slavina:
        subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", "target"], cwd=ROOT, check=True)
    slavina = args.slavina or str(ROOT / "target" / "release" / "slavina")
    if args.positions:
        measure_list(slavina, args.positions, args.popeye, args.seconds)
    if args.games:
        measure_self_play(slavina, args.games)


if __name__ == "__main__":
    main()
