"""Playing games."""

import pytest
from selenium.webdriver.common.keys import Keys

BOTH_SIZES = pytest.mark.parametrize("size", ["desktop", "phone"])


@BOTH_SIZES
def test_the_engine_wins_a_whole_game_after_a_losing_first_move(visitor):
    visitor.open("#play?level=20")
    visitor.drag("e2", "e4")
    visitor.sees("2. a6 b6")
    visitor.sees("Capture is compulsory: Bxa6")
    visitor.sees("3 moves left")
    visitor.play_to_the_end()
    visitor.sees("Black wins")
    pgn = visitor.saved_pgn()
    assert "1. e4 2. a6 b6 3. Bxa6" in pgn
    assert '[Black "Slavina, level 20"]' in pgn
    assert '[Result "0-1"]' in pgn


@BOTH_SIZES
def test_friends_play_a_whole_game_of_guschess_on_their_own_layout(visitor):
    visitor.open()
    visitor.press("New game")
    visitor.choose("Game", "Guschess")
    visitor.choose("Layout", "Your own…")
    areas = visitor.one("dialog input[placeholder]")
    areas.send_keys("f2-g3")
    visitor.press("A friend")
    visitor.press("Play")
    visitor.sees("not the same for both sides", "dialog")
    areas.send_keys(" f6-g7", Keys.ENTER)
    visitor.wait(lambda: len(visitor.marked("area")) == 8)
    assert visitor.all(".board .walls")
    visitor.square("f2").click()
    assert visitor.marked("target") == ["f3", "f4", "g3"]
    visitor.square("g3").click()
    visitor.move("e7e5 g3g4 d8h4 g2g3 h4g3 h2g3")
    visitor.press("Take back")
    visitor.press("Resign")
    visitor.press("Resign")
    visitor.sees("White has resigned")
    visitor.reload()
    visitor.sees("Black wins")
    assert visitor.men()["g3"] == "bq"


@pytest.mark.parametrize(
    ("game", "start", "moves", "end"),
    [
        ("chess", "", "f2f3 e7e5 g2g4 d8h4", "Black mates"),
        ("progressive-italian", "", "e2e4 e7e5 b8c6 f1c4 d1h5 h5f7", "White mates"),
        ("progressive-scottish", "", "e2e4 f7f6 a7a6 d1h5", "Black is in check"),
        ("antichess", "&fen=8/P7/8/8/8/8/8/r7+w+-+-", "a7a8k a1a8", "White has no men left"),
        ("giveaway", "&fen=5r2/8/8/8/8/8/8/4K2R+w+K+-", "e1g1 f8f1 g1f1", "Black has no men left"),
        ("suicide", "&fen=8/8/p7/8/P7/P7/8/8+w+-+-", "a4a5", "Black has fewer men"),
    ],
)
def test_each_game_has_its_own_rules(visitor, game, start, moves, end):
    visitor.open(f"#play?game={game}&against=friend{start}")
    visitor.move(moves)
    visitor.sees(end)
    assert len(visitor.all(".rules li")) >= 4


@pytest.mark.parametrize("game", ["Guschess", "Suicide", "Scottish Progressive", "Progressive Giveaway"])
def test_the_engine_opens_from_a_fair_start_and_gives_a_hint(visitor, game):
    visitor.open("#play?level=0")
    visitor.press("New game")
    visitor.choose("Game", game)
    visitor.press("Black")
    visitor.press("Fair")
    visitor.press("Play")
    visitor.wait(lambda: "fen=" in visitor.address() and "moves=" in visitor.address())
    visitor.keys(Keys.END)
    assert visitor.all(".board.flipped")
    if not visitor.is_over():
        visitor.press("Hint")
        visitor.sees("Hint:")
        assert visitor.all(".board .arrow")


def test_a_refused_move_is_explained(visitor):
    visitor.open("#play?against=friend&moves=b2b3,c7c5,c5c4")
    assert visitor.marked("must") == ["b3"]
    visitor.square("e2").click()
    visitor.sees("You can capture, so you must")
    visitor.open("#play?game=progressive-italian&against=friend&moves=e2e4,f7f6,a7a6")
    visitor.move("d1h5")
    visitor.sees("only the last move of a series may")
    assert visitor.men()["d1"] == "wq"


def test_taking_back_ends_the_search_and_removes_the_reply(visitor):
    visitor.open("#play?game=chess&level=20")
    start = visitor.men()
    visitor.move("e2e4")
    visitor.keys("u")
    visitor.move("d2d4")
    visitor.wait(lambda: len(visitor.all(".moves .move")) == 2)
    assert "moves=d2d4," in visitor.address()
    visitor.press("Take back")
    assert visitor.men() == start


@pytest.mark.parametrize(("men", "result"), [("r3k3/8/8/8/8/8/8/R3K3", "White wins"), ("r3k3/8/8/8/8/8/8/4K3", "Draw")])
def test_a_flag_loses_unless_the_other_side_cannot_win(visitor, men, result):
    visitor.open(f"#play?game=chess&against=friend&fen={men}+w+-+-&clock=1%2B0&times=60,0.3")
    visitor.move("e1e2")
    visitor.sees("Black has run out of time")
    visitor.reload()
    visitor.sees(result)
    assert visitor.marked("movable") == []


def test_a_game_by_keyboard_alone(visitor):
    visitor.open("#play?game=chess&against=friend")
    visitor.keys("b", Keys.RIGHT, Keys.ENTER, Keys.UP, Keys.ENTER)
    assert visitor.browser.switch_to.active_element.get_attribute("aria-label") == "f3, white pawn"
    assert "f3. Black to move" in visitor.one(".board [aria-live]").get_attribute("textContent")
    visitor.keys("t", "e5", Keys.ENTER, "g4", Keys.ENTER, "Qh5", Keys.ENTER)
    visitor.sees('cannot play "Qh5"')
    visitor.keys(Keys.BACKSPACE, "4", Keys.ENTER)
    visitor.sees("Black mates")
    visitor.keys(Keys.ESCAPE, Keys.LEFT, Keys.LEFT, "f")
    assert visitor.text(".moves [aria-current]") == "e5"
    assert visitor.all(".board.flipped")
    visitor.keys("n")
    visitor.sees("New game", "dialog")


def test_a_file_that_does_not_come_can_be_tried_again(visitor, server):
    server.replaced["/data/weights/chess.nnue"] = None
    visitor.open("#play?game=chess&as=black")
    visitor.sees("could not be loaded")
    server.replaced.clear()
    visitor.press("Try again")
    visitor.sees("Black to move")
