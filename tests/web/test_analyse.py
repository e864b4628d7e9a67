"""Analysis: lines, variations, pasted text, set-up, mates and reviews."""

import pytest
from selenium.webdriver.common.keys import Keys

HOSTILE = "<img src=x onerror=alert(1)>"


def test_what_is_proven_is_kept_apart_from_estimates(visitor):
    visitor.open("#analyse?game=chess&moves=f2f3,e7e5")
    visitor.sees("Estimate")
    visitor.wait(lambda: len(visitor.all(".lines .estimate")) == 3)
    visitor.move("g2g4")
    visitor.sees("Proven Black wins in 1 move")
    visitor.sees("Qh4#", ".lines button:has(.proven)")
    visitor.keys("p")
    visitor.sees("Black mates")


def test_the_network_knows_what_a_queen_is_worth(visitor):
    """WebAssembly has vector code of its own."""
    visitor.open("#analyse?game=chess&fen=rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR+w+-+-")
    visitor.wait(lambda: 3 < float(visitor.text(".verdict b") or 0) < 30)


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_variations_inside_a_series_survive_a_link_and_pgn(visitor):
    visitor.open("#analyse?game=progressive-italian&moves=e2e4,e7e5,b8c6,f1c4&at=2")
    visitor.keys("l")
    visitor.move("f7f6 d2d4")
    link = visitor.address()
    assert link == "#analyse?game=progressive-italian&moves=e2e4,e7e5,b8c6,(f7f6,d2d4),f1c4&at=6"
    pgn = visitor.saved_pgn()
    assert "1. e4 2. e5 Nc6 (2. e5 f6 3. d4) 3. Bc4 *" in pgn
    visitor.open("#analyse")
    visitor.paste(pgn)
    visitor.wait(lambda: visitor.address() == link.removesuffix("&at=6"))
    visitor.keys("v")
    visitor.sees("2. e5 f6")
    visitor.press("Make main line")
    assert "f7f6,(b8c6,f1c4),d2d4" in visitor.address()
    visitor.press("Delete from here")
    assert "f7f6" not in visitor.address()


def test_pasted_text_is_read_as_people_type_it_and_stays_text(visitor):
    visitor.open("#analyse?game=antichess")
    visitor.keys("l")
    visitor.paste(f'[White "{HOSTILE}"]\n\n1. b3?? {{{HOSTILE} [%clk 0:01:00]}}\n2. c5 c4\n3. b:c4 Ab2 A:g7')
    visitor.sees("3. bxc4 Bb2 Bxg7")
    visitor.reload()
    assert visitor.text(".moves").startswith(f"1. b3?? {HOSTILE} 2.")
    assert HOSTILE in visitor.text(".title")
    assert not visitor.all("main img")

    visitor.open("#analyse?game=chess")
    visitor.paste("1. e4 e5 2. Ke3 *\n\n1. d4 d5 2. c4 e6 *")
    visitor.sees("The text has 2 games", "dialog")
    visitor.press("Open")
    visitor.sees('cannot play "Ke3"', "dialog")
    visitor.choose("Found", "2. A game")
    visitor.press("Open")
    visitor.sees("2… e6")

    visitor.paste("4k3/8/8/8/8/8/8/9 w - -")
    visitor.sees("rank 1", "dialog")
    visitor.press("Cancel")
    visitor.paste("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    visitor.wait(lambda: len(visitor.men()) == 3)


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_position_is_set_up_and_its_mate_is_found(visitor):
    visitor.open("#analyse?game=progressive-italian")
    visitor.keys("l")
    visitor.press("Set up")
    visitor.press("Clear")
    visitor.press("Done")
    visitor.sees("0 kings", ".editor")
    for man, squares in [("white king", "g6"), ("black king", "h8"), ("white rook", "a1")]:
        visitor.press(man)
        visitor.square(squares).click()
    visitor.choose("To move", "Black")
    visitor.choose("To move", "White")
    visitor.press("Done")
    visitor.sees("3 moves left")
    visitor.press("Find a mate")
    visitor.sees("White mates: 3.")
    visitor.keys(Keys.END)
    visitor.sees("White wins")
    visitor.open("#analyse?game=progressive-scottish&moves=e2e4")
    visitor.press("Find a mate")
    visitor.sees("Black has no mate in this series")
    visitor.press("Threat")
    visitor.sees("White threatens 3.")


def test_a_review_has_a_graph_the_errors_and_their_refutations(visitor):
    visitor.open("#analyse?game=chess&moves=e2e4,e7e5,d1h5,b8c6,f1c4,g8f6,a2a3")
    visitor.keys("l")
    visitor.press("Review")
    visitor.sees("3… Nf6?? Black walks into a proven loss", ".errors")
    visitor.reload()
    assert len(visitor.all(".graph button")) == 7
    visitor.keys(Keys.HOME, "e")
    visitor.sees("3… Nf6??")
    visitor.keys("r")
    visitor.sees("White mates")
    assert "Nf6 $4 {Black walks into a proven loss." in visitor.saved_pgn().replace("\n", " ")


def test_leaving_in_the_middle_of_a_review_leaves_no_search_behind(visitor):
    visitor.open("#analyse?game=chess&moves=e2e4,e7e5,g1f3,b8c6,f1b5,a7a6,b5a4,g8f6")
    visitor.browser.execute_script("""
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (request) { window.requests++; postMessage.call(this, request) };
    """)
    visitor.press("Review")
    visitor.wait(lambda: visitor.all("progress:not([value='0'])"))
    visitor.browser.execute_script("window.requests = 0; location.hash = 'play'")
    visitor.one(".stage.play")
    assert visitor.browser.execute_script("return requests") == 0
