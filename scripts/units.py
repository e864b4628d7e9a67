"""A folder of `slavina units`, worked on in runs that double, with an account of the nodes and time of each unit."""

import json
import math
import os
import shutil
import subprocess
import time
from collections.abc import Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

# A run's time enters the account only when it ends, so none is long.
MOST_NODES_A_RUN = 2_048_000_000
# Each part costs a file and a process, so a unit with more turns than this stays whole.
MOST_PARTS = 2000


@dataclass
class Work:
    """What has gone into one unit, and its result for the side to move there."""

    nodes: int = 0
    ms: int = 0
    result: str = "unknown"


@dataclass(frozen=True)
class Unit:
    units: "Units"
    name: str

    @property
    def work(self) -> Work:
        return self.units.work[self.name]

    def file(self, kind: str) -> Path:
        return self.units.folder / f"{self.name}.{kind}"

    def fen(self) -> str:
        return self.file("unit").read_text().partition("\nfen ")[2].partition("\n")[0]

    def note(self, run: Work) -> None:
        """Adds a run to the account, and to those of the units above, which it may decide."""
        self.units.work[self.name] = Work(self.work.nodes + run.nodes, self.work.ms + run.ms, run.result)
        self.units.save()
        if above := self.units.above:
            above.note(Work(run.nodes, run.ms, self.units.merge(above.file("proof"))))


class Units:
    """The positions that arise one turn after `fen`. If that is a unit itself, it is `above`."""

    first_nodes = 16_000_000
    # A unit that is open after so many nodes is split in its turn.
    split_nodes = math.inf

    def __init__(self, slavina: str, folder: Path, fen: str, above: Unit | None = None) -> None:
        self.slavina, self.folder, self.fen, self.above = slavina, folder, fen, above
        self.account = folder / "work.tsv"
        self.call("units", "split", str(folder), "--fen", fen)
        self.work = {unit.stem: Work() for unit in sorted(folder.glob("*.unit"))}
        self.parts: dict[str, Units] = {}
        self.sizes: dict[str, int] = {}
        for row in self.account.read_text().splitlines()[1:] if self.account.exists() else []:
            name, nodes, ms, result = row.split("\t")
            self.work[name] = Work(
                int(nodes), int(ms), result if Unit(self, name).file("proof").exists() else "unknown"
            )

    def call(self, *args: str) -> tuple[str, int]:
        """The output of a command and its processor time in ms, which other work on the machine does not change."""
        with subprocess.Popen([self.slavina, *args, "--json"], stdout=subprocess.PIPE, text=True) as run:
            output = "".join(run.stdout or [])
            _, status, usage = os.wait4(run.pid, 0)
        if status:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), run.args)
        return output, round(1000 * (usage.ru_utime + usage.ru_stime))

    def with_result(self, *results: str) -> list[str]:
        return [name for name, work in self.work.items() if work.result in results]

    def is_two_sided(self, nodes: int) -> bool:
        """Whether the run that follows so many nodes looks for a unit's loss too."""
        return True

    def is_settled(self) -> bool:
        """Whether the open units no longer matter."""
        return bool(self.with_result("loss"))

    def kind_of_parts(self) -> type["Units"]:
        return Units

    def split(self, name: str) -> "Units":
        """The parts of a unit. They lie in a folder of its name."""
        if name not in self.parts:
            unit = Unit(self, name)
            self.parts[name] = self.kind_of_parts()(self.slavina, self.folder / name, unit.fen(), unit)
        return self.parts[name]

    def size(self, name: str) -> int:
        """The number of turns in a unit's position."""
        if name not in self.sizes:
            self.sizes[name] = json.loads(self.call("turns", "--count", "--fen", Unit(self, name).fen())[0])["turns"]
        return self.sizes[name]

    def is_split(self, name: str) -> bool:
        holds_out = self.work[name].nodes >= self.split_nodes
        return (self.folder / name).is_dir() or (holds_out and self.size(name) <= MOST_PARTS)

    def rank(self, name: str) -> float:
        """The open unit with the lowest rank comes next."""
        return self.work[name].nodes // self.first_nodes

    def next_unit(self, busy: Collection[Unit]) -> Unit | None:
        """The unit to search next, here or below."""
        for name in [] if self.is_settled() else sorted(self.with_result("unknown"), key=self.rank):
            if Unit(self, name) in busy:
                continue
            if unit := self.split(name).next_unit(busy) if self.is_split(name) else Unit(self, name):
                return unit
        return None

    def solve(self, name: str, megabytes: int) -> Work:
        """Gives a unit as many nodes again as it has had, and returns the work of that run."""
        had = self.work[name].nodes
        nodes = min(max(had, self.first_nodes), MOST_NODES_A_RUN)
        limits = ["--nodes", str(nodes), "--hash", str(megabytes), "--threads", "1", "--checkpoint-every", "300"]
        # With a seed for each run, a search that has lost its checkpoint does not repeat itself.
        search = ["--no-book", "--seed", str(had), *([] if self.is_two_sided(had) else ["--wins-only"])]
        output, ms = self.call("units", "solve", str(Unit(self, name).file("unit")), *search, *limits)
        row = json.loads(output)
        # A lost checkpoint starts the count anew, and a win that is ruled out ends a run early.
        return Work(nodes if row["result"] == "unknown" else max(row["nodes"] - had, 0), ms, row["result"])

    def save(self) -> None:
        rows = [f"{name}\t{work.nodes}\t{work.ms}\t{work.result}\n" for name, work in self.work.items()]
        draft = self.account.with_suffix(".part")
        draft.write_text("unit\tnodes\tms\tresult\n" + "".join(rows))
        draft.replace(self.account)

    def attack(self, jobs: int, megabytes: int, hours: float) -> None:
        """Searches one unit after another, until all is settled or the time is up."""
        deadline = time.monotonic() + hours * 3600
        running: dict[Future[Work], Unit] = {}
        with ThreadPoolExecutor(jobs) as pool:
            while True:
                while (
                    len(running) < jobs and time.monotonic() < deadline and (unit := self.next_unit(running.values()))
                ):
                    running[pool.submit(unit.units.solve, unit.name, megabytes)] = unit
                if not running:
                    return self.tidy()
                for done in wait(running, return_when=FIRST_COMPLETED).done:
                    running.pop(done).note(done.result())

    def tidy(self) -> None:
        """Removes the parts of the units that have their proofs."""
        for name, parts in list(self.parts.items()):
            if self.work[name].result == "unknown":
                parts.tidy()
            else:
                shutil.rmtree(self.parts.pop(name).folder)

    def merge(self, proof: Path) -> str:
        """Saves the proof of `fen` if the units are enough for one, and returns its result."""
        if self.with_result("unknown") and not self.with_result("loss"):
            return "unknown"
        return str(json.loads(self.call("units", "merge", str(self.folder), "--proof", str(proof))[0])["result"])

    def hours(self) -> float:
        return sum(work.ms for work in self.work.values()) / 3.6e6

    def doublings(self) -> Iterator[str]:
        """A line for each doubling of the nodes, with the number of units that reached it."""
        nodes = self.first_nodes
        while reached := sum(work.nodes >= nodes for work in self.work.values()):
            yield f"{reached:6} took {nodes // 10**6} million nodes or more"
            nodes *= 2
