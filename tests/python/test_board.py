"""The board that the site and the exported pages share, and the picture of `diagram`, in a browser."""

import subprocess

import pytest
from browsing import PHONE, click, find, is_self_contained, keys, marked, men, square, texts, visit
from conftest import ROOT
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

VIEW = {"fen": "1n5k/P7/8/8/8/8/4P3/K7", "moves": ["e2e3", "e2e4", "a7a8q", "a7a8n", "a7a8k", "a7b8q", "a7b8r"]}


@pytest.fixture
def board(browser, tmp_path):
    style, pieces, script = [(ROOT / "src/html" / name).read_text() for name in ["style.css", "pieces.svg", "board.js"]]
    (tmp_path / "board.html").write_text(f"""<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">
        <meta name="viewport" content="width=device-width"><style>{style}</style><body>{pieces}<div id="root"></div>
        <script type="module">{script}
        window.heard = [];
        const hear = (...words) => heard.push(words.map(String).join(" "));
        window.board = new Board(document.getElementById("root"), {{ onMove: hear, onRefuse: hear, onEdit: hear }});
        </script>""")
    visit(browser, tmp_path / "board.html", size=PHONE)
    show(browser, VIEW)
    yield browser
    assert is_self_contained(browser)


def show(browser, view):
    browser.execute_script("board.show(arguments[0])", view)


def heard(browser):
    return browser.execute_script("return heard.splice(0)")


def drag(browser, kind, start, end):
    actions = ActionBuilder(browser, mouse=PointerInput(kind, kind), duration=0)
    actions.pointer_action.move_to(start).pointer_down().move_to(end).pointer_up()
    actions.perform()


def test_clicks_choose_a_move_of_the_list_and_report_any_other(board):
    click(board, "e2")
    assert [marked(board, "selected"), marked(board, "target")] == [["e2"], ["e3", "e4"]]
    show(board, VIEW)
    click(board, "e4", "e2", "e5", "a1", "h8", "e2", "e2")
    assert heard(board) == ["e2e4", "e2 e5", "a1 null"]
    assert [marked(board, "selected"), men(board)["e2"]] == [[], "wp"]


@pytest.mark.parametrize("kind", ["mouse", "touch"])
@pytest.mark.parametrize("flipped", [False, True])
def test_a_man_is_dragged_and_a_pawn_gets_the_promotions_of_the_list(board, kind, flipped):
    board.execute_script("board.flipped = arguments[0]", flipped)
    drag(board, kind, square(board, "e2"), square(board, "e4"))
    assert heard(board) == ["e2e4"]
    for name in ["a7", "a8"]:
        drag(board, kind, square(board, name), square(board, name))
    buttons = board.find_elements(By.CSS_SELECTOR, ".promotion button")
    assert [button.accessible_name for button in buttons] == ["queen", "knight", "king"] and heard(board) == []
    assert buttons[0].location == square(board, "a8").location
    buttons[2].click()
    drag(board, kind, square(board, "a7"), square(board, "b8"))
    ActionChains(board).move_to_element(square(board, "e4")).click().perform()
    assert heard(board) == ["a7a8k"] and texts(board, ".promotion") == []


def test_the_keyboard_alone_makes_any_move_and_a_screen_reader_is_told_of_it(board):
    keys(board, Keys.TAB, Keys.ENTER, Keys.UP)
    assert board.switch_to.active_element.accessible_name == "e3, legal move"
    assert texts(board, ".board [aria-live]") == ["white pawn on e2 can go to e3, e4"]
    keys(board, Keys.UP, Keys.SPACE, "m", Keys.ENTER, "m", Keys.ENTER, Keys.DOWN, Keys.ENTER)
    assert heard(board) == ["e2e4", "a7a8n"]
    keys(board, Keys.DOWN, Keys.ENTER, Keys.UP, Keys.ENTER, Keys.ESCAPE, Keys.RIGHT)
    assert board.switch_to.active_element.accessible_name == "b8, black knight" and heard(board) == []


def test_men_are_set_up_by_the_palette_by_dragging_and_by_keys(board):
    show(board, {"fen": "8/8/8/8/8/8/8/K7", "editing": True})
    board.execute_script("document.body.append(board.palette())")
    drag(board, "mouse", find(board, "[data-tool=bq]"), square(board, "h8"))
    drag(board, "mouse", square(board, "a1"), square(board, "b1"))
    drag(board, "mouse", square(board, "h8"), find(board, "[data-tool=wk]"))
    find(board, "[data-tool=wp]").click()
    click(board, "a2", "a2")
    board.execute_script("board.focus()")
    keys(board, "n", Keys.DELETE)
    ranks = ["7q/8/K7", "7q/8/1K6", "8/8/1K6", "8/P7/1K6", "8/8/1K6", "8/n7/1K6", "8/8/1K6"]
    assert heard(board) == [placement.replace("/", "/8/8/8/8/8/", 1) for placement in ranks]


def test_after_any_change_of_the_position_each_man_is_drawn_once_on_his_square(board):
    drawn = """document.getAnimations().forEach((animation) => animation.finish());
        const done = arguments[0];
        const place = (piece) => {
            const { left, top, width } = piece.getBoundingClientRect();
            return [document.elementFromPoint(left + width / 2, top + width / 2).dataset.square, piece.firstChild.href.baseVal.slice(1)];
        };
        requestAnimationFrame(() => setTimeout(() => done([...document.querySelectorAll(".board .piece")].map(place))));"""
    for fen, last in [
        ("1Q5k/8/8/8/8/8/4P3/K7", "a7b8q"),
        ("r3k2r/8/8/8/8/8/8/R3K2R", ""),
        ("r3k2r/8/8/8/8/8/8/R4RK1", "e1g1"),
    ]:
        show(board, {"fen": fen, "last": [last] if last else []})
        board.execute_script("board.flipped = !board.flipped")
        assert sorted(map(tuple, board.execute_async_script(drawn))) == sorted(men(board).items())
    assert len(men(board)) == 6 and marked(board, "last") == ["e1", "g1"]


def test_a_diagram_is_a_picture_with_the_men_and_numbered_arrows(slavina, browser, tmp_path):
    file = tmp_path / "board.svg"
    file.write_bytes(subprocess.check_output([slavina, "diagram", "--moves", "b3 c5 c4 bxc4 Bb2 Bxg7"]))
    visit(browser, file)
    assert find(browser, ":root").tag_name == "svg" and texts(browser, "parsererror") == []
    drawn = browser.find_elements(By.CSS_SELECTOR, ":root > use")
    assert len(drawn) == 30 and all(man.size["height"] > 20 for man in drawn)
    assert find(browser, "use[x='600'][y='100']").get_dom_attribute("href") == "#wb"
    assert texts(browser, "circle + text") == ["1", "2", "3"]
