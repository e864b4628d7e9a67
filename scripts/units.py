"""A folder of `slavina units`, worked on in runs that double, with an account of the nodes and time of each unit."""

import heapq
import json
import os
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

FIRST_NODES = 16_000_000
# A run's time enters the account only when it ends, so none is long.
MOST_NODES_A_RUN = 2_048_000_000


@dataclass
class Work:
    """What has gone into one unit, and its result for the side to move there."""

    nodes: int = 0
    ms: int = 0
    result: str = "unknown"


class Units:
    """The positions that arise one turn after `moves`."""

    def __init__(self, slavina: str, folder: Path, moves: str) -> None:
        self.slavina, self.folder, self.moves = slavina, folder, moves
        self.account = folder / "work.tsv"
        self.call("units", "split", str(folder), "--moves", moves)
        self.work = {unit.stem: Work() for unit in folder.glob("*.unit")}
        for row in self.account.read_text().splitlines()[1:] if self.account.exists() else []:
            unit, nodes, ms, result = row.split("\t")
            has_proof = (folder / f"{unit}.proof").exists()
            self.work[unit] = Work(int(nodes), int(ms), result if has_proof else "unknown")

    def call(self, *args: str) -> tuple[str, int]:
        """The output of a command and its processor time in ms, which other work on the machine does not change."""
        with subprocess.Popen([self.slavina, *args, "--json"], stdout=subprocess.PIPE, text=True) as run:
            output = "".join(run.stdout or [])
            _, status, usage = os.wait4(run.pid, 0)
        if status:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), run.args)
        return output, round(1000 * (usage.ru_utime + usage.ru_stime))

    def with_result(self, result: str) -> list[str]:
        return [unit for unit, work in self.work.items() if work.result == result]

    def after(self, turn: str) -> str | None:
        """The unit that `turn` leads to."""
        fen = json.loads(self.call("book", "--moves", f"{self.moves} {turn}")[0])["fen"]
        return next((unit for unit in self.work if f"fen {fen}\n" in (self.folder / f"{unit}.unit").read_text()), None)

    def is_two_sided(self, nodes: int) -> bool:
        """Whether the run that follows so many nodes looks for a unit's loss too."""
        return True

    def is_settled(self) -> bool:
        """Whether the open units no longer matter."""
        return bool(self.with_result("loss"))

    def solve(self, unit: str, megabytes: int) -> Work:
        old = self.work[unit]
        nodes = min(max(old.nodes, FIRST_NODES), MOST_NODES_A_RUN)
        limits = ["--nodes", str(nodes), "--hash", str(megabytes), "--threads", "1", "--checkpoint-every", "300"]
        # With a seed for each run, a search that has lost its checkpoint does not repeat itself.
        search = ["--no-book", "--seed", str(old.nodes), *([] if self.is_two_sided(old.nodes) else ["--wins-only"])]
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
        """Gives the unit that has had the fewest nodes as many again, until all is settled or the time is up."""
        deadline = time.monotonic() + hours * 3600
        queue = sorted((self.work[unit].nodes // FIRST_NODES, unit) for unit in self.with_result("unknown"))
        running: dict[Future[Work], str] = {}
        with ThreadPoolExecutor(jobs) as pool:
            while True:
                while queue and len(running) < jobs and time.monotonic() < deadline and not self.is_settled():
                    unit = heapq.heappop(queue)[1]
                    running[pool.submit(self.solve, unit, megabytes)] = unit
                if not running:
                    return
                for done in wait(running, return_when=FIRST_COMPLETED).done:
                    unit, work = running.pop(done), done.result()
                    self.note(unit, work)
                    if work.result == "unknown":
                        heapq.heappush(queue, (work.nodes // FIRST_NODES, unit))

    def merge(self, proof: Path) -> str:
        """Saves the proof of the position after `moves`, and returns its result."""
        return str(json.loads(self.call("units", "merge", str(self.folder), "--proof", str(proof))[0])["result"])

    def hours(self) -> float:
        return sum(work.ms for work in self.work.values()) / 3.6e6

    def doublings(self) -> Iterator[str]:
        """A line for each doubling of the nodes, with the number of units that reached it."""
        nodes = FIRST_NODES
        while reached := sum(work.nodes >= nodes for work in self.work.values()):
            yield f"{reached:6} took {nodes // 10**6} million nodes or more"
            nodes *= 2
