"""The page of `annotate --html` and the picture of `diagram`, in Chromium."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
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
    for flag in [*flags.split(), "disable-sync", *["no-sandbox"] * is_root]:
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
