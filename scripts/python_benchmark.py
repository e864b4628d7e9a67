#!/usr/bin/env python3
"""Measures the Python package beside python-chess and pyffish, and the cost of a search of one node.

It needs `pip install . chess pyffish`. The programs take turns, and each figure is the least processor time of its runs.
"""

import argparse
import importlib
import random
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import chess
import slavina
from slavina.boards import BOARDS

# It has no types.
pyffish: Any = importlib.import_module("pyffish")

Job = Callable[[], object]


def random_game(variant: str, rng: random.Random) -> slavina.Game:
    game = slavina.Game(variant)
    while len(game.moves()) < 100 and not game.is_game_over():
        game.play(rng.choice(game.legal_moves()))
    return game


def positions(game: slavina.Game) -> list[slavina.Game]:
    """The game before each of its turns."""
    turns = game.turns()
    return [game.root().after(turns[:count]) for count in range(len(turns))]


def microseconds(job: Job) -> float:
    started = time.process_time()
    job()
    return (time.process_time() - started) * 1e6


def compare(title: str, count: int, runs: int, ours: Job, of_python_chess: Job, of_pyffish: Job) -> None:
    times = [[microseconds(job) / count for job in (ours, of_python_chess, of_pyffish)] for _ in range(runs)]
    own, first, second = map(min, zip(*times, strict=True))
    print(f"{title:42} {own:8.2f} {first:12.2f} {second:8.2f} {min(first, second) / own:7.1f}")


def each(call: Callable[[Any], object], items: Iterable[Any]) -> None:
    for item in items:
        call(item)


def play_through(player: Callable[[], Callable[[Any], object]], games: Iterable[Iterable[Any]]) -> None:
    """`player` makes a game at its start, and returns what plays a move in it."""
    for moves in games:
        each(player(), moves)


def compare_rules(variant: str, games: list[slavina.Game], runs: int) -> None:
    ours = [position for game in games for position in positions(game)]
    boards = [BOARDS[variant](position.fen()) for position in ours]
    fens = [position.fen() for position in ours]
    compare(
        f"{variant}: the legal moves of a position",
        len(ours),
        runs,
        lambda: each(lambda game: game.legal_moves(), ours),
        lambda: each(lambda board: list(board.legal_moves), boards),
        lambda: each(lambda fen: pyffish.legal_moves(variant, fen, []), fens),
    )
    texts = [[str(move) for move in game.moves()] for game in games]
    sans = [[position.algebraic(move) for position, move in zip(positions(g), g.moves(), strict=True)] for g in games]
    objects = [[chess.Move.from_uci(text) for text in moves] for moves in texts]
    forms: list[tuple[str, Any, str, Any]] = [
        ("a move object", [game.moves() for game in games], "push", objects),
        ("e2e4", texts, "push_uci", texts),
        ("Nf3", sans, "push_san", sans),
    ]
    for form, own_moves, method, their_moves in forms:
        compare(
            f"{variant}: playing {form}",
            len(ours),
            runs,
            partial(play_through, lambda: slavina.Game(variant).play, own_moves),
            partial(play_through, partial(lambda name: getattr(BOARDS[variant](), name), method), their_moves),
            # Its quickest way is one call for the whole game.
            lambda: each(lambda moves: pyffish.get_fen(variant, fens[0], moves), texts),
        )


def measure_one_node(variant: str, games: list[slavina.Game]) -> None:
    engine = slavina.Engine()
    engine.analyse(slavina.Game(variant), nodes=1)
    times = [microseconds(partial(engine.analyse, it, nodes=1)) for game in games for it in positions(game)]
    print(f"{variant:22} {len(times):9} {statistics.mean(times):6.0f} {statistics.quantiles(times, n=100)[-1]:6.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="random games of each variant")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    rng = random.Random(1)
    games = {variant: [random_game(variant, rng) for _ in range(args.games)] for variant in slavina.VARIANTS}
    print(f"{'microseconds':42}  Slavina python-chess  pyffish   ratio")
    for variant in ("chess", "antichess"):
        compare_rules(variant, games[variant], args.runs)
    print(f"\n{'one node, microseconds':22} positions   mean    99%")
    for variant, played in games.items():
        measure_one_node(variant, played)


if __name__ == "__main__":
    main()
