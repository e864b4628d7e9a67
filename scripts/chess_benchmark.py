#!/usr/bin/env python3
"""Measures perft and search speed on one thread, beside a UCI engine. Run it on an idle machine.

The programs take turns on each position, so that a change in the machine's speed falls on both alike.
"""

import argparse
import re
import subprocess
import time
from pathlib import Path

import program

ROOT = Path(__file__).resolve().parent.parent
PERFT = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4),
]
HASH_MB = "16"


class Peer:
    """A UCI engine that knows `go perft`."""

    def __init__(self, path: str) -> None:
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask(f"uci\nsetoption name Hash value {HASH_MB}\nisready", "readyok")

    def ask(self, commands: str, last: str) -> str:
        """All that it says, up to the line that starts with `last`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        text = ""
        for line in self.process.stdout:
            text += line
            if line.startswith(last):
                return text
        raise SystemExit(f"the peer ended after {commands!r}")

    def run(self, fen: str, go: str, last: str) -> tuple[int, float]:
        """The nodes and the seconds of one `go`."""
        self.ask(f"ucinewgame\nposition fen {fen}\nisready", "readyok")
        started = time.monotonic()
        text = self.ask(f"go {go}", last)
        return int(re.findall(r"(?:Nodes searched:|nodes) (\d+)", text)[-1]), time.monotonic() - started


def run(slavina: str, variant: str, fen: str, key: str, *args: str) -> tuple[int, float]:
    """The count under `key`, and the seconds by Slavina's own clock."""
    row = program.row(slavina, *args, "--variant", variant, "--fen", fen, "--threads", "1", "--hash", HASH_MB)
    return row[key], row["ms"] / 1000


def report(title: str, runs: dict[str, list[tuple[int, float]]]) -> None:
    speed = {name: sum(nodes for nodes, _ in its) / sum(time for _, time in its) for name, its in runs.items()}
    print(f"{title}: " + ", ".join(f"{name} {rate / 1e6:.2f} M/s" for name, rate in speed.items()))
    print(f"  chess is {speed['chess'] / speed['peer']:.1f} times the peer", end="; ")
    print(f"guschess is {100 * speed['guschess'] / speed['chess']:.0f}% of chess")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slavina", help="the binary (default: a release build, made now)")
    parser.add_argument("--peer", default="/usr/games/fairy-stockfish", help="the engine (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=3, help="how often to go through the positions")
    args = parser.parse_args()
    if not args.slavina:
        subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", "target"], cwd=ROOT, check=True)
    slavina, peer = args.slavina or str(ROOT / "target" / "release" / "slavina"), Peer(args.peer)

    runs: dict[str, list[tuple[int, float]]] = {"chess": [], "guschess": [], "peer": []}
    for fen, depth in PERFT * args.runs:
        for variant in ("chess", "guschess"):
            runs[variant].append(run(slavina, variant, fen, "sequences", "perft", str(depth)))
        runs["peer"].append(peer.run(fen, f"perft {depth}", "Nodes searched"))
        if runs["peer"][-1][0] != runs["chess"][-1][0]:
            raise SystemExit(f"the counts differ in {fen}")
    report("perft", runs)

    runs = {name: [] for name in runs}
    for fen in (ROOT / "data" / "bench" / "chess.txt").read_text().splitlines() * args.runs:
        for variant in ("chess", "guschess"):
            runs[variant].append(run(slavina, variant, fen, "nodes", "analyse", "--movetime", "500"))
        runs["peer"].append(peer.run(fen, "movetime 500", "bestmove"))
    report("search", runs)
    peer.process.communicate("quit\n")


if __name__ == "__main__":
    main()
