"""Games and records in the Python package. The referee is python-chess, with the boards that have rules of their own."""

import copy
import io
import itertools
import pickle
import random
from xml.etree import ElementTree

import chess
import pytest
from conftest import ROOT
from slavina import (
    VARIANTS,
    Game,
    IllegalMoveError,
    InvalidFenError,
    InvalidRecordError,
    Move,
    Note,
    Outcome,
    Record,
    Turn,
    read_records,
)
from slavina.boards import BOARDS

HUGE_SERIES = "8/8/8/8/8/8/7p/RNBQK3 w - - 0 15"


def random_game(variant, most_moves):
    rng = random.Random(7)
    game = Game(variant)
    while len(game.moves()) < most_moves and not game.is_game_over():
        game.play(rng.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("variant", BOARDS)
def test_whole_games_agree_with_the_referee(variant):
    rng = random.Random(2)
    for _ in range(2):
        game = Game(variant)
        board = BOARDS[variant]()
        while not game.is_game_over():
            assert sorted(map(str, game.legal_moves())) == sorted(map(str, board.legal_moves))
            assert game.piece_map() == {chess.square_name(at): str(man) for at, man in board.piece_map().items()}
            assert (game.side, game.fen()) == (chess.COLOR_NAMES[board.turn], board.fen())
            move = rng.choice(list(board.legal_moves))
            assert game.parse(game.algebraic(move))[0] == Move(move.uci())
            game.play(move)
            board.push(move)
        assert game.result() == board.result(claim_draw=True)


@pytest.mark.parametrize(
    "moves",
    [
        "b2b3 c7c5,c5c4",
        "1. b3 2. c5 c4",
        ["b3", Turn("c7c5,c5c4")],
        [Move("b2b3"), chess.Move.from_uci("c7c5"), "c4"],
    ],
)
def test_moves_are_taken_in_every_form(moves):
    game = Game("progressive-giveaway")
    assert game.algebraic(moves) == "1. b3 2. c5 c4"
    game.play(moves)
    assert game.turns() == [Turn("b2b3"), Turn([Move("c7c5"), Move("c5c4")])]


@pytest.mark.parametrize(
    "moves", ["c5 c4 a3", "c7c5,c5c4,b3c4", ["c5", Move("e2e4")], Turn("c7c5,a1a2"), "é", chess.Move.null()]
)
def test_an_illegal_move_raises_and_changes_nothing(moves):
    game = Game("progressive-giveaway").after("b3")
    assert not game.is_legal(moves)
    for call in (game.play, game.after, game.algebraic, game.parse):
        with pytest.raises(IllegalMoveError):
            call(moves)
    assert game.moves() == [Move("b2b3")]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Game("shogi"), ValueError, "the variants are: progressive-giveaway"),
        (lambda: Game("chess", "8/8 w - - 0 1"), InvalidFenError, "2 ranks, not 8"),
        (lambda: Game("chess", areas="wings"), ValueError, "chess has no areas"),
        (lambda: Game("guschess", areas="a1-h8"), ValueError, "areas: "),
        (lambda: Game("chess").play(None), TypeError, "not NoneType"),
        (lambda: Game("chess").play(b"e4"), TypeError, "expected a move"),
        (lambda: Game("chess").parse("e4 e5"), IllegalMoveError, "already complete"),
        (lambda: Game("chess").undo(), IndexError, "no move"),
        (lambda: Game("chess").undo_turn(), IndexError, "no move"),
        (lambda: Game("chess").piece_at("e9"), ValueError, "not a square"),
        (lambda: Game("chess").svg(view="red"), ValueError, "view"),
        (lambda: Game("chess").perft(-1), ValueError, "no whole number"),
        (lambda: Game("chess").perft(99), ValueError, "at most 32"),
        (lambda: Game("chess").legal_turns(safe=True), ValueError, "not for chess"),
        (lambda: Move("Nf3"), IllegalMoveError, "not a move"),
        (lambda: Turn("e2e4")[1], IndexError, "out of range"),
    ],
)
def test_bad_arguments_raise_with_the_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_turn_is_a_sequence_of_moves():
    turn = Turn("a6a7,a7a8k")
    assert (len(turn), str(turn), turn[:1]) == (2, "a6a7,a7a8k", (Move("a6a7"),))
    assert [(move.from_square, move.to_square, move.promotion) for move in turn] == [
        ("a6", "a7", None),
        ("a7", "a8", "k"),
    ]
    assert Move("a6a7") in turn
    assert {pickle.loads(pickle.dumps(it)) for it in (turn, turn[-1])} == {turn, Move("a7a8k")}


