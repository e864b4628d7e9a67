#!/usr/bin/env python3
"""Tries to refute a first move with one reply, by proving a win after each of White's turns in the third series.

The turn that has had the fewest nodes comes next, and gets as many again. One that holds out is split into Black's
answers, and an answer that holds out into White's next turns. Proofs, checkpoints and the account of the work stay in
FOLDER/MOVE/REPLY/, so the script can be killed and run again. Once every turn is refuted, it joins the proofs into
FOLDER/MOVE.proof. If a turn wins for White instead, it saves that as FOLDER/MOVE/REPLY.proof.
"""

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from units import Unit, Units, Work

ONE_SIDED_NODES = 512_000_000


class Turns(Units):
    """White's turns, each of which Black has to refute."""

    first_nodes = 2_000_000
    split_nodes = 2_048_000_000

    def is_settled(self) -> bool:
        return bool(self.with_result("loss", "draw"))

    def kind_of_parts(self) -> type[Units]:
        return Answers


class Answers(Units):
    """Black's answers to one of White's turns. One that wins is enough."""

    split_nodes = 64_000_000

    def kind_of_parts(self) -> type[Units]:
        return Turns

    def rank(self, name: str) -> float:
        """An answer that leaves White few turns is the likeliest to win, so it gets more of the nodes."""
        nodes = self.work[name].nodes
        if self.is_split(name):
            return nodes * math.sqrt(len(self.split(name).with_result("unknown")))
        return nodes * math.sqrt(self.size(name)) if nodes >= self.split_nodes else nodes


def fen_after(slavina: str, moves: str) -> str:
    return str(json.loads(subprocess.check_output([slavina, "book", "--moves", moves, "--json"]))["fen"])


class Line(Turns):
    """White's turns after a first move and its reply."""

    first_nodes = 16_000_000

    def __init__(self, slavina: str, folder: Path, move: str, reply: str) -> None:
        self.move, self.moves, self.top = move, f"{move} {reply}", folder
        super().__init__(slavina, folder / move / reply.replace(" ", "-"), fen_after(slavina, self.moves))

    def is_two_sided(self, nodes: int) -> bool:
        """White's win can take three quarters of a run and nearly every turn loses, so it is not sought at first."""
        return nodes >= ONE_SIDED_NODES

    def unit_after(self, turn: str) -> str:
        fen = fen_after(self.slavina, f"{self.moves} {turn}")
        for name in self.work:
            if Unit(self, name).fen() == fen:
                return name
        raise ValueError(f'--turn "{turn}" is not one whole turn of White after {self.moves}')

    def join(self) -> Path | None:
        """Saves the proof of the whole line, if its units are enough for one."""
        if self.with_result("loss"):
            goal = self.folder.with_suffix(".proof")
            self.merge(goal)
            return goal
        if len(self.with_result("win")) < len(self.work):
            return None
        goal = self.top / f"{self.move}.proof"
        with tempfile.TemporaryDirectory() as scratch:
            self.merge(Path(scratch) / "reply.proof")
            self.call("units", "split", scratch, "--moves", self.move)
            self.call("units", "merge", scratch, "--proof", str(goal))
        return goal


def hours_left(works: list[Work], measured: int) -> float | None:
    """The processor hours until half a turn is left, if each doubling of the nodes closes the share that the last did."""
    still_open = [work.nodes for work in works if work.result == "unknown"]
    reached = min(still_open)
    outlast = [sum(work.nodes >= nodes for work in works) for nodes in (reached >> measured, reached)]
    if reached < Line.first_nodes << measured or outlast[0] == outlast[1]:
        return None
    survival = (outlast[1] / outlast[0]) ** (1 / measured)
    doublings = math.ceil(math.log(0.5 / len(still_open), survival))
    nodes = sum(sum(still_open) * (2 * survival) ** step * (1 + survival) / 2 for step in range(doublings))
    return float(nodes * sum(work.ms for work in works) / sum(work.nodes for work in works) / 3.6e6)


def report(line: Line) -> None:
    print(f"{len(line.with_result('win'))} of {len(line.work)} turns refuted, in {line.hours():.2f} hours")
    for row in line.doublings():
        print(row)
    if line.is_settled():
        print("The reply does not win: see the units", *line.with_result("loss", "draw"))
    elif line.with_result("unknown"):
        for measured, name in ((1, "doubling"), (3, "three doublings")):
            if (hours := hours_left(list(line.work.values()), measured)) is not None:
                print(f"By the last {name}, the rest needs about {hours:.2g} processor hours if every turn loses")
    if proof := line.join():
        print(f"Saved {proof}, which makes {line.folder} needless")


def report_answers(answers: Units) -> None:
    print(f"{len(answers.with_result('win'))} of {len(answers.work)} answers refuted, in {answers.hours():.2f} hours")
    for row in answers.doublings():
        print(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("move", help="such as c3")
    parser.add_argument("reply", help='such as "d5 d4"')
    parser.add_argument("--turn", help='work on this turn of White alone, such as "Nf3 d3 Bf4"')
    parser.add_argument("--folder", type=Path, default=Path("proofs"))
    parser.add_argument("--slavina", default=shutil.which("slavina") or "target/release/slavina")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="units to work on side by side")
    parser.add_argument("--hash", type=int, default=2000, help="megabytes for each job")
    parser.add_argument("--hours", type=float, default=math.inf, help="start no run after this; 0 only reports")
    args = parser.parse_args()
    try:
        line = Line(args.slavina, args.folder, args.move, args.reply)
        if not args.turn:
            line.attack(args.jobs, args.hash, args.hours)
        elif line.work[name := line.unit_after(args.turn)].result == "unknown":
            answers = line.split(name)
            answers.attack(args.jobs, args.hash, args.hours)
            report_answers(answers)
            line.tidy()
        report(line)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
