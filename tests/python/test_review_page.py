"""The page of `annotate --html`, in a browser."""

import signal
import subprocess

import pytest
from browsing import (
    DESKTOP,
    LANDSCAPE,
    PHONE,
    find,
    is_on_screen,
    is_self_contained,
    keys,
    marked,
    men,
    square,
    text,
    texts,
    visit,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

HOSTILE = "</title><script>document.title='taken'</script><img src=x onerror='alert(1)'> & co"
GAMES = f"""[Event "{HOSTILE}"]
[FEN "rn2k3/pp5r/6n1/8/2P5/8/P1bPPPP1/bN1QKBN1 w - - 0 7"]

7. Qxc2 {{{HOSTILE}}} Qxg6 Qxh7 Qxb7 Qxa7 Qxb8 Qxe8 8. Rxe8 Rxe2 Rxf2 Rxg2 Rxd2 Rxa2 Bh8 Bc3 0-1

[Variant "guschess"]

1. a2b3 e5 *

[Event "Misprint <b>"]
[Variant "chess"]

1. e4 Ke5 *

[Event "Notes"]
[Variant "chess"]

1. f3 $6 $17 {{[%clk 0:02:59]}} (1. e4 $146 e5 (1... c5 2. Ke5 d5) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#)
1... e5 {{+0.07/7 0.042s, natural}} 2. g4 Qh4# 0-1
"""


@pytest.fixture(scope="module")
def page(slavina, tmp_path_factory):
    file = tmp_path_factory.mktemp("review") / "page.html"
    call = [slavina, "annotate", "-", "--html", "--nodes", "100000", "--threads", "1"]
    done = subprocess.run(call, input=GAMES.encode(), capture_output=True, check=False)
    assert done.returncode == 1
    file.write_bytes(done.stdout)
    return file


def current(browser):
    return text(browser, ".move[aria-current]")


def press(browser, action):
    find(browser, f"[data-action={action}]").click()


def test_the_keys_lead_through_a_game_to_its_errors_and_into_their_lines(browser, page):
    visit(browser, page)
    assert [current(browser), men(browser)["d1"]] == ["Start", "wq"]
    keys(browser, Keys.RIGHT, Keys.RIGHT)
    assert [current(browser), men(browser)["g6"], texts(browser, ".arrows text")] == ["Qxg6", "wq", ["1", "2"]]
    assert text(browser, "#state .muted") == "White to play move 3 of series 7"
    keys(browser, Keys.END)
    assert [current(browser), men(browser)["c3"]] == ["Bc3", "bb"]
    keys(browser, Keys.HOME, "n")
    assert current(browser) == "Qxe8??"
    assert text(browser, "#state .verdict") == "White turns a proven win into a proven loss."
    keys(browser, "r")
    assert [men(browser)["e8"], text(browser, "#state .badge")] == ["br", "Refutation"]
    keys(browser, Keys.END)
    assert text(browser, "#state .muted") == text(browser, ".refutation .end") == "0-1: Black has no men left"
    keys(browser, "b", Keys.DOWN)
    assert text(browser, "#state b").startswith("7. Qxc2 Qxg6 Qxe8")
    assert text(browser, ".better .end").startswith("1-0: White has no")
    keys(browser, Keys.UP)
    assert current(browser) == "Start"
    keys(browser, "n", "b", Keys.ESCAPE)
    assert current(browser) == "Qxe8??"

    error, last = browser.find_elements(By.CSS_SELECTOR, ".graph button")
    assert error.get_attribute("class").split() == ["black", "error", "shown"]
    last.click()
    assert current(browser) == "Bc3"
    assert browser.title == text(browser, "article h2") == text(browser, ".comment") == HOSTILE
    assert is_self_contained(browser)


def test_the_index_has_every_game_and_the_keys_move_the_one_in_view(browser, page):
    visit(browser, page)
    assert text(browser, "#index summary") == "4 games, of which 1 could not be read"
    assert texts(browser, "#index .badge") == [
        "0-1, 1 error",
        "no result, no errors",
        "could not be read",
        "0-1, 1 error",
    ]
    browser.find_element(By.LINK_TEXT, "Game 2").click()
    WebDriverWait(browser, 10).until(lambda _: browser.title == "Game 2")
    keys(browser, Keys.RIGHT)
    assert [current(browser), men(browser)["b3"], len(marked(browser, "area"))] == ["a2b3", "wp", 40]
    keys(browser, "]", Keys.RIGHT)
    assert browser.title == "Misprint <b>" and not find(browser, ".board").is_displayed()
    assert 'cannot play "Ke5"' in find(browser, ".result").text
    keys(browser, "]")
    assert [current(browser), marked(browser, "area")] == ["Start", []]
    assert is_self_contained(browser)


def test_the_records_own_notes_are_all_there_and_its_variations_can_be_played(browser, page):
    visit(browser, page, "#game=4")
    assert texts(browser, ".mark") == ["∓", "N"]
    assert texts(browser, ".comment") == ["2. Ke5 d5", "natural"]
    assert texts(browser, ".variation > .end") == ["cannot be played", "1-0: White mates"]
    keys(browser, Keys.RIGHT)
    assert [current(browser), text(browser, "#state .muted")] == ["f3?!", "Black to play move 1 · clock 0:02:59"]
    keys(browser, "v", Keys.END)
    assert [current(browser), marked(browser, "check")] == ["Qxf7#", ["e8"]]
    find(browser, ".variation .variation .move").click()
    assert [men(browser)["e4"], men(browser)["c5"], men(browser)["e7"]] == ["wp", "bp", "bp"]
    keys(browser, Keys.ESCAPE, Keys.RIGHT)
    assert text(browser, "#state .muted").endswith("+0.07/7 0.042s")
    assert float(text(browser, ".better .end")) < 1


def test_the_address_holds_the_position_and_the_side(browser, page):
    visit(browser, page, "#game=4")
    keys(browser, Keys.RIGHT, Keys.RIGHT, "n", "f")
    browser.refresh()
    assert current(browser) == "g4??"
    assert square(browser, "a1").location["y"] < square(browser, "a8").location["y"]
    for earlier in ["e5", "Start"]:
        browser.back()
        WebDriverWait(browser, 10).until(lambda _, move=earlier: current(browser) == move)
    for address in ["#game=9", "#move=999", "#game=<b>&move=-1", "#move=length"]:
        visit(browser, page, address)
        assert current(browser) == "Start" and "does not have" in text(browser, "#message")
    assert is_self_contained(browser)


@pytest.mark.parametrize("size", [DESKTOP, PHONE, LANDSCAPE])
def test_the_board_the_move_and_the_buttons_share_one_screen(browser, page, size):
    visit(browser, page, size=size)
    for action, move in [("nextError", "Qxe8??"), ("refutation", "Rxe8"), ("leave", "Qxe8??"), ("end", "Bc3")]:
        press(browser, action)
        assert current(browser) == move
        assert all(is_on_screen(browser, part) for part in [".board", ".stage-state", ".stage-controls"])
    assert is_self_contained(browser)


def test_a_review_that_is_interrupted_leaves_a_page_that_works_and_says_so(slavina, browser, tmp_path):
    call = [slavina, "annotate", "-", "--html", "--nodes", "100", "--variant", "chess"]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        program.stdin.write(b'[Event "One"]\n\n1. e4 e5 *\n\n[Event "Two"]\n\n1. d4\n')
        program.stdin.flush()
        written = b""
        while not written.endswith(b"</article>\n"):
            written += program.stdout.readline() or pytest.fail("the page has no game")
        program.send_signal(signal.SIGINT)
        written += program.stdout.read()
    for cut, games in [(len(written), "1 game"), (written.rindex(b"e5"), "no games")]:
        (tmp_path / "cut.html").write_bytes(written[:cut])
        visit(browser, tmp_path / "cut.html")
        keys(browser, Keys.END)
        assert find(browser, "#cut").text == f"The review was stopped before its end. This page has {games}."
        assert men(browser).get("e5") == ("bp" if games == "1 game" else None)
        assert is_self_contained(browser)
