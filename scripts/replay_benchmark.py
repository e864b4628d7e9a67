#!/usr/bin/env python3
"""Measures `replay` on a file of chess games beside python-chess, and its memory on a tenth and on all of them."""

import argparse
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

import chess.pgn

DIFFERENT_GAMES = 1000


def random_game(rng: random.Random) -> str:
    board = chess.Board()
    while len(board.move_stack) < 80 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return chess.pgn.Game.from_board(board).accept(chess.pgn.StringExporter()) + "\n\n"


def replay(slavina: str, file: Path) -> tuple[float, float]:
    """The seconds of processor time, and the peak of memory in MB."""
    call = ["/usr/bin/time", "-f", "%U %S %M", slavina, "replay", str(file), "--variant", "chess", "--json"]
    run = subprocess.run(call, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    user, system, kilobytes = map(float, run.stderr.split())
    return user + system, kilobytes / 1024


def python_chess(file: Path) -> float:
    started = time.process_time()
    with file.open() as games:
        while chess.pgn.read_game(games):
            pass
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slavina", default=os.path.join("target", "release", "slavina"), help="default: %(default)s")
    parser.add_argument("--thousands", type=int, default=100, help="of games; python-chess reads a tenth of them")
    args = parser.parse_args()
    rng = random.Random(1)
    thousand = "".join(random_game(rng) for _ in range(DIFFERENT_GAMES))
    with tempfile.TemporaryDirectory() as folder:
        part, whole = Path(folder, "part.pgn"), Path(folder, "whole.pgn")
        part.write_text(thousand * (args.thousands // 10))
        whole.write_text(thousand * args.thousands)
        runs = [replay(args.slavina, file) for file in (part, whole)]
        theirs = python_chess(part)
    for thousands, (seconds, memory) in zip((args.thousands // 10, args.thousands), runs, strict=True):
        print(f"{thousands},000 games: {seconds:.2f} s, {memory:.1f} MB")
    print(f"python-chess on the first: {theirs:.1f} s, so replay is {theirs / runs[0][0]:.0f} times as fast")


if __name__ == "__main__":
    main()
