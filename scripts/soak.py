#!/usr/bin/env python3
"""Plays many fast games of every variant with two threads a side, and watches the engines' memory. Linux only.

It fails on any illegal move, crash, loss on time, hang or dispute, and if an engine's memory goes on growing.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# The share of the games, and the random turns that open each. The games of one move a turn take much longer.
VARIANTS = {
    "progressive-giveaway": (0.3, 2),
    "progressive-italian": (0.2, 2),
    "progressive-scottish": (0.2, 2),
    "antichess": (0.1, 4),
    "giveaway": (0.05, 4),
    "suicide": (0.05, 4),
    "chess": (0.05, 8),
    "guschess": (0.05, 8),
}
# The peak of the second half of a match may exceed that of the first by this much, since games differ.
SLACK_MB = 10


def engines_memory(pid: int) -> float:
    """The resident megabytes of the largest child of a process."""
    try:
        children = [
            child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
        ]
        return max((int(Path(f"/proc/{child}/statm").read_text().split()[1]) / 256 for child in children), default=0)
    except OSError:
        return 0


def soak(slavina: str, variant: str, games: int, opening: int, clock: str) -> bool:
    call = [slavina, "match", "--variant", variant, "--games", str(games), "--random-turns", str(opening)]
    call += ["--tc", clock, "--threads", "2", "--hash", "16", "--second", "protocol=uci", "--json"]
    sizes = []
    with tempfile.TemporaryFile("w+") as output, subprocess.Popen(call, stdout=output) as match:
        while match.poll() is None:
            sizes.append(engines_memory(match.pid))
            time.sleep(0.05)
        output.seek(0)
        rows = [json.loads(line) for line in output]
    if match.returncode:
        return False
    faults = sum(count for side in ("first", "second") for key, count in rows[-1][side].items() if key != "name")
    first, second = max(sizes[: len(sizes) // 2]), max(sizes[len(sizes) // 2 :])
    print(f"{variant}: {games} games, {faults} faults, {first:.0f} MB in the first half and {second:.0f} in the second")
    return faults == 0 and second <= first + SLACK_MB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slavina", default="target/release/slavina")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--clock", default="0.2+0.005", help="as `match --tc` takes it")
    args = parser.parse_args()
    results = [
        soak(args.slavina, variant, 2 * max(1, round(args.games * share / 2)), opening, args.clock)
        for variant, (share, opening) in VARIANTS.items()
    ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
