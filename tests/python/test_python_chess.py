import io
import json
import random
import subprocess

import chess.engine
import chess.pgn
import pytest
import uci_game
from chess.engine import Limit, Mate, SimpleEngine
from conftest import ROOT
from slavina.boards import BOARDS


def replay(slavina, variant, text, *flags):
    call = [slavina, "replay", "-", "--variant", variant, *flags]
    return subprocess.run(call, input=text, capture_output=True, text=True, check=True).stdout


def assert_agrees(slavina, variant, board):
    row = json.loads(replay(slavina, variant, " ".join(map(str, board.move_stack)), "--json"))
    assert row["outcome"] == board.result(claim_draw=True) != "*"


@pytest.mark.parametrize("variant", BOARDS)
def test_python_chess_plays_whole_games_against_the_engine(slavina, variant):
    rng = random.Random(1)
    with SimpleEngine.popen_uci(slavina) as engine:
        engine.configure({"Hash": 16})
        for side in chess.COLORS * 2:
            board, game = BOARDS[variant](), object()
            while not board.is_game_over():
                if board.turn == side:
                    played = engine.play(board, Limit(nodes=5000), game=game, info=chess.engine.INFO_ALL)
                    assert played.info["pv"][0] == played.move
                    board.push(played.move)
                else:
                    board.push(rng.choice(list(board.legal_moves)))
            assert_agrees(slavina, variant, board)


def test_the_script_in_the_manual_plays_a_game(slavina):
    board = uci_game.play("progressive-giveaway", slavina, Limit(nodes=20_000))
    assert_agrees(slavina, "progressive-giveaway", board)
    source = (ROOT / "scripts" / "uci_game.py").read_text()
    assert (
        source[source.index("def play") : source.index("\n\n\nif __name__")] in (ROOT / "docs" / "uci.md").read_text()
    )


def test_a_late_en_passant_is_the_only_move_for_both(slavina):
    board = BOARDS["progressive-giveaway"]()
    for move in ["b2b4", "g8h6", "h6g8", "b4b5", "g1h3", "h3g1", "c7c5", "g8h6", "h6g8", "h7h6"]:
        board.push_uci(move)
    with SimpleEngine.popen_uci(slavina) as engine:
        assert [engine.play(board, Limit(nodes=1000)).move] == list(board.legal_moves) == [chess.Move.from_uci("b5c6")]


def test_analysis_pondering_and_clocks(slavina):
    with SimpleEngine.popen_uci(slavina) as engine:
        board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
        lines = engine.analyse(board, Limit(depth=4), multipv=3)
        assert [line["score"].relative == Mate(1) for line in lines] == [True, False, False]
        only = chess.Move.from_uci("e1e2")
        assert engine.analyse(board, Limit(depth=4), root_moves=[only])["pv"][0] == only

        board = chess.Board()
        for _ in range(4):
            played = engine.play(board, Limit(white_clock=600, black_clock=600, depth=6), ponder=True)
            board.push(played.move)
            assert played.ponder in board.legal_moves
            board.push(played.ponder)


@pytest.mark.parametrize("variant", ["chess", "antichess", "suicide"])
def test_pgn_goes_to_and_from_python_chess(slavina, variant):
    rng, games = random.Random(2), []
    for _ in range(30):
        board = BOARDS[variant]()
        while len(board.move_stack) < 150 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        games.append(chess.pgn.Game.from_board(board))
    written = io.StringIO(replay(slavina, variant, "\n\n".join(map(str, games)), "--pgn"))
    for game in games:
        assert list(chess.pgn.read_game(written).mainline_moves()) == list(game.mainline_moves())


def test_random_games_of_suicide_end_as_python_chess_says(slavina):
    rng, boards = random.Random(4), []
    for _ in range(400):
        board = BOARDS["suicide"]("8/pp5p/p7/8/8/7P/P5PP/8 w - - 0 1")
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        boards.append(board)
    games = "\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards)
    rows = map(json.loads, replay(slavina, "suicide", games, "--json").splitlines())
    assert [row["outcome"] for row in rows] == [board.result() for board in boards]
    stalemates = {board.result() for board in boards if all(board.occupied_co) and not any(board.legal_moves)}
    assert stalemates == {"1-0", "0-1", "1/2-1/2"}


@pytest.mark.parametrize(
    "fen, moves", [("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 1), ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", 0)]
)
def test_analysis_over_xboard_ends_when_the_position_is_proven(slavina, fen, moves):
    with SimpleEngine.popen_xboard(slavina) as engine:
        # The time is only a guard against hanging.
        info = engine.analyse(chess.Board(fen), Limit(depth=60, time=60))
        assert info["depth"] >= 60 and info["score"].relative.mate() == moves


@pytest.mark.parametrize("variant", [name for name in BOARDS if name.startswith("progressive")])
def test_the_boards_read_and_write_progressive_fens(slavina, variant):
    rng = random.Random(3)
    for fen in ["7k/8/8/1pPp4/8/8/8/7K w - b6d6 2 5", "r3k3/8/8/8/8/8/8/4K2R b 4", "7k/8/8/8/8/8/8/1R2K3 w - - 9 1"]:
        board = BOARDS[variant](fen)
        while len(board.move_stack) < 12 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        row = json.loads(replay(slavina, variant, " ".join(map(str, board.move_stack)), "--fen", fen, "--json"))
        assert (row["start"], row["fen"], row["outcome"]) == (board.root().fen(), board.fen(), board.result())
    with pytest.raises(ValueError, match="series"):
        BOARDS[variant]("7k/8/8/8/8/8/8/7K w - - 0 4")


@pytest.mark.parametrize("variant", BOARDS)
def test_the_boards_write_each_move_as_the_program_does_and_read_it_back(slavina, variant):
    rng = random.Random(5)
    for _ in range(6):
        board, written = BOARDS[variant](), []
        if variant.startswith("progressive"):
            board.set_fen("rn2k2r/p5p1/8/1pPpP3/8/8/P5P1/RN2K1NR w - b6d6 0 3")
        while len(written) < 80 and not board.is_game_over():
            moves = list(board.legal_moves)
            move = rng.choice([move for move in moves if board.is_en_passant(move)] or moves)
            written.append(board.san(move))
            assert board.parse_san(written[-1]) == board.parse_san(board.lan(move)) == move
            board.push(move)
        text = replay(slavina, variant, " ".join(map(str, board.move_stack)), "--fen", board.root().fen())
        ours = [word for word in text.splitlines()[1].split() if not word.endswith(".")]
        # python-chess also ends a game of antichess with a #.
        assert [word.rstrip("#") for word in written] == [word.rstrip("#") for word in ours]


def test_an_area_move_has_both_its_squares():
    board = BOARDS["guschess"]()
    assert [board.san(chess.Move.from_uci(move)) for move in ["b2a3", "a2a3"]] == ["b2a3", "a3"]
