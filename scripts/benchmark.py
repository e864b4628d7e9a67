#!/usr/bin/env python3
"""Measures Slavina, beside a peer solver if one is given. Run it on an idle machine.

The peer is a program that takes `solve FEN SECONDS` (first word of its answer: win, loss, draw or unknown) and
`count FEN` (answer: `distinct TURNS moves N SECONDSs ...`).
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path

import program
from program import Row

ROOT = Path(__file__).resolve().parent.parent
POSITIONS = ROOT / "scripts" / "positions"
COUNTED = {
    "series 4": "rnbqkbnr/ppppp1p1/7p/5p2/8/P1P1P3/1P1PQPPP/RNB1KBNR b - - 0 4",
    "series 6 of Figura-Forzoni": "rnb1k1nr/pp1R4/8/8/2P5/8/P1PPPPP1/bN1QKBN1 b - - 0 6",
}
# No search of so many milliseconds proves these.
HUNGRY_MS = 20_000
HUNGRY = {
    "1. a3": "rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR b - - 0 2",
    "series 4": "rnb1kbnr/pp1ppppp/2p5/q7/6Q1/P3P2N/1PPP1PPP/RNB1KB1R b - - 0 4",
    "series 10": "2b2q2/5n2/5n2/8/3P4/8/8/r3k2b b - - 0 10",
}
# At the frontier, each position gets so many milliseconds. A hard one takes one thread more than the least.
FRONTIER_MS = 2000
LEAST_HARD_MS = 100
MORI_FORZONI = "4k3/3b4/2p5/8/8/7n/8/1N3Bb1 w - - 0 9"
LOSING_FIRST_MOVES = "a4 b3 b4 c4 d3 d4 e3 e4 f3 f4 g3 g4 h3 h4 Na3 Nc3 Nf3 Nh3"


def cases(name: str) -> list[list[str]]:
    lines = (ROOT / "tests" / "cases" / name).read_text().splitlines()
    return [[field.strip() for field in line.split(";")] for line in lines if not line.startswith("#")]


def ending(rng: random.Random, men: int) -> str:
    """A FEN of series 5 to 16. Most men are bishops and pawns, since those make the draws."""
    board = ["1"] * 64
    for is_white in [True, False, *(rng.random() < 0.5 for _ in range(men - 2))]:
        piece = rng.choice("BBBBBPPPPNNKRQ")
        free = [square for square in (range(8, 56) if piece == "P" else range(64)) if board[square] == "1"]
        board[rng.choice(free)] = piece if is_white else piece.lower()
    ranks = "/".join("".join(board[start : start + 8]) for start in range(0, 64, 8))
    series = rng.randint(5, 16)
    return f"{re.sub('1+', lambda run: str(len(run[0])), ranks)} {'bw'[series % 2]} - - 0 {series}"


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def agree(rows: Iterable[Row]) -> bool:
    return len({row["result"] for row in rows} - {"unknown"}) <= 1


@dataclass
class Bench:
    """Each measurement prints its figures, and returns False if an answer was wrong or a limit was broken."""

    slavina: str
    peer: str | None
    old: str | None
    jobs: int
    runs: int
    positions: Path
    count: int | None

    def row(self, *args: str) -> Row:
        return program.row(self.slavina, *args, "--no-book")

    def solve(self) -> bool:
        """The positions that another solver has proven."""
        return self.count_proofs("solve", [(fen, result) for fen, result, *_ in cases("proven.txt")])

    def wide(self) -> bool:
        """Positions from self-play, whose results are not known."""
        fens = self.positions.read_text().splitlines()[1:]
        return self.count_proofs("wide", [(fen, None) for fen in fens[: self.count]])

    def count_proofs(self, title: str, positions: list[tuple[str, str | None]]) -> bool:
        """Each program gets a second a position on one thread. Slavina's proofs are also counted at shorter times."""
        times, peers, disputes = [], 0, 0
        for fen, expected in positions:
            row = self.row("solve", "--fen", fen, "--threads", "1", "--movetime", "1000")
            theirs = output(self.peer, "solve", fen, "1").split()[0] if self.peer else "unknown"
            times += [row["ms"]] if row["result"] != "unknown" else []
            peers += theirs != "unknown"
            disputes += len({row["result"], theirs, expected} - {"unknown", None}) > 1
        counts = ", ".join(f"{sum(ms < limit for ms in times)} in {limit} ms" for limit in (10, 100))
        print(
            f"{title}: of {len(positions)}, slavina proves {counts} and {len(times)} in a second; {disputes} disputed"
        )
        if self.peer:
            print(f"{title}: the peer proves {peers} in a second")
        return disputes == 0

    def openings(self) -> bool:
        """Time to prove and to check the 18 losing first moves on two threads, with the start of each process."""
        right = True
        for seed in range(self.runs):
            with tempfile.TemporaryDirectory() as folder:
                started = time.monotonic()
                for move in LOSING_FIRST_MOVES.split():
                    limits = ["--threads", "2", "--seed", str(seed), "--movetime", "120000"]
                    right &= self.row("solve", "--moves", move, "--proof", f"{folder}/", *limits)["result"] == "win"
                proven = time.monotonic()
                checked = len(output(self.slavina, "verify", "--json", folder).splitlines())
                print(f"openings: {checked} proven in {proven - started:.1f} s, checked in", end=" ")
                print(f"{time.monotonic() - proven:.2f} s")
        return right

    def endings(self) -> bool:
        """Random endings proven in a second each on one thread, and the last position of Mori-Forzoni."""
        rng = random.Random(1)
        for men in range(2, 7):
            calls = (["--fen", ending(rng, men), "--threads", "1", "--movetime", "1000"] for _ in range(100))
            results = Counter(self.row("solve", *call)["result"] for call in calls)
            print(f"endings: {men} men, {100 - results['unknown']} of 100 proven, {results['draw']} of them drawn")
        row = self.row("solve", "--fen", MORI_FORZONI, "--threads", "1")
        print(f"endings: Mori-Forzoni is a {row['result']} after {row['ms']} ms")
        return bool(row["result"] == "draw")

    def turns(self) -> bool:
        """Turn ends a second, by each program's own clock, in a fresh process each time."""
        same = True
        for name, fen in COUNTED.items():
            ours, theirs = [], []
            for _ in range(5 * self.runs):
                row = self.row("turns", "--count", "--fen", fen)
                ours.append(row["turns"] / row["ms"] / 1e3)
                if self.peer:
                    words = output(self.peer, "count", fen).split()
                    theirs.append(int(words[1]) / float(words[4].rstrip("s")) / 1e6)
                    same &= int(words[1]) == row["turns"]
            text = f"turns: {name}, {row['turns']} turns: slavina {statistics.median(ours):.1f} M/s"
            if theirs:
                ratio = statistics.median(ours) / statistics.median(theirs)
                text += f", peer {statistics.median(theirs):.1f} M/s, ratio {ratio:.2f}"
            print(text)
        return same

    def frontier_rows(self, ms: int) -> list[Row]:
        def solve(fen: str) -> Row:
            return self.row("solve", "--fen", fen, "--threads", "1", "--movetime", str(ms))

        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(solve, (POSITIONS / "frontier.txt").read_text().splitlines()[1:][: self.count]))

    @cached_property
    def at_frontier(self) -> list[Row]:
        return self.frontier_rows(FRONTIER_MS)

    def frontier(self) -> bool:
        """Positions from the hardest lines of the opening, on one thread. The old binary gets five times as long."""
        runs = {"slavina": (self.at_frontier, FRONTIER_MS)}
        if self.old:
            runs["the old one"] = (replace(self, slavina=self.old).frontier_rows(5 * FRONTIER_MS), 5 * FRONTIER_MS)
        for name, (rows, most) in runs.items():
            times = [row["ms"] for row in rows if row["result"] != "unknown"]
            limits = [limit for limit in (200, 400, 1000, 2000, 4000, 10_000) if limit <= most]
            counts = ", ".join(f"{sum(ms <= limit for ms in times)} in {limit} ms" for limit in limits)
            print(f"frontier: of {len(rows)}, {name} proves {counts}")
        return all(agree(rows) for rows in zip(*(rows for rows, _ in runs.values()), strict=True))

    def threads(self) -> bool:
        """Time to prove hard positions. They are picked with one seed and timed with others, since luck counts."""
        hard = [row for row in self.at_frontier if row["result"] != "unknown" and row["ms"] >= LEAST_HARD_MS]
        right, totals, ratios = True, Counter[int](), []
        for picked, seed in product(hard, range(1, 1 + self.runs)):
            call = ["solve", "--fen", picked["fen"], "--seed", str(seed), "--movetime", str(5 * FRONTIER_MS)]
            one, two = (self.row(*call, "--threads", threads) for threads in "12")
            totals.update({1: one["ms"], 2: two["ms"]})
            ratios.append(max(one["ms"], 1) / max(two["ms"], 1))
            right &= agree([picked, one, two])
        print(
            f"threads: over {len(hard)} positions and {self.runs} seeds, two are {totals[1] / totals[2]:.2f}", end=" "
        )
        print(f"times as fast as one in all, and {statistics.geometric_mean(ratios):.2f} in the geometric mean")
        return right

    def memory(self) -> bool:
        """Peak resident memory after 20 s on two threads. A search that ends sooner has not filled its tables."""
        within = True
        for hash_mb in (16, 256):
            for name, fen in HUNGRY.items():
                limits = ["--no-book", "--threads", "2", "--hash", str(hash_mb), "--movetime", str(HUNGRY_MS)]
                with tempfile.TemporaryFile() as printed:
                    child = subprocess.Popen([self.slavina, "solve", "--fen", fen, "--json", *limits], stdout=printed)
                    _, status, usage = os.wait4(child.pid, 0)
                    printed.seek(0)
                    row = json.load(printed) if status == 0 else None
                ran_to_the_end = row is not None and row["result"] == "unknown" and row["ms"] >= 0.95 * HUNGRY_MS
                peak = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
                within &= ran_to_the_end and peak <= hash_mb + 100
                print(f"memory: {name}, Hash {hash_mb}: {peak} MB{'' if ran_to_the_end else ', but it ended early'}")
        return within