@pytest.mark.parametrize("variant", VARIANTS)
def test_copies_have_all_the_moves_and_are_apart(variant):
    game = random_game(variant, 8)
    assert eval(repr(game)) == game
    for twin in (game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert twin == game
        assert [twin.undo() for _ in game.moves()] == game.moves()[::-1]
        assert twin == game.root() == Game(variant) != game


def test_a_pickle_keeps_the_start_and_the_layout():
    game = Game("guschess", "k7/8/8/8/3P4/8/8/K7 w - - 5 9", "d4-e5").after("d4e4")
    twin = pickle.loads(pickle.dumps(game))
    assert (twin.areas, twin.fen(), twin.root().fen()) == (game.areas, game.fen(), "k7/8/8/8/3P4/8/8/K7 w - - 5 9")
    assert twin != Game("guschess", game.fen())


def test_inside_a_series_and_at_the_end():
    game = Game("progressive-italian").after("e4 e5 Nc6 Bc4")
    assert (game.turn_number, game.moves_left, game.series_moves()) == (3, 2, Turn("f1c4"))
    assert (game.outcome(), game.result(), game.algebraic("Qh5 Qf7")) == (None, None, "Qh5 Qxf7#")
    game.play("Qh5 Qf7")
    assert game.is_check() and game.outcome() == Outcome("1-0", "white", "White mates")
    assert game.legal_moves() == list(game.legal_turns()) == []
    assert game.undo_turn() == Turn("f1c4,d1h5,h5f7")


def test_turns_are_the_different_ends_of_a_series():
    game = Game("progressive-giveaway").after("b3 c5 c4")
    ends = [game]
    for _ in range(3):
        ends = [end.after(move) for end in ends for move in end.legal_moves()]
    assert sorted(game.after(turn).fen() for turn in game.legal_turns()) == sorted({end.fen() for end in ends})
    assert (game.count_turns(), game.perft(1)) == (253, len(ends))


def test_turns_come_lazily_and_are_those_of_the_position_that_was_asked():
    game = Game("progressive-giveaway", HUGE_SERIES)
    turns = game.legal_turns()
    game.play(next(turns))
    some = list(itertools.islice(turns, 3000))
    assert len(set(some)) == 3000 and game.root().is_legal(some[-1])


def test_a_game_draws_itself():
    game = Game("guschess").after("a2b3")
    assert ElementTree.fromstring(game._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"
    assert len({game._repr_svg_(), game.svg("e5"), game.svg([]), game.svg(view="black")}) == 4
    assert str(game).endswith("Black to play move 1")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_record_reads_back(variant, tmp_path):
    notes = [Note(1, "4", "mark"), Note(1, "naïve"), Note(3, "1. a3", "variation")]
    record = Record(random_game(variant, 12), {"White": 'Søren "K"'}, notes, "1/2-1/2")
    (tmp_path / "games.pgn").write_text(str(record) * 2, encoding="utf-8")
    for file in (tmp_path / "games.pgn", io.StringIO(str(record) * 2), io.BytesIO(str(record).encode() * 2)):
        first, second = read_records(file)
        assert first == second == pickle.loads(pickle.dumps(first))
        assert (first.game.moves(), first.notes, first.tags["White"]) == (record.game.moves(), notes, 'Søren "K"')
        assert first.pgn() == record.pgn()


def test_a_printed_game_is_read_and_a_bad_one_names_its_line():
    [record] = read_records(ROOT / "tests/cases/mori-forzoni.txt")
    assert record.game.variant == "progressive-giveaway"
    text = "1. e4 e5 2. Ke3 *\n\n1. f3 e5 2. g4 Qh4# 0-1"
    with pytest.raises(InvalidRecordError, match=r'^line 1: .*cannot play "Ke3"'):
        list(read_records(io.StringIO(text), "chess"))
    errors = []
    [good] = read_records(io.StringIO(text), "chess", on_error=errors.append)
    assert (good.result, [pickle.loads(pickle.dumps(error)).line for error in errors]) == ("0-1", [1])


def test_the_error_of_a_file_comes_through(tmp_path):
    with pytest.raises(FileNotFoundError):
        list(read_records(tmp_path / "none.pgn"))
    with pytest.raises(UnicodeDecodeError):
        list(read_records(io.TextIOWrapper(io.BytesIO(b"1. e4 {\xe9}"), "utf-8")))
    [record] = read_records(io.BytesIO(b"1. e4 {\xe9}"), encoding="latin1")
    assert record.notes == [Note(1, "é")]


@pytest.mark.parametrize(
    "fields",
    [
        {"tags": {'A"]': "b"}},
        {"result": "2-0"},
        {"notes": [Note(0, "e4) 1. d4 (", "variation")]},
        {"notes": [Note(0, "!", "mark")]},
    ],
)
def test_what_would_spoil_the_pgn_is_refused(fields):
    with pytest.raises(ValueError, match=f"^{next(iter(fields))}: "):
        Record(Game("chess"), **fields).pgn()
