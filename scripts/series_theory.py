#!/usr/bin/env python3
"""Proves which second series of progressive chess lose against a first move, and adds the proofs to STORE.

Most lose to a mate in the next series. For each other one, the script sifts White's turns that end in check, since those
leave Black the fewest answers. It hands the best to `slavina prove`, and treats the few answers that hold in the same way.
Run `slavina pack STORE` at the end.
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

from program import Row, row, rows

# The nodes of each round of the sieve, and the score that the defender may have at most to stay in it.
ROUNDS = [(3_000, 100), (30_000, -200), (300_000, -400), (3_000_000, -450)]
# A round keeps one turn in so many, but never fewer than are tried in the end.
KEPT_ONE_IN = 10
TRIED = 4
# The nodes for proving a turn, and the answers that may be left open after them.
NODES_TO_PROVE = 150_000_000
MOST_OPEN = 4
LAST_SIFTED_SERIES = 5

Line = list[str]


def defence(analysis: Row) -> int:
    """How well the side to move stands. A proven result outweighs every estimate."""
    return int({"win": 10_000, "draw": 0, "loss": -10_000}.get(analysis["result"], analysis.get("score") or 0))


@dataclass
class Theory:
    slavina: str
    store: Path
    variant: str
    threads: int

    def at(self, line: Line) -> list[str]:
        return ["--variant", self.variant, "--moves", " ".join(line)]

    def prove(self, line: Line, nodes: int) -> Row:
        limits = ["--nodes", str(nodes), "--threads", str(self.threads), "--hash", "1024"]
        progress = rows(self.slavina, "prove", str(self.store), *self.at(line), *limits)[-1]
        print(f"{' / '.join(line)}: {progress['result']}, open turns: {progress['open']}", file=sys.stderr)
        return progress

    def page(self, line: Line) -> Row:
        return row(self.slavina, "book", "--book", str(self.store), *self.at(line))

    def best_checks(self, line: Line) -> list[str]:
        turns = [turn for turn in rows(self.slavina, "turns", *self.at(line)) if turn["algebraic"].endswith("+")]
        for nodes, most in ROUNDS:
            limits = ["--nodes", str(nodes), "--jobs", str(self.threads), "--threads", "1", "--hash", "16"]
            fens = "".join(f"{turn['fen']}\n" for turn in turns)
            analyses = rows(self.slavina, "analyse", "-", "--variant", self.variant, *limits, text=fens) if fens else []
            ranked = sorted(zip(map(defence, analyses), turns, strict=True), key=lambda pair: pair[0])
            turns = [turn for score, turn in ranked if score <= most][: max(3 * TRIED, len(turns) // KEPT_ONE_IN)]
        return [turn["algebraic"] for turn in turns[:TRIED]]

    def wins(self, line: Line) -> bool:
        """Tries to prove that the side to move wins."""
        if self.page(line)["result"] == "win":
            return True
        has_check = any(self.loses([*line, turn]) for turn in self.best_checks(line))
        return has_check and self.prove(line, NODES_TO_PROVE)["result"] == "win"

    def loses(self, line: Line) -> bool:
        """Tries to prove that the side to move loses."""
        progress = self.prove(line, NODES_TO_PROVE)
        if len(line) + 2 > LAST_SIFTED_SERIES or not 0 < (progress["open"] or 0) <= MOST_OPEN:
            return bool(progress["result"] == "loss")
        are_all_lost = all(self.wins([*line, turn["algebraic"]]) for turn in self.page(line)["open"])
        return are_all_lost and self.prove(line, NODES_TO_PROVE)["result"] == "loss"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("store", type=Path, metavar="STORE")
    parser.add_argument("variant", choices=["italian", "scottish"])
    parser.add_argument("first", metavar="MOVE")
    parser.add_argument("--threads", type=int, default=1, help="(default: %(default)s)")
    parser.add_argument("--slavina", default="slavina", help="the binary (default: %(default)s)")
    args = parser.parse_args()

    theory = Theory(args.slavina, args.store, args.variant, args.threads)
    theory.prove([args.first], NODES_TO_PROVE // 10)
    for reply in theory.page([args.first])["open"]:
        theory.wins([args.first, reply["algebraic"]])
    page = theory.page([args.first])
    print(f"{len(page['lost'])} replies to 1. {args.first} lose, and {len(page['open'])} are open")


if __name__ == "__main__":
    main()
