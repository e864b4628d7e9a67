"""The page of `book --html`, in a browser."""

import base64
import json
import random
import shlex
import subprocess

import pytest
from browsing import (
    DESKTOP,
    LANDSCAPE,
    PHONE,
    click,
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
from conftest import ROOT
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

ENDS = {side: {f"{side} has no men left, and wins.", f"{side} has no move, and wins."} for side in ["White", "Black"]}


def write(slavina, file, *args):
    file.write_bytes(subprocess.check_output([slavina, "book", "--html", *args]))
    return file


def book(slavina, *args):
    return json.loads(subprocess.check_output([slavina, "book", "--json", *args]))


@pytest.fixture(scope="module")
def solution(slavina, tmp_path_factory):
    return write(slavina, tmp_path_factory.mktemp("book") / "solution.html")


@pytest.fixture(scope="module")
def b3(slavina, tmp_path_factory):
    return write(slavina, tmp_path_factory.mktemp("book") / "b3.html", "--moves", "b3 c5")


def status(browser):
    WebDriverWait(browser, 30, 0.05).until(lambda _: find(browser, "#state").get_attribute("aria-busy") == "false")
    return text(browser, "#status")


def choose(browser, label):
    browser.find_element(By.XPATH, f"//*[@id='choices']//button[text()='{label}']").click()


def go_to(browser, moves):
    script = """const done = arguments[1];
        addEventListener("hashchange", () => done(), { once: true });
        location.hash = "moves=" + arguments[0]"""
    browser.execute_async_script(script, moves)


def test_the_first_screen_has_the_main_line_to_the_end_of_the_game(browser, solution):
    visit(browser, solution)
    assert status(browser) == "Proven: White wins, by series 14."
    assert text(browser, "#score p.ahead").startswith("1. a3 2. c6 Qa5 3. e4 Ra2 Qg4 4. Qxd2 Qxf2 Qxe1 Qxc1 5. ")
    for _ in range(11):
        keys(browser, Keys.DOWN)
        assert status(browser).startswith("Proven: White wins")
    keys(browser, Keys.END)
    assert status(browser) in ENDS["White"]
    assert is_self_contained(browser)


def test_each_losing_first_move_is_answered_to_the_end_of_the_game(slavina, browser, solution):
    visit(browser, solution)
    assert text(browser, "#choices p") == "19 of 20 turns are proven to lose."
    for lost in book(slavina)["lost"]:
        go_to(browser, lost["turn"])
        assert status(browser) == f"Proven: Black wins, by series {lost['within']}."
        assert text(browser, "#score p.ahead").startswith(f"2. {lost['reply']['algebraic']} 3.")
        assert texts(browser, "#score p")[-1] in ENDS["Black"]


def test_inside_a_series_a_win_lasts_only_while_the_proven_turn_can_be_finished(slavina, browser, solution, tmp_path):
    for file, start in [
        (solution, "a2a3,c7c6,d8a5,"),
        (write(slavina, tmp_path / "p.html", "--moves", "a3 c6 Qa5"), ""),
    ]:
        visit(browser, file)
        for moves, expected in [
            ("b2b4", "Proven: Black wins"),
            ("a1a2", "Proven: White wins"),
            ("a1a2,e2e4,d1g4", "Proven: White wins"),
            ("a1a2,e2e4,d1h5", "Proven: Black wins"),
            ("g2g4", "Finish the series"),
            ("g2g4,b1c3,c3d5", "This page has no proof"),
        ]:
            go_to(browser, start + moves)
            assert status(browser).startswith(expected), moves


def test_where_an_answer_does_not_fit_the_command_makes_a_page_that_has_it(slavina, browser, solution, tmp_path):
    visit(browser, solution, "#moves=c2c3,d7d5,d5d4")
    leave_the_page = """const action = (name) => document.querySelector(`[data-action=${name}]`);
        const hasLeft = () => document.getElementById("command");
        let seed = 1;
        window.Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
        history.pushState = history.replaceState = () => {};
        for (let games = 0; games < 100 && !hasLeft(); games++) {
            dispatchEvent(new Event("hashchange"));
            // Turning the board also ends the playing out of a series.
            while (action("random").getAttribute("aria-disabled") === "false" && !hasLeft()) {
                for (const name of ["random", "flip"]) action(name).click();
            }
        }"""
    browser.execute_script(leave_the_page)
    position = men(browser)
    program, command, html, *args, arrow, _ = shlex.split(text(browser, "#command"))
    assert [program, command, html, arrow] == ["slavina", "book", "--html", ">"]
    visit(browser, write(slavina, tmp_path / "next.html", *args))
    assert men(browser) == position and status(browser).startswith("Proven: Black wins")
    keys(browser, Keys.END)
    assert status(browser) in ENDS["Black"]


def test_every_defence_on_the_page_of_a_small_proof_is_answered(slavina, browser, b3):
    visit(browser, b3)
    assert status(browser).startswith("Proven: Black wins")
    keys(browser, "t")
    assert [marked(browser, "must"), marked(browser, "victim")] == [["b3"], ["c4"]]
    click(browser, "a2")
    assert text(browser, "#message") == "Capture is compulsory: bxc4."
    click(browser, "b3", "c4")
    choose(browser, "Bb2")
    choose(browser, "Bxg7")
    status(browser)
    assert text(browser, "#played") == "4. " + book(slavina, "--moves", "b3 c5 c4 bxc4 Bb2 Bxg7")["best"]["algebraic"]
    keys(browser, Keys.UP, Keys.LEFT)
    assert men(browser)["b2"] == "wb"

    play = """const action = (name) => document.querySelector(`[data-action=${name}]`);
        const ends = new Set();
        history.pushState = history.replaceState = () => {};
        for (let game = 0; game < 40; game++) {
            for (const name of ["start", "best"]) action(name).click();
            while (action("random").getAttribute("aria-disabled") === "false") action("random").click();
            action("flip").click();
            ends.add(document.getElementById("status").textContent);
        }
        return [...ends]"""
    assert set(browser.execute_script(play)) <= ENDS["Black"]
    assert is_self_contained(browser)


def test_the_address_holds_the_line_and_the_side(browser, b3):
    visit(browser, b3)
    keys(browser, "t")
    click(browser, "b3", "c4")
    keys(browser, "f")
    assert browser.current_url.endswith("#moves=c5c4,b3c4&flip")
    browser.refresh()
    assert men(browser)["c4"] == "wp" and square(browser, "a1").location["y"] < square(browser, "a8").location["y"]
    browser.back()
    WebDriverWait(browser, 10).until(lambda _: men(browser)["c4"] == "bp")
    visit(browser, b3, "#moves=c5c4,<b>a2a3</b>")
    assert men(browser)["c4"] == "bp" and text(browser, "#message").endswith("cannot be played here: <b>a2a3</b>")


@pytest.mark.parametrize("size", [DESKTOP, PHONE, LANDSCAPE])
def test_a_pawn_promotes_by_clicks_and_all_that_matters_is_on_one_screen(slavina, browser, tmp_path, size):
    visit(browser, write(slavina, tmp_path / "pawn.html", "--fen", "8/P7/8/8/8/8/7p/8 w - - 0 3"), size=size)
    click(browser, "a7", "a8")
    find(browser, ".promotion [data-piece=k]").click()
    assert [men(browser)["a8"], text(browser, "#played")] == ["wk", "3. a8=K"]
    assert text(browser, "#due") == "White to play move 2 of 3"
    assert all(is_on_screen(browser, part) for part in [".board", ".stage-state", ".stage-controls"])
    assert is_self_contained(browser)


def test_the_page_shows_what_is_open_and_a_draw(slavina, browser, tmp_path):
    store = ["--no-book", "--book", str(tmp_path / "my <proofs>")]
    for position in [["--moves", "e4"], ["--fen", "7k/8/8/8/8/8/8/K7 w - - 7 1"]]:
        subprocess.run([slavina, "prove", store[-1], *position], check=True, capture_output=True)
    visit(browser, write(slavina, tmp_path / "start.html", *store))
    assert [status(browser), text(browser, "#choices p")] == [
        "This position is open.",
        "1 of 20 turns are proven to lose.",
    ]
    assert len(texts(browser, "#choices .row:nth-of-type(1) button")) == 19
    choose(browser, "e4")
    assert status(browser).startswith("Proven: Black wins")
    keys(browser, Keys.HOME)
    choose(browser, "d4")
    assert status(browser) == "This page has no proof for this position."
    assert shlex.split(text(browser, "#command")) == ["slavina", "solve", *store, "--moves", "d4"]

    visit(browser, write(slavina, tmp_path / "draw.html", *store, *position))
    assert status(browser) == "Proven: a draw."
    keys(browser, "t", "t")
    assert status(browser) == "Ten quiet series make a draw."


def test_the_rules_of_the_page_are_those_of_the_program(slavina, browser, b3):
    visit(browser, b3)
    module = base64.b64encode((ROOT / "src/cli/commands/book/rules.js").read_bytes()).decode()
    walk = """const [module, fen, choices, done] = arguments;
      import("data:text/javascript;base64," + module).then(({ algebraic, legalMoves, outcome, play, readFen, writeFen }) => {
        let position = readFen(fen);
        const names = [];
        const seen = [];
        for (const choice of choices) {
            if (outcome(position)) break;
            const moves = legalMoves(position);
            names.push(algebraic(position, moves[choice % moves.length]));
            position = play(position, moves[choice % moves.length]);
            if (!position.made) seen.push([writeFen(position), names.join(" ")]);
        }
        const ways = (at) => at.series > 3 || outcome(at) ? 1 : legalMoves(at).reduce((n, m) => n + ways(play(at, m)), 0);
        done([seen, ways(readFen(fen))]);
      });"""
    rng = random.Random(1)
    for fen in ["8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 3", "rn2k3/1P4p1/8/2pP1pP1/8/1q6/P5Np/R3KB2 w - c6f6 3 3"]:
        for _ in range(12):
            seen, ways = browser.execute_async_script(walk, module, fen, [rng.randrange(1000) for _ in range(25)])
            for reached, moves in seen:
                call = [slavina, "solve", "--nodes", "0", "--no-book", "--json", "--fen", fen, "--moves", moves]
                assert json.loads(subprocess.check_output(call))["fen"] == reached
        assert ways == int(subprocess.check_output([slavina, "perft", "1", "--fen", fen]).split()[-2])
