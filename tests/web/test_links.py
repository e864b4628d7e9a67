"""The address as the state, the first download, and small screens."""

from urllib.parse import quote

import pytest
from conftest import SITE
from selenium.webdriver.common.keys import Keys

HOSTILE = "<img src=x onerror=alert(1)>"
SCREENS = [
    "#play?moves=b2b3,c7c5,c5c4&clock=5%2B3",
    "#analyse?game=guschess&moves=e2e4",
    "#solution",
    "#drill",
    "#puzzles",
]


def test_the_first_board_needs_less_than_two_megabytes_and_no_other_host(visitor, server):
    visitor.open()
    visitor.wait(lambda: visitor.marked("movable"))
    files = {SITE / (path[1:] or "index.html") for path in server.asked}
    assert sum(file.stat().st_size for file in files) < 2_000_000
    visitor.move("e2e4")
    visitor.sees("3 moves left")
    assert not [path for path in server.asked if "book" in path or "proof" in path]
    fetched = visitor.browser.execute_script("return performance.getEntriesByType('resource').map(it => it.name)")
    assert all(name.startswith(visitor.origin) for name in fetched)


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_reload_back_and_a_link_return_to_the_same_position(visitor):
    visitor.open("#play?against=friend")
    visitor.move("b2b3 c7c5")
    inside_series = visitor.men()
    visitor.move("c5c4")
    visitor.browser.back()
    visitor.wait(lambda: visitor.men() == inside_series)
    visitor.browser.forward()
    visitor.sees("bxc4")
    visitor.keys(Keys.LEFT, "f")
    link = visitor.address()
    assert link == "#play?against=friend&flip=1&moves=b2b3,c7c5,c5c4&at=2"
    visitor.one("nav a[data-screens=puzzles]").click()
    visitor.one(".stage.puzzles")
    visitor.one("nav a[data-screens=play]").click()
    visitor.wait(lambda: visitor.men() == inside_series)
    visitor.open(link)
    assert visitor.men() == inside_series
    assert visitor.all(".board.flipped")


def test_a_bad_link_gets_a_message_and_stays_text(visitor):
    visitor.open()
    for address, reason in [
        (f"#play?moves=e2e4,{quote(HOSTILE)}", "cannot"),
        (f"#analyse?game={quote(HOSTILE)}", HOSTILE),
        ("#analyse?fen=8/8+w+1", "2 ranks"),
        ("#analyse?moves=e2e4,)", '")"'),
        ("#analyse?moves=e2e4&at=7", "from 0 to 1"),
        ("#play?game=guschess&areas=a1-h8", "8x8"),
        ("#play?level=99", "from 0 to 20"),
        ("#play?clock=soon", "5+3"),
        ("#solution?moves=e2e5", "e2e5"),
        ("#puzzles?id=%ff", "no puzzle"),
        ("#constructor", "no screen"),
    ]:
        visitor.browser.execute_script("location.hash = arguments[0]", address)
        visitor.sees(reason, "#alert")
        visitor.wait(lambda: visitor.marked("movable"))
        assert not visitor.all("#alert img")


@pytest.mark.parametrize("size", ["phone", "landscape"])
def test_the_board_the_state_and_the_current_move_fit_a_phone(visitor):
    overflow = """
        const boxes = [...document.querySelectorAll('.board, .stage-state, .stage-controls')];
        const beyond = ({ right, bottom }) => Math.max(right - innerWidth, bottom - innerHeight);
        const { scrollWidth } = document.documentElement;
        return Math.max(scrollWidth - screen.width, ...boxes.map(it => beyond(it.getBoundingClientRect())));
    """
    for address in SCREENS:
        visitor.open(address)
        assert visitor.browser.execute_script(overflow) <= 0, address
        assert visitor.one(".board").size["width"] >= 300


def test_every_control_has_a_name_and_the_theme_is_kept(visitor):
    nameless = """
        const named = it => it.textContent.trim() || it.ariaLabel || it.title || it.labels?.length;
        return [...document.querySelectorAll('button, a, input, select')].filter(it => !named(it)).map(it => it.outerHTML);
    """
    for address in SCREENS:
        visitor.open(address)
        assert visitor.browser.execute_script(nameless) == []
    before = visitor.one("body").value_of_css_property("background-color")
    visitor.one("#theme").click()
    visitor.reload()
    assert visitor.one("body").value_of_css_property("background-color") != before
