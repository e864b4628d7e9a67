#!/usr/bin/env python3
"""Asks the engine what the men are worth, which first moves are best, and how often White wins. It prints Markdown."""

import argparse
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

import program
from program import Row

NAMES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen"}
# What one side gives up, and what the other does. Nearly even trades keep the scores in the range that means most.
TRADES = [("p", ""), ("n", "pp"), ("n", "b"), ("b", "pp"), ("r", "np"), ("r", "bp"), ("q", "rn"), ("q", "rb")]
LEVEL = 100


class Slavina:
    """The program, on one layout."""

    def __init__(self, path: str, areas: str) -> None:
        self.call = [path, "--variant", "guschess", "--areas", areas]

    def rows(self, command: str, *more: str, text: str = "") -> list[Row]:
        """A position that is not legal gives a row without a score, so a list may end with the status 1."""
        return program.rows(*self.call, *command.split(), *more, text=text, worst_status=1 if text else 0)

    def games(self, flags: str) -> list[Row]:
        with tempfile.TemporaryDirectory() as folder:
            pgn = str(Path(folder) / "games.pgn")
            self.rows(f"match --hash 8 --jobs 2 --seed 1 {flags} --pgn", pgn)
            return self.rows("replay", pgn)

    def scores(self, fens: list[str], nodes: int) -> list[int | None]:
        rows = self.rows(f"analyse - --nodes {nodes} --threads 1 --jobs 2 --hash 8", text="\n".join(fens))
        return [row["score"] if row.get("result") == "unknown" else None for row in rows]


def without(fen: str, men: str, rng: random.Random) -> str | None:
    """The position less these men, each picked at random, if it has them."""
    board, rest = fen.split(" ", 1)
    squares = list(re.sub(r"\d", lambda empty: "1" * int(empty[0]), board))
    for man in men:
        if man not in squares:
            return None
        squares[rng.choice([index for index, other in enumerate(squares) if other == man])] = "1"
    return re.sub("1+", lambda empty: str(len(empty[0])), "".join(squares)) + " " + rest


def values(engine: Slavina, games: int, nodes: int) -> dict[str, float]:
    """In the engine's own units, from what each trade does to the scores of level middlegames."""
    played = engine.games(f"--games {2 * games} --nodes 2000 --random-turns 6 --longest 24")
    fens, rng = sorted({game["fen"] for game in played}), random.Random(1)
    scored = zip(fens, engine.scores(fens, nodes), strict=True)
    level = [fen for fen, score in scored if score is not None and abs(score) <= LEVEL]
    worth: dict[str, float] = dict.fromkeys(NAMES, 0.0)
    costs = []
    for given, taken in TRADES:
        # The trade is made both ways round, so that the position's own score and the move cancel out.
        pairs = [[without(fen, men, rng) for men in (given.upper() + taken, given + taken.upper())] for fen in level]
        traded = [fen for pair in pairs if all(pair) for fen in pair if fen]
        scored = zip(traded, engine.scores(traded, nodes), strict=True)
        scores = [-score if score and " b " in fen else score for fen, score in scored]
        ways = zip(scores[::2], scores[1::2], strict=True)
        gaps = sorted(b - a for a, b in ways if a is not None and b is not None)
        costs.append(gaps[len(gaps) // 2] / 2)
    # Least squares, by gradient descent.
    for _ in range(20_000):
        for (given, taken), cost in zip(TRADES, costs, strict=True):
            error = cost - worth[given] + sum(worth[man] for man in taken)
            for man, sign in [(given, 1), *((man, -1) for man in taken)]:
                worth[man] += 0.01 * sign * error
    return worth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slavina", default="target/release/slavina", help="the binary (default: %(default)s)")
    parser.add_argument("--areas", default="classic", help="the layout that is set beside chess")
    parser.add_argument("--games", type=int, default=400, help="the games, and middlegames, on each board")
    parser.add_argument("--nodes", type=int, default=10_000, help="for each move or position")
    args = parser.parse_args()
    engines = {areas: Slavina(args.slavina, areas) for areas in (args.areas, "none")}

    print("| layout | " + " | ".join(NAMES.values()) + " |\n" + "| --- " * 6 + "|")
    for areas, engine in engines.items():
        worth = values(engine, args.games, args.nodes)
        print(f"| {areas} | " + " | ".join(f"{worth[man]:.0f}" for man in NAMES) + " |")

    print("\n| 1. | score | reply |\n| --- | --- | --- |")
    engine = engines[args.areas]
    for line in engine.rows(f"analyse --multipv 64 --threads 1 --nodes {args.nodes * 10_000}")[0]["lines"]:
        reply = engine.rows(f"analyse --moves {line['best']} --rate {line['pv'][1]} --depth 1")[0]["algebraic"]
        print(f"| {line['algebraic']} | {line['score']:+} | {reply} |")

    print("\n| layout | games | White wins | drawn | Black wins |\n" + "| --- " * 5 + "|")
    for areas, engine in engines.items():
        # The two games of a pair would be the same if the players were.
        players = f"--first nodes={args.nodes} --second nodes={args.nodes * 11 // 10}"
        games = engine.games(f"--games {args.games} {players} --random-turns 4 --balance 60 --resign 600/3")
        results = Counter(game["result"] for game in {tuple(game["turns"]): game for game in games}.values())
        shares = (f"{results[result] / results.total():.0%}" for result in ("1-0", "1/2-1/2", "0-1"))
        print(f"| {areas} | {results.total()} | " + " | ".join(shares) + " |")


if __name__ == "__main__":
    main()
