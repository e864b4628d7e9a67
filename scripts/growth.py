#!/usr/bin/env python3
"""Measures the processor time and the memory of each kind of job at one size and at ten times that. It needs GNU time."""

import argparse
import subprocess
import tempfile
from dataclasses import dataclass


@dataclass
class Job:
    name: str
    size: int
    call: str
    head: str = ""
    piece: str = ""


JOBS = [
    Job("positions in a list", 2000, "solve - --nodes 100 --threads 1", piece="7k/8/8/8/8/8/8/7K w 9\n"),
    Job("games in a file", 20_000, "replay - --json", piece="1. b3 2. c5 c4 3. bxc4 Bb2 Bxg7 *\n\n"),
    Job("rounds of four moves in a game", 2000, "replay - --variant chess", piece="Nf3 Nf6\nNg1 Ng8\n"),
    Job("sets of three notes in a game", 3000, "replay - --pgn", "1. e4 ", "{a note} $1 (1. d4 (1. c4))\n"),
    Job("misprints in a line", 9000, "replay -", "1. e4 ", "xx1 "),
    Job("dashes in a line", 100_000, "replay -", "1. e4 ", "-"),
    Job("UCI searches sent at once", 4000, "--hash 16", "uci\n", "position startpos\ngo nodes 10\nisready\n"),
    Job("XBoard searches sent at once", 4000, "--hash 16", "sd 1\n", "go\nping 1\nundo\n"),
    Job("nodes with --hash 16", 5_000_000, "solve --moves a3 --no-book --threads 1 --hash 16 --nodes {}"),
]


def measure(slavina: str, job: Job, size: int) -> str:
    with tempfile.TemporaryFile("w+") as text:
        text.write(job.head + job.piece * size)
        text.seek(0)
        call = ["time", "--format=%U %S %M", slavina, *job.call.format(size).split()]
        run = subprocess.run(
            call, check=False, stdin=text, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
    user, system, kilobytes = map(float, run.stderr.splitlines()[-1].split())
    return f"{user + system:.2f} s, {kilobytes / 1024:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slavina", default="target/release/slavina")
    slavina = parser.parse_args().slavina
    for job in JOBS:
        results = " | ".join(measure(slavina, job, job.size * factor) for factor in (1, 10))
        print(f"| {job.name} | {job.size:,} | {results} |")


if __name__ == "__main__":
    main()
