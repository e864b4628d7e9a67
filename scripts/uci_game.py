#!/usr/bin/env python3
"""Plays one game, engine against itself, through python-chess. Usage: uci_game.py VARIANT [ENGINE]"""

import sys

import chess.engine
from slavina.boards import BOARDS


def play(variant: str, program: str, limit: chess.engine.Limit) -> chess.Board:
    board = BOARDS[variant]()
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        while not board.is_game_over(claim_draw=True):
            move = engine.play(board, limit).move  # One move, also inside a series.
            assert move is not None
            board.push(move)
    return board


if __name__ == "__main__":
    game = play(sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else "slavina", chess.engine.Limit(time=0.1))
    print(*game.move_stack, game.result(claim_draw=True))
