"""Boards that teach python-chess the rules of the progressive games, Guschess and suicide.

They need python-chess, and have rules of their own, which share nothing with the engine's.
"""

import re
from collections.abc import Iterator
from math import isqrt
from typing import Any

import chess
import chess.variant
from chess import BB_ALL, Bitboard, Move

CLASSIC = "a2-b3 d2-e3 g2-h3 a6-b7 d6-e7 g6-h7 b4-c4 f4-g4 b5-c5 f5-g5 a4-a5 d4-d5 e4-e5 h4-h5"


class Progressive(chess.Board):
    """It keeps its state in three fields that python-chess copies and takes back.

    `fullmove_number` is one more than the moves since series 1, with those that an early check has cut off.
    `halfmove_clock` counts quiet series. `promoted` has the pawns that have just made a double step.
    """

    def set_fen(self, fen: str) -> None:
        """Reads the six fields of a progressive FEN, or the three of a short one."""
        fields = fen.split()
        if len(fields) == 3:
            fields[2:2] = [type(self).starting_fen.split()[2], "-", "0"]
        if len(fields) != 6:
            raise ValueError(f"a progressive FEN has 6 fields, or 3: {fen!r}")
        men, side, castling, passed, quiet, series = fields
        if not series.isdecimal() or int(series) == 0 or (int(series) % 2 == 1) != (side == "w"):
            raise ValueError(f"the last field is the series, which is odd for White and even for Black: {fen!r}")
        squares = chess.SquareSet(map(chess.parse_square, [] if passed == "-" else re.findall("..?", passed)))
        super().set_fen(f"{men} {side} {castling} - {quiet} {sum(range(int(series))) + 1}")
        victims = int(squares & chess.BB_RANK_6) >> 8 if self.turn else int(squares & chess.BB_RANK_3) << 8
        self.promoted = victims & self.pieces_mask(chess.PAWN, not self.turn)

    def fen(self, **_: Any) -> str:
        """The FEN at the start of the series under way, as Slavina writes it."""
        number, made = self.series()
        if made > len(self.move_stack):
            raise ValueError("a position inside a series has no FEN without its moves")
        start = self.copy(stack=made)
        for _move in range(made):
            start.pop()
        takers = (move for move in start.generate_legal_moves(start.pawns) if move.to_square in start.passed())
        slanted = {move.to_square for move in takers if (move.to_square - move.from_square) % 8}
        passed = "".join(map(chess.square_name, sorted(slanted))) or "-"
        men, side = start.board_fen(promoted=False), "w" if start.turn else "b"
        return f"{men} {side} {start.castling_xfen()} {passed} {start.halfmove_clock} {number}"

    def series(self) -> tuple[int, int]:
        """The number of the series under way, and the moves made in it."""
        number = (1 + isqrt(8 * self.fullmove_number - 7)) // 2
        return number, self.fullmove_number - 1 - number * (number - 1) // 2

    def push(self, move: Move) -> None:
        side, count, quiet = self.turn, self.fullmove_number, self.halfmove_clock + (self.series()[1] == 0)
        is_pawn = self.piece_type_at(move.from_square) == chess.PAWN
        self.ep_square = move.to_square if move.to_square in self.passed() else None
        super().push(move)
        self.promoted &= self.occupied_co[side] & ~chess.BB_SQUARES[move.to_square]
        if is_pawn and abs(move.to_square - move.from_square) == 16:
            self.promoted |= chess.BB_SQUARES[move.to_square]
        self.ep_square, self.fullmove_number = None, count + 1
        self.halfmove_clock = quiet if self.halfmove_clock else 0
        self.turn = self.series()[0] % 2 == 1

    def passed(self) -> chess.SquareSet:
        """The squares onto which en passant may be possible."""
        victims = self.promoted & self.occupied_co[not self.turn]
        return chess.SquareSet((victims << 8 if self.turn else victims >> 8) & ~self.occupied)

    def generate_pseudo_legal_moves(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        self.ep_square = None
        yield from super().generate_pseudo_legal_moves(from_mask, to_mask)
        pawns = self.pieces_mask(chess.PAWN, self.turn) & from_mask
        for square in self.passed():
            takers = chess.BB_PAWN_ATTACKS[not self.turn][square] & pawns if chess.BB_SQUARES[square] & to_mask else 0
            yield from (Move(pawn, square) for pawn in chess.SquareSet(takers))

    def is_en_passant(self, move: Move) -> bool:
        is_slanted = chess.square_file(move.from_square) != chess.square_file(move.to_square)
        return is_slanted and self.piece_type_at(move.from_square) == chess.PAWN and not self.piece_at(move.to_square)

    def is_legal(self, move: Move) -> bool:
        return move in list(self.generate_legal_moves())

    def quiet_draw(self) -> chess.Outcome | None:
        is_drawn = self.series()[1] == 0 and self.halfmove_clock >= 10
        return chess.Outcome(chess.Termination.VARIANT_DRAW, None) if is_drawn else None


class ProgressiveGiveaway(Progressive, chess.variant.AntichessBoard):
    uci_variant = "progressive-giveaway"

    def generate_legal_moves(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        moves = [] if self.is_variant_end() else list(self.generate_pseudo_legal_moves())
        for move in [move for move in moves if self.is_capture(move)] or moves:
            if chess.BB_SQUARES[move.from_square] & from_mask and chess.BB_SQUARES[move.to_square] & to_mask:
                yield move

    def outcome(self, *, claim_draw: bool = False) -> chess.Outcome | None:
        if self.is_variant_end() or not any(self.generate_legal_moves()):
            return chess.Outcome(chess.Termination.VARIANT_WIN, self.turn ^ (not self.occupied_co[not self.turn]))
        return self.quiet_draw()


class ProgressiveItalian(Progressive):
    uci_variant = "progressive-italian"

    def is_attacking_king(self, side: chess.Color) -> bool:
        return self.is_attacked_by(side, chess.msb(self.kings & self.occupied_co[not side]))

    def generate_legal_moves(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        for move in list(self.generate_pseudo_legal_moves(from_mask, to_mask)):
            after = self.copy(stack=False)
            after.push(move)
            is_early = after.turn == self.turn and after.is_attacking_king(self.turn)
            if not is_early and not after.is_attacking_king(not self.turn):
                yield move

    def outcome(self, *, claim_draw: bool = False) -> chess.Outcome | None:
        if not any(self.generate_legal_moves()):
            if self.is_check():
                return chess.Outcome(chess.Termination.CHECKMATE, not self.turn)
            return chess.Outcome(chess.Termination.STALEMATE, None)
        if self.series()[1] == 0 and chess.popcount(self.occupied) <= 3 and self.is_insufficient_material():
            return chess.Outcome(chess.Termination.INSUFFICIENT_MATERIAL, None)
        return self.quiet_draw()


class ProgressiveScottish(ProgressiveItalian):
    uci_variant = "progressive-scottish"

    def push(self, move: Move) -> None:
        side = self.turn
        super().push(move)
        if self.turn == side and self.is_attacking_king(side):
            number, made = self.series()
            self.fullmove_number += number - made
            self.turn = not side


def area(corners: str) -> Bitboard:
    files = [chess.BB_FILES[chess.FILE_NAMES.index(name)] for name in corners[0::3]]
    ranks = [chess.BB_RANKS[chess.RANK_NAMES.index(name)] for name in corners[1::3]]
    return (files[0] | files[1]) & (ranks[0] | ranks[1])


class Guschess(chess.Board):
    uci_variant = "guschess"
    areas = tuple(map(area, CLASSIC.split()))

    def is_step(self, move: Move) -> bool:
        """Whether a move stays inside an area and captures nothing."""
        ends = chess.BB_SQUARES[move.from_square] | chess.BB_SQUARES[move.to_square]
        is_empty = not self.piece_at(move.to_square) and move not in self.generate_pseudo_legal_ep()
        return is_empty and any(ends & area == ends for area in self.areas)

    def push(self, move: Move) -> None:
        if not self.is_step(move):
            return super().push(move)
        super().push(Move.null())
        # These two leave the list of moves alone, as Board's own do not.
        chess.BaseBoard.set_piece_at(self, move.to_square, chess.BaseBoard.remove_piece_at(self, move.from_square))
        self.move_stack[-1] = move

    def is_area_move(self, move: Move) -> bool:
        """Whether only an area allows a move."""
        return self.is_step(move) and move not in self.generate_pseudo_legal_moves(chess.BB_SQUARES[move.from_square])

    def _algebraic_without_suffix(self, move: Move, *, long: bool = False) -> str:
        """An area move gets both its squares, as in `b2a3` and `Bg2g3`. The short form would be another move."""
        if not self.is_area_move(move):
            return self.as_chess()._algebraic_without_suffix(move, long=long)
        letter = str(self.piece_at(move.from_square)).upper().replace("P", "")
        return letter + ("-" if long else "").join(map(chess.square_name, (move.from_square, move.to_square)))

    def parse_san(self, san: str) -> Move:
        """A short form means what it does in chess, if it can."""
        try:
            return self.as_chess().parse_san(san)
        except chess.IllegalMoveError:
            return super().parse_san(san)

    def as_chess(self) -> chess.Board:
        return chess.Board(self.fen())

    def is_zeroing(self, move: Move) -> bool:
        return bool(move) and not self.is_step(move) and super().is_zeroing(move)

    def generate_legal_moves(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        yield from (move for move in super().generate_legal_moves(from_mask, to_mask) if not self.is_step(move))
        for area in self.areas:
            for man in chess.SquareSet(area & self.occupied_co[self.turn] & from_mask):
                steps = (Move(man, square) for square in chess.SquareSet(area & to_mask))
                yield from (step for step in steps if self.is_step(step) and self.is_safe(step))

    def is_safe(self, step: Move) -> bool:
        after = self.copy(stack=False)
        after.push(step)
        return not after.was_into_check()

    def is_legal(self, move: Move) -> bool:
        return move in self.generate_legal_moves(chess.BB_SQUARES[move.from_square])

    def is_insufficient_material(self) -> bool:
        """A bishop can change its colour, so only a lone one cannot mate."""
        return chess.popcount(self.occupied) <= 3 and super().is_insufficient_material()


class Suicide(chess.variant.SuicideBoard):
    """As on FICS and in XBoard. python-chess's own board starts with castling rights."""

    starting_fen = chess.variant.AntichessBoard.starting_fen

    def __init__(self, fen: str | None = starting_fen, *, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)

    def reset(self) -> None:
        super().reset()
        self.castling_rights = chess.BB_EMPTY


BOARDS: dict[str, type[chess.Board]] = {
    "chess": chess.Board,
    "antichess": chess.variant.AntichessBoard,
    "suicide": Suicide,
    "progressive-giveaway": ProgressiveGiveaway,
    "progressive-italian": ProgressiveItalian,
    "progressive-scottish": ProgressiveScottish,
    "guschess": Guschess,
}
