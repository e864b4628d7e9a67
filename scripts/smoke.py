#!/usr/bin/env python3
"""Tries the installed Python package: a whole game in every variant, and the program that comes with it."""

import subprocess
import sysconfig
from pathlib import Path

import slavina

engine = slavina.Engine(threads=2)
for variant in slavina.VARIANTS:
    game = slavina.Game(variant)
    while not game.is_game_over() and (turn := engine.play(game, nodes=100).best):
        game.play(turn)
    print(variant, game.outcome())
    assert game.is_game_over()
subprocess.run([Path(sysconfig.get_path("scripts"), "slavina"), "--version"], check=True)
