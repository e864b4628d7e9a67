"""The searches of the Python package, and how they live with threads, signals and processes."""

import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import chess
import pytest
from slavina import VARIANTS, Engine, Game, InvalidProofError, Record, Tables, Turn, Verdict, verify

AFTER_E4 = Game("progressive-giveaway").after("e4")
ROOK_ENDING = "k7/8/1K6/8/8/8/8/7R w - - 0 1"
HUGE_SERIES = "8/8/8/8/8/8/7p/RNBQK3 w - - 0 41"
AN_HOUR = 3_600_000


@pytest.fixture(scope="module")
def engine():
    return Engine(hash=16)


@pytest.mark.parametrize("variant", VARIANTS)
def test_one_engine_answers_as_the_program_does_in_every_variant(slavina, engine, variant):
    game = Game(variant).after("h3")
    report = engine.analyse(game, nodes=3000, multipv=2)
    flags = f"--variant {variant} --moves h3 --nodes 3000 --multipv 2 --threads 1 --hash 16 --json"
    row = json.loads(subprocess.check_output([slavina, "analyse", *flags.split()]))
    found = [str(report.best), report.result, report.score, report.nodes, report.safe, list(map(str, report.pv))]
    assert found == [row.get(key) for key in ("best", "result", "score", "nodes", "safe", "pv")]
    assert [str(line.turn) for line in report.lines] == [line["best"] for line in row["lines"]]
    assert pickle.loads(pickle.dumps(report)) == report
    assert game.after(engine.analyse(game, nodes=1).best).side == "white"
    assert game.after(engine.play(game, movetime=5).best).side == "white"


def test_a_game_that_is_over_has_no_best_turn(engine):
    report = engine.analyse(Game("chess").after("f3 e5 g4 Qh4"))
    assert (report.best, report.pv, report.result, report.within) == (None, [], "loss", 0)


def test_a_turn_is_rated_and_a_record_annotated(engine):
    game = Game("chess").after("f3 e5")
    report = engine.rate(game, "g4", depth=2)
    assert (report.result, report.pv) == ("loss", [Turn("g2g4"), Turn("d8h4")])
    record = Record(game.after("g4 Qh4"), {"White": "A"})
    assert "g4 $4 {White walks into a proven loss." in str(engine.annotate(record, nodes=2000)).replace("\n", " ")
    assert record.notes == []


def test_the_mate_finder_agrees_with_the_safe_turns(engine):
    game = Game("progressive-italian").after("f3 e5 Nc6 Kf2 Kg3")
    safe = [turn for turn in game.legal_turns() if engine.find_mate(game.after(turn)).exists is False]
    assert list(game.legal_turns(safe=True)) == safe
    assert game.count_turns(safe=True) == len(safe) < game.count_turns()
    two_rooks = Game("progressive-scottish", "7k/6pp/8/8/8/8/8/RR2K3 w - - 0 1")
    assert engine.find_mate(two_rooks, all=True).turns == [Turn("a1a8"), Turn("b1b8")]
    assert engine.find_mate(two_rooks, duals=True).is_unique is False


def test_the_book_has_the_solution(engine):
    page = engine.book(Game("progressive-giveaway"))
    assert (page.result, page.best, len(page.won), len(page.lost)) == ("win", Turn("a2a3"), 1, 19)
    assert Engine(book=False).analyse(Game("progressive-giveaway"), nodes=1).result == "unknown"


def test_a_proof_is_saved_checked_and_used(slavina, engine, tmp_path):
    file = tmp_path / "e4.proof"
    report = engine.solve(AFTER_E4, proof=file)
    checked = verify(tmp_path, AFTER_E4)
    assert (report.result, checked.result, verify(file).result) == ("win", "win", "unknown")
    assert [(proof.file, proof.game) for proof in checked.proofs] == [(file, AFTER_E4)]
    subprocess.run([slavina, "verify", file, "--moves", "e4", "--expect", "win"], check=True)
    assert Engine(book=False, store=file).solve(AFTER_E4, nodes=1).result == "win"

    saved = file.read_bytes()
    with pytest.raises(OSError, match="is left as it is"):
        engine.solve(AFTER_E4.root().after("d4"), proof=file)
    assert file.read_bytes() == saved
    file.write_bytes(saved[:-20] + b"x" + saved[-19:])
    with pytest.raises(InvalidProofError, match=r"e4\.proof"):
        verify(file)


