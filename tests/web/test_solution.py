"""The solution, its drill and its check, and the puzzles."""

import json

import pytest
from conftest import SITE
from selenium.webdriver.common.keys import Keys

PUZZLES = [json.loads(line) for line in (SITE / "data/puzzles.jsonl").read_text().splitlines()]


def test_the_first_screen_has_the_claim_and_the_main_line_without_the_book(visitor, server):
    visitor.open("#solution")
    visitor.sees("Proven: White wins by series 14")
    assert "1.a3 2.c6 Qa5 3.e4 Ra2 Qg4" in visitor.text(".main-line").replace(". ", ".")
    assert len(visitor.all(".choices button")) == 20
    visitor.all(".main-line .move")[-1].click()
    visitor.keys(Keys.END)
    visitor.sees("White wins", ".heading")
    assert not [path for path in server.asked if "book" in path]


@pytest.mark.parametrize(("size", "first", "winner"), [("desktop", "a2a3", "White"), ("phone", "b2b3", "Black")])
def test_any_defence_is_answered_to_the_end_of_the_game(visitor, first, winner):
    visitor.open("#solution")
    visitor.move(first)
    visitor.wait(lambda: "," in visitor.address() or winner == "White")
    visitor.keys(Keys.END)
    visitor.sees(f"Proven: {winner} wins")
    while not visitor.is_over():
        turns = len(visitor.all(".turn"))
        visitor.make_any_move()
        if f"{winner} to move" in visitor.text(".heading"):
            visitor.wait(lambda turns=turns: len(visitor.all(".turn")) > turns)
            visitor.keys(Keys.END)
    visitor.sees(f"{winner} wins", ".heading")


def test_the_toughest_defence_is_played_and_answered(visitor):
    visitor.open("#solution?moves=c2c3,d7d5,d5d4")
    visitor.sees("Proven: Black wins by series 13")
    visitor.press("Toughest defence")
    visitor.sees("5 moves left")
    visitor.sees("Proven: Black wins by series 13")


def test_a_turn_off_the_solution_does_not_keep_its_verdict(visitor):
    visitor.open("#solution?moves=a2a3,c7c6,d8a5")
    visitor.sees("Proven: White wins")
    visitor.type_move("b4 bxa5 a6")
    visitor.sees("Black wins")


def test_the_drill_says_when_a_turn_loses(visitor):
    visitor.open("#drill")
    visitor.move("c2c3")
    visitor.sees("That is proven to lose: Black wins by series 13, with 2. d5 d4")
    visitor.press("Show turn")
    visitor.sees("1. a3 wins")
    visitor.move("a2a3")
    visitor.sees("Go on")
    visitor.press("Show turn")
    visitor.sees(" wins.")
    visitor.type_move(visitor.text(".note").removesuffix(" wins."))
    visitor.wait(lambda: visitor.is_over() or len(visitor.all(".turn")) == 4)
    assert "lose" not in visitor.text(".note")


def test_the_check_accepts_true_proofs_and_refuses_a_damaged_one(visitor, server):
    """The whole store takes minutes, so this gives the page two of its files."""
    server.replaced["/proofs/index.json"] = b'["proofs/e4.proof", "proofs/b3.proof"]'
    server.replaced["/proofs/e4.proof"] = (SITE / "proofs/e4.proof").read_bytes()[:-1] + b"?"
    visitor.open("#solution")
    visitor.press("Check the whole proof")
    visitor.sees("The check has failed. proofs/e4.proof", "main")
    del server.replaced["/proofs/e4.proof"]
    visitor.press("Check the whole proof")
    visitor.sees("They are valid, but do not decide the game", "main")


@pytest.mark.parametrize(("size", "goal"), [("desktop", "win"), ("phone", "mate")])
def test_a_puzzle_is_solved_and_remembered(visitor, goal):
    puzzle = next(puzzle for puzzle in PUZZLES if puzzle["goal"] == goal and puzzle["within"] <= 2)
    visitor.open(f"#puzzles?id={puzzle['id']}")
    visitor.press("Hint")
    visitor.sees("Hint:")
    visitor.move(puzzle["line"][0].replace(",", " "))
    visitor.sees("Solved!")
    visitor.press("Next")
    visitor.wait(lambda: puzzle["id"] not in visitor.address())
    visitor.reload()
    visitor.sees("You have solved 1 of", "main")


def test_a_puzzle_accepts_any_proven_solution_and_nothing_else(visitor, server):
    puzzle = {"variant": "progressive-giveaway", "goal": "win", "within": 2, "grade": 1, "id": "rook", "last": ""}
    puzzle |= {"fen": "7r/8/8/8/8/8/8/1R6 w - - 0 1", "line": ["b1h1", "h8h1"]}
    server.replaced["/data/puzzles.jsonl"] = json.dumps(puzzle).encode()
    visitor.open("#puzzles")
    visitor.move("b1b2")
    visitor.sees("That is proven to lose")
    visitor.press("Retry")
    visitor.move("b1b8")
    visitor.sees("Solved!")
