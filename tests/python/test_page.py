"""The pages of `annotate --html` and `book --html`, and the picture of `diagram`, in Chromium."""

import json
import os
import random
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

HOSTILE = "</title><script>document.title='taken'</script><img src=x onerror='alert(1)'> & co"
GAMES = f"""[Event "{HOSTILE}"]
[FEN "rn2k3/pp5r/6n1/8/2P5/8/P1bPPPP1/1N1QKBN1 w - - 0 7"]

7. Qxc2 {{{HOSTILE}}} Qxg6 Qxh7 Qxb7 Qxa7 Qxb8 Qxe8 8. Rxe8 Rxe2 Rxf2 Rxg2 Rxd2 Rxa2 Bh8 Bc3 0-1

[Variant "guschess"]

1. a2b3 e5 *
""".replace("1N1QKBN1", "bN1QKBN1")


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*flags.split(), "disable-sync", "window-size=1100,900", *["no-sandbox"] * is_root]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as browser:
        yield browser


def show(browser, file, call, text=""):
    file.write_bytes(subprocess.run(call, input=text.encode(), capture_output=True, check=True).stdout)
    browser.get(file.as_uri())


def men(board):
    """Such as {"e1": "wk"}."""
    script = "return [...arguments[0].querySelectorAll('use')].map(u => [u.x, u.y, u.href].map(a => a.baseVal.value ?? a.baseVal))"
    return {"abcdefgh"[x // 100] + str(8 - y // 100): id[1:] for x, y, id in board.parent.execute_script(script, board)}


def test_a_reader_steps_through_the_game_and_into_the_better_line(slavina, browser, tmp_path):
    show(
        browser,
        tmp_path / "page.html",
        [slavina, "annotate", "-", "--html", "--nodes", "500000", "--threads", "1"],
        GAMES,
    )
    game, other = browser.find_elements(By.TAG_NAME, "article")

    def current():
        return game.find_element(By.CSS_SELECTOR, "[aria-current]").text

    def arrows():
        return [number.text for number in game.find_elements(By.CSS_SELECTOR, ".arrows text")]

    assert (current(), men(game)["d1"], arrows()) == ("Start", "wq", [])
    browser.switch_to.active_element.send_keys(Keys.RIGHT, Keys.RIGHT)
    assert (current(), men(game)["g6"], arrows()) == ("Qxg6", "wq", ["1", "2"])
    game.find_element(By.CSS_SELECTOR, "[data-go=end]").click()
    assert (current(), men(game)["c3"], len(arrows())) == ("Bc3", "bb", 8)

    assert game.find_element(By.TAG_NAME, "aside").text.startswith("White turns a proven win into a proven loss.")
    refutation, better = game.find_elements(By.CSS_SELECTOR, "aside p")
    assert refutation.text.startswith("Refutation: 8. Rxe8") and better.text.startswith("Better: 7. Qxc2 Qxg6 Qxe8")
    refutation.find_element(By.CLASS_NAME, "move").click()
    assert men(game)["e8"] == "br"
    browser.switch_to.active_element.send_keys(Keys.LEFT)
    assert current() == "Qxe8??"

    error, last = game.find_elements(By.CSS_SELECTOR, ".graph button")
    assert error.get_attribute("class").split() == ["black", "error", "shown"]
    last.click()
    assert current() == "Bc3"

    better.find_elements(By.CLASS_NAME, "move")[2].click()
    assert (men(game)["e8"], men(game)["h7"]) == ("wq", "br")
    browser.switch_to.active_element.send_keys(Keys.LEFT, Keys.LEFT, Keys.LEFT)
    assert current() == "Start"

    other.find_element(By.CSS_SELECTOR, "[data-go=forward]").click()
    assert men(other)["b3"] == "wp" and other.find_elements(By.CLASS_NAME, "walls")
    assert not game.find_elements(By.CLASS_NAME, "walls")

    assert (
        browser.title
        == game.find_element(By.TAG_NAME, "h2").text
        == game.find_element(By.TAG_NAME, "i").text
        == HOSTILE
    )
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert browser.get_log("browser") == []


def test_a_diagram_is_a_picture_with_the_men_and_numbered_arrows(slavina, browser, tmp_path):
    show(browser, tmp_path / "board.svg", [slavina, "diagram", "--moves", "b3 c5 c4 bxc4 Bb2 Bxg7"])
    picture = browser.find_element(By.CSS_SELECTOR, ":root")
    assert picture.tag_name == "svg" and not browser.find_elements(By.TAG_NAME, "parsererror")
    assert (len(men(picture)), men(picture)["g7"]) == (30, "wb")
    assert all(man.size["height"] > 20 for man in picture.find_elements(By.TAG_NAME, "use"))
    assert [number.text for number in picture.find_elements(By.CSS_SELECTOR, "circle + text")] == ["1", "2", "3"]


def book(slavina, *args):
    return json.loads(subprocess.check_output([slavina, "book", "--json", *args]))


def press(browser, where, label):
    browser.find_element(By.XPATH, f"//*[@id='{where}']//button[text()='{label}']").click()


def status(browser):
    return browser.find_element(By.ID, "status").text


def test_every_defence_on_the_page_of_a_proof_is_answered_to_the_end_of_the_game(slavina, browser, tmp_path):
    show(browser, tmp_path / "b3.html", [slavina, "book", "--html", "--moves", "b3 c5"])
    board = browser.find_element(By.CSS_SELECTOR, "figure svg")
    assert status(browser) == "Proven: Black wins."
    browser.find_element(By.ID, "go").click()
    for square in ["b3", "c4"]:
        right, up = "abcdefgh".index(square[0]) - 3.5, int(square[1]) - 4.5
        side = board.size["width"] / 8.8
        ActionChains(browser).move_to_element_with_offset(board, right * side, -up * side).click().perform()
    press(browser, "moves", "Bb2")
    press(browser, "moves", "Bxg7")
    answer = book(slavina, "--moves", "b3 c5 c4 bxc4 Bb2 Bxg7")["best"]["algebraic"]
    assert browser.find_element(By.ID, "score").text.endswith(f"3. bxc4 Bb2 Bxg7\n4. {answer}")
    browser.find_element(By.ID, "back").click()
    assert men(board)["b2"] == "wb"

    play = "byId('restart').click(); while (!byId('go').disabled) byId('go').click(); return byId('status').textContent"
    ends = {browser.execute_script(play) for _ in range(100)}
    assert ends <= {"Black has no men left, and wins.", "Black has no move, and wins."}
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert browser.get_log("browser") == []


def test_the_page_shows_what_is_open_and_a_draw(slavina, browser, tmp_path):
    store = ["--no-book", "--book", tmp_path]
    for position in [["--moves", "e4"], ["--fen", "7k/8/8/8/8/8/8/K7 w - - 7 1"]]:
        subprocess.run([slavina, "prove", tmp_path, *position], check=True, capture_output=True)
    show(browser, tmp_path / "start.html", [slavina, "book", "--html", *store])
    assert status(browser) == "This position: open. 1 of 20 turns are proven to lose."
    assert len(browser.find_elements(By.CSS_SELECTOR, "#open button")) == 19
    press(browser, "moves", "e4")
    assert status(browser) == "Proven: Black wins."
    browser.find_element(By.ID, "restart").click()
    press(browser, "open", "d4")
    assert status(browser) == "This page knows nothing of this position."

    show(browser, tmp_path / "draw.html", [slavina, "book", "--html", *store, *position])
    for _ in range(3):
        browser.find_element(By.ID, "go").click()
    assert status(browser) == "Ten quiet series make a draw."


def test_the_rules_of_the_page_are_those_of_the_program(slavina, browser, tmp_path):
    show(browser, tmp_path / "e4.html", [slavina, "book", "--html", "--moves", "e4"])
    walk = """let state = {position: readFen(arguments[0]), fen: arguments[0], turns: []};
        const seen = [];
        for (const choice of arguments[1]) {
            if (outcome(state.position)) break;
            const moves = legalMoves(state.position);
            state = after(state, coordinates(moves[choice % moves.length]));
            if (!state.position.made) seen.push([state.fen, state.turns.flatMap(t => t.moves.map(m => m.name)).join(' ')]);
        }
        const ways = (at) => at.series > 3 || outcome(at) ? 1 : legalMoves(at).reduce((n, m) => n + ways(play(at, m)), 0);
        return [seen, ways(readFen(arguments[0]))];"""
    rng = random.Random(1)
    for fen in ["8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 3", "rn2k3/1P4p1/8/2pP1pP1/8/1q6/P5Np/R3KB2 w - c6f6 3 3"]:
        for _ in range(12):
            seen, ways = browser.execute_script(walk, fen, [rng.randrange(1000) for _ in range(25)])
            for reached, moves in seen:
                call = [slavina, "solve", "--nodes", "0", "--no-book", "--json", "--fen", fen, "--moves", moves]
                assert json.loads(subprocess.check_output(call))["fen"] == reached
        assert ways == int(subprocess.check_output([slavina, "perft", "1", "--fen", fen]).split()[-2])