def test_tables_are_made_probed_and_searched_with(tmp_path):
    ready = []
    tables = Tables.build(tmp_path, "chess", ["KRvK"], progress=ready.append)
    assert ready == tables.endings() == Tables(tmp_path).endings() and "KRvK" in ready
    assert (tables.probe(Game("chess", ROOK_ENDING)), tables.probe(Game("chess"))) == (Verdict("win", 1), None)
    assert Engine(tables=tmp_path).solve(Game("chess", "8/8/8/3k4/8/8/8/K6R w - - 0 1"), nodes=1).result == "win"
    with pytest.raises(ValueError, match="is a table of chess"):
        tables.probe(Game("guschess", ROOK_ENDING))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda engine: Engine(threads=0), ValueError, "threads: 0 is no whole number from 1 to 256"),
        (lambda engine: Engine(hash=2**70), ValueError, "hash: "),
        (lambda engine: Engine(options={"Contempt": 1}), ValueError, "no such option"),
        (lambda engine: Engine(options={"EvalFile": __file__}), OSError, "test_package_searches"),
        (lambda engine: Engine(store="/no/such/store"), OSError, "cannot read"),
        (lambda engine: engine.analyse("e4"), TypeError, "Game"),
        (lambda engine: engine.analyse(AFTER_E4, nodes=-1), ValueError, "nodes: "),
        (lambda engine: engine.analyse(AFTER_E4, movetime=float("nan")), ValueError, "movetime: "),
        (lambda engine: engine.analyse(AFTER_E4, depth=0), ValueError, "depth: "),
        (lambda engine: engine.analyse(AFTER_E4, multipv=0), ValueError, "multipv: "),
        (lambda engine: engine.rate(AFTER_E4, ""), ValueError, "no move"),
        (lambda engine: engine.find_mate(AFTER_E4), ValueError, "not for progressive-giveaway"),
        (lambda engine: engine.book(Game("chess")), ValueError, "not for chess"),
        (lambda engine: engine.solve(Game("chess"), proof="x"), ValueError, "not for chess"),
        (lambda engine: verify("/no/such/store"), OSError, "cannot read"),
        (lambda engine: Tables("/no/such/folder"), OSError, "cannot read"),
        (lambda engine: Tables.build("x", "progressive-italian", 3), ValueError, "not for progressive-italian"),
        (lambda engine: Tables.build("x", "chess", ["KXvK"]), ValueError, "KXvK"),
    ],
)
def test_bad_arguments_raise_with_the_cause(engine, call, error, message):
    with pytest.raises(error, match=message):
        call(engine)


def test_another_thread_runs_during_a_search_and_stops_it(engine):
    has_begun = threading.Event()
    game = Game("guschess")
    with ThreadPoolExecutor() as pool:
        endless = pool.submit(engine.analyse, game, movetime=AN_HOUR, progress=lambda _: has_begun.set())
        has_begun.wait()
        waiting = pool.submit(engine.analyse, Game("chess"), nodes=100)
        game.play("e4")
        engine.stop()
        assert game.root().is_legal(endless.result().best) and waiting.result().nodes >= 100


def test_an_error_in_progress_ends_the_search(engine):
    with pytest.raises(ZeroDivisionError):
        engine.solve(Game("chess"), progress=lambda _: 1 / 0)
    assert engine.solve(Game("chess", ROOK_ENDING)).best == Turn("h1h8")


@pytest.mark.parametrize(
    "call",
    [
        lambda engine, _: engine.solve(Game("guschess")),
        lambda engine, _: engine.annotate(Record(Game("chess").after("e4 e5")), movetime=AN_HOUR),
        lambda engine, _: engine.find_mate(Game("progressive-italian", f"{chess.STARTING_BOARD_FEN} w 15"), all=True),
        lambda engine, _: Game("chess").perft(20),
        lambda engine, _: Game("progressive-giveaway", HUGE_SERIES).count_turns(),
        lambda engine, _: list(Game("progressive-giveaway", HUGE_SERIES).legal_turns()),
        lambda engine, folder: Tables.build(folder, "chess", 4),
    ],
)
def test_ctrl_c_stops_long_work(tmp_path, call):
    # A list of mates ends when it fills its memory, which with little of it can be before the signal.
    engine = Engine(hash=512)
    # A process that a shell has started in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call(engine, tmp_path)
    assert engine.analyse(AFTER_E4, nodes=1).result == "win"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_an_engine_works_in_a_forked_process(engine):
    process = multiprocessing.get_context("fork").Process(target=engine.analyse, args=(AFTER_E4, 1), daemon=True)
    process.start()
    process.join(60)
    assert process.exitcode == 0


def test_the_interpreter_ends_cleanly_with_work_under_way():
    script = f"""if True:
        import threading, slavina
        turns = slavina.Game("progressive-giveaway", "{HUGE_SERIES}").legal_turns()
        next(turns)
        has_begun = threading.Event()
        search = lambda: slavina.Engine().solve(slavina.Game("chess"), progress=lambda _: has_begun.set())
        threading.Thread(target=search, daemon=True).start()
        has_begun.wait()
    """
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (0, b"")