MEASUREMENTS: dict[str, Callable[[Bench], bool]] = {
    measure.__name__: measure
    for measure in (
        Bench.solve,
        Bench.wide,
        Bench.frontier,
        Bench.openings,
        Bench.endings,
        Bench.turns,
        Bench.threads,
        Bench.memory,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=MEASUREMENTS, default=MEASUREMENTS, help="what to measure")
    parser.add_argument("--slavina", help="the binary (default: a release build, made now)")
    parser.add_argument("--peer", help="the path of a solver to compare with")
    parser.add_argument("--old", help="an earlier binary, to compare with at the frontier")
    parser.add_argument("--jobs", type=int, default=1, help="frontier positions to search side by side")
    parser.add_argument(
        "--runs", type=int, default=8, help="seeds for `threads` and `openings`; `turns` takes five times as many"
    )
    untuned = POSITIONS / "untuned.txt"
    parser.add_argument("--positions", type=Path, default=untuned, help="for `wide`; tune only on tuning.txt")
    parser.add_argument("--count", type=int, help="take only the first so many of them, and of the frontier")
    args = parser.parse_args()
    if not args.slavina:
        subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", "target"], cwd=ROOT, check=True)
    bench = Bench(
        args.slavina or str(ROOT / "target" / "release" / "slavina"),
        args.peer,
        args.old,
        args.jobs,
        args.runs,
        args.positions,
        args.count,
    )
    failed = []
    for name in args.only:
        started = time.monotonic()
        if not MEASUREMENTS[name](bench):
            failed.append(name)
        print(f"({name} took {time.monotonic() - started:.0f} s)", file=sys.stderr)
    if failed:
        print(f"a wrong answer or a broken limit in: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
