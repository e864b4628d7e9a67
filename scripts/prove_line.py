#!/usr/bin/env python3
"""Tries to refute a first move with one reply, by proving a win after each of White's turns in the third series.

The turn that has had the fewest nodes comes next, and gets as many again. Proofs, checkpoints and the account of the
work stay in FOLDER/MOVE/REPLY/, so the script can be killed and run again. Once every turn is refuted, it joins the
proofs into FOLDER/MOVE.proof. If a turn wins for White instead, it saves that as FOLDER/MOVE/REPLY.proof.
"""

import argparse
import heapq
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

FIRST_NODES = 16_000_000
ONE_SIDED_NODES = 512_000_000
# A run's time enters the account only when it ends, so none is long.
MOST_NODES_A_RUN = 2_048_000_000


@dataclass
class Work:
    """What has gone into one unit."""

    nodes: int = 0
    ms: int = 0
    result: str = "unknown"


def is_two_sided(nodes: int) -> bool:
    """Whether the run that follows so many nodes looks for White's win too.

    That can take three quarters of a run, and nearly every turn loses. So it waits until a turn has held out for long,
    and then gets one in three of the longest runs.
    """
    return nodes >= ONE_SIDED_NODES and nodes // MOST_NODES_A_RUN % 3 == 0


class Line:
    """The folder of a first move and its reply."""

    def __init__(self, slavina: str, folder: Path, move: str, reply: str) -> None:
        self.slavina, self.move, self.top = slavina, move, folder
        self.folder = folder / move / reply.replace(" ", "-")
        self.account = self.folder / "work.tsv"
        self.call("units", "split", str(self.folder), "--moves", f"{move} {reply}")
        self.work = {unit.stem: Work() for unit in self.folder.glob("*.unit")}
        for row in self.account.read_text().splitlines()[1:] if self.account.exists() else []:
            unit, nodes, ms, result = row.split("\t")
            has_proof = (self.folder / f"{unit}.proof").exists()
            self.work[unit] = Work(int(nodes), int(ms), result if has_proof else "unknown")

    def call(self, *args: str) -> tuple[str, int]:
        """The output of a command and its processor time in ms, which other work on the machine does not change."""
        with subprocess.Popen([self.slavina, *args, "--json"], stdout=subprocess.PIPE, text=True) as run:
            output = "".join(run.stdout or [])
            _, status, usage = os.wait4(run.pid, 0)
        if status:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), run.args)
        return output, round(1000 * (usage.ru_utime + usage.ru_stime))

    def units(self, result: str) -> list[str]:
        return [unit for unit, work in self.work.items() if work.result == result]

    def solve(self, unit: str, megabytes: int) -> Work:
        old = self.work[unit]
        nodes = min(max(old.nodes, FIRST_NODES), MOST_NODES_A_RUN)
        limits = ["--nodes", str(nodes), "--hash", str(megabytes), "--threads", "1", "--checkpoint-every", "300"]
        # With a seed for each run, a search that has lost its checkpoint does not repeat itself.
        search = ["--no-book", "--seed", str(old.nodes), *([] if is_two_sided(old.nodes) else ["--wins-only"])]
        output, ms = self.call("units", "solve", str(self.folder / f"{unit}.unit"), *search, *limits)
        row = json.loads(output)
        # A lost checkpoint starts the count anew, and a win that is ruled out ends a run early.
        nodes = nodes + old.nodes if row["result"] == "unknown" else row["nodes"]
        return Work(max(nodes, old.nodes), old.ms + ms, row["result"])

    def note(self, unit: str, work: Work) -> None:
        self.work[unit] = work
        rows = [f"{unit}\t{work.nodes}\t{work.ms}\t{work.result}\n" for unit, work in sorted(self.work.items())]
        draft = self.account.with_suffix(".part")
        draft.write_text("unit\tnodes\tms\tresult\n" + "".join(rows))
        draft.replace(self.account)

    def attack(self, jobs: int, megabytes: int, hours: float) -> None:
        deadline = time.monotonic() + hours * 3600
        queue = sorted((self.work[unit].nodes // FIRST_NODES, unit) for unit in self.units("unknown"))
        running: dict[Future[Work], str] = {}
        with ThreadPoolExecutor(jobs) as pool:
            while True:
                while queue and len(running) < jobs and time.monotonic() < deadline and not self.has_failed():
                    unit = heapq.heappop(queue)[1]
                    running[pool.submit(self.solve, unit, megabytes)] = unit
                if not running:
                    return
                for done in wait(running, return_when=FIRST_COMPLETED).done:
                    unit, work = running.pop(done), done.result()
                    self.note(unit, work)
                    if work.result == "unknown":
                        heapq.heappush(queue, (work.nodes // FIRST_NODES, unit))

    def has_failed(self) -> bool:
        return bool(self.units("loss") + self.units("draw"))

    def join(self) -> Path | None:
        """Saves the proof of the whole line, if its units are enough for one."""
        if self.units("loss"):
            goal = self.folder.with_suffix(".proof")
            self.call("units", "merge", str(self.folder), "--proof", str(goal))
            return goal
        if len(self.units("win")) < len(self.work):
            return None
        goal = self.top / f"{self.move}.proof"
        with tempfile.TemporaryDirectory() as scratch:
            self.call("units", "split", scratch, "--moves", self.move)
            self.call("units", "merge", str(self.folder), "--proof", f"{scratch}/reply.proof")
            self.call("units", "merge", scratch, "--proof", str(goal))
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
    works = list(line.work.values())
    print(f"{len(line.units('win'))} of {len(works)} turns refuted, in {sum(w.ms for w in works) / 3.6e6:.2f} hours")
    nodes = FIRST_NODES
    while nodes <= max(work.nodes for work in works):
        print(f"{sum(work.nodes >= nodes for work in works):6} took {nodes // 10**6} million nodes or more")
        nodes *= 2
    if line.has_failed():
        print("The reply does not win: see the units", *line.units("loss"), *line.units("draw"))
    elif line.units("unknown"):
        for measured, name in ((1, "doubling"), (3, "three doublings")):
            if (hours := hours_left(works, measured)) is not None:
                print(f"By the last {name}, the rest needs about {hours:.2g} processor hours if every turn loses")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("move", help="such as c3")
    parser.add_argument("reply", help='such as "d5 d4"')
    parser.add_argument("--folder", type=Path, default=Path("proofs"))
    parser.add_argument("--slavina", default=shutil.which("slavina") or "target/release/slavina")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="turns to work on side by side")
    parser.add_argument("--hash", type=int, default=2000, help="megabytes for each job")
    parser.add_argument("--hours", type=float, default=math.inf, help="start no run after this; 0 only reports")
    args = parser.parse_args()
    try:
        line = Line(args.slavina, args.folder, args.move, args.reply)
        line.attack(args.jobs, args.hash, args.hours)
        report(line)
        if proof := line.join():
            print(f"Saved {proof}, which makes {line.folder} needless")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
