#!/usr/bin/env python3
"""Tries to refute a first move with one reply, by proving a win after each of White's turns in the third series.

The turn that has had the fewest nodes comes next, and gets as many again. Proofs, checkpoints and the account of the
work stay in FOLDER/MOVE/REPLY/, so the script can be killed and run again. Once every turn is refuted, it joins the
proofs into FOLDER/MOVE.proof. If a turn wins for White instead, it saves that as FOLDER/MOVE/REPLY.proof.

With --turn it works on that turn of White's alone, in the same way, by a search for each of Black's answers.
"""

import argparse
import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from units import FIRST_NODES, MOST_NODES_A_RUN, Units, Work

ONE_SIDED_NODES = 512_000_000


class Line(Units):
    """White's turns after a first move and its reply."""

    def __init__(self, slavina: str, folder: Path, move: str, reply: str) -> None:
        super().__init__(slavina, folder / move / reply.replace(" ", "-"), f"{move} {reply}")
        self.move, self.top = move, folder

    def is_two_sided(self, nodes: int) -> bool:
        """White's win can take three quarters of a run, and nearly every turn loses.

        So it is not sought until a turn has held out for long, and then in one in three of the longest runs.
        """
        return nodes >= ONE_SIDED_NODES and nodes // MOST_NODES_A_RUN % 3 == 0

    def is_settled(self) -> bool:
        return bool(self.with_result("loss") + self.with_result("draw"))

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
            replies = Units(self.slavina, Path(scratch), self.move)
            self.merge(replies.folder / "reply.proof")
            replies.merge(goal)
        return goal


class Answers(Units):
    """Black's answers to one of White's turns. Their work counts in the account of the line too."""

    def __init__(self, line: Line, turn: str) -> None:
        if not (unit := line.after(turn)):
            raise ValueError(f'--turn "{turn}" is not one whole turn of White after {line.moves}')
        super().__init__(line.slavina, line.folder / unit, f"{line.moves} {turn}")
        self.line, self.unit = line, unit

    def note(self, unit: str, work: Work) -> None:
        old, turn = self.work[unit], self.line.work[self.unit]
        super().note(unit, work)
        self.line.note(self.unit, Work(turn.nodes + work.nodes - old.nodes, turn.ms + work.ms - old.ms, turn.result))

    def is_settled(self) -> bool:
        return super().is_settled() or self.line.work[self.unit].result != "unknown"

    def join(self) -> Path | None:
        """Saves the proof of White's turn, if the answers are enough for one."""
        if self.with_result("unknown") and not self.with_result("loss"):
            return None
        goal, turn = self.folder.with_suffix(".proof"), self.line.work[self.unit]
        self.line.note(self.unit, Work(turn.nodes, turn.ms, self.merge(goal)))
        return goal


def hours_left(works: list[Work], measured: int) -> float | None:
    """The processor hours until half a turn is left, if each doubling of the nodes closes the share that the last did."""
    still_open = [work.nodes for work in works if work.result == "unknown"]
    reached = min(still_open)
    outlast = [sum(work.nodes >= nodes for work in works) for nodes in (reached >> measured, reached)]
    if reached < FIRST_NODES << measured or outlast[0] == outlast[1]:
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
        print("The reply does not win: see the units", *line.with_result("loss"), *line.with_result("draw"))
    elif line.with_result("unknown"):
        for measured, name in ((1, "doubling"), (3, "three doublings")):
            if (hours := hours_left(list(line.work.values()), measured)) is not None:
                print(f"By the last {name}, the rest needs about {hours:.2g} processor hours if every turn loses")
    if proof := line.join():
        print(f"Saved {proof}, which makes {line.folder} needless")


def report_answers(answers: Answers) -> None:
    print(f"{len(answers.with_result('win'))} of {len(answers.work)} answers refuted, in {answers.hours():.2f} hours")
    for row in answers.doublings():
        print(row)
    if proof := answers.join():
        print(f"Saved {proof}, which makes {answers.folder} needless")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("move", help="such as c3")
    parser.add_argument("reply", help='such as "d5 d4"')
    parser.add_argument("--turn", help='White\'s turn in the third series, such as "c3 e3 Qg4"')
    parser.add_argument("--folder", type=Path, default=Path("proofs"))
    parser.add_argument("--slavina", default=shutil.which("slavina") or "target/release/slavina")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="units to work on side by side")
    parser.add_argument("--hash", type=int, default=2000, help="megabytes for each job")
    parser.add_argument("--hours", type=float, default=math.inf, help="start no run after this; 0 only reports")
    args = parser.parse_args()
    try:
        line = Line(args.slavina, args.folder, args.move, args.reply)
        if args.turn:
            answers = Answers(line, args.turn)
            answers.attack(args.jobs, args.hash, args.hours)
            report_answers(answers)
        else:
            line.attack(args.jobs, args.hash, args.hours)
        report(line)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
