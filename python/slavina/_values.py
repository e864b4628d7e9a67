"""What the calls return. The compiled module fills the fields by their order.

A `result` is for the side to move, and is "unknown" unless it is proven. `within` is the most turns of both sides that
a proven win or loss takes, the present one included. There may be a quicker way.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ._slavina import Game, Turn, write_pgn

Result = Literal["win", "loss", "draw", "unknown"]
Side = Literal["white", "black"]


@dataclass(frozen=True)
class Outcome:
    """How a game has ended."""

    result: Literal["1-0", "0-1", "1/2-1/2"]
    winner: Side | None
    reason: str
    """Such as "White has no men left"."""


@dataclass(frozen=True)
class Line:
    """One turn that the side to move could make, and what is expected to follow."""

    pv: list[Turn]
    """The turn itself, then the expected ones."""
    result: Result
    within: int | None
    score: int
    """For the side to move. An estimate lies within 9999 of 0; a proven win is 100000 plus the winner's turns."""
    safe: bool | None
    """In progressive chess, whether the turn allows no mate in the next series, if that is known."""

    @property
    def turn(self) -> Turn:
        """The first turn of the line. Inside a series it is the rest of that."""
        return self.pv[0]


@dataclass(frozen=True)
class Report:
    """What a search has found."""

    result: Result
    within: int | None
    score: int
    """As in `Line`."""
    lines: list[Line]
    """The best first. There are none if the game is over."""
    depth: int
    nodes: int
    ms: float

    @property
    def best(self) -> Turn | None:
        """The turn to play, unless the game is over."""
        return self.lines[0].turn if self.lines else None

    @property
    def pv(self) -> list[Turn]:
        """The best turn, then the expected ones."""
        return self.lines[0].pv if self.lines else []

    @property
    def safe(self) -> bool | None:
        """As in `Line`, for the best turn."""
        return self.lines[0].safe if self.lines else None


@dataclass(frozen=True)
class Mates:
    """The mates that a search of one series has found. It is true if there is any."""

    exists: bool | None
    """Whether there is a mate, or `None` if a limit came first."""
    turns: list[Turn]
    """The shortest first."""
    is_complete: bool
    """Whether it is proven that there are no others."""
    is_shortest: bool
    """Whether it is proven that no mate is shorter than the first."""
    is_italian: bool
    """Whether the first mates only because each way out gives check too early."""
    is_unique: bool | None
    """With `duals`, whether the first is the only solution, if that is known."""
    dual: Turn | None
    nodes: int
    ms: float

    @property
    def best(self) -> Turn | None:
        """The shortest mate that was found."""
        return self.turns[0] if self.turns else None

    def __bool__(self) -> bool:
        return bool(self.turns)


@dataclass(frozen=True)
class BookTurn:
    """What the book knows of a turn, for the side that makes it."""

    turn: Turn
    result: Result
    within: int | None
    reply: Turn | None
    """The winner's reply to a turn that loses."""


@dataclass(frozen=True)
class BookPage:
    """What the book knows of a position. The lists are empty if it knows nothing of any turn but `best`."""

    result: Result
    within: int | None
    best: Turn | None
    """A turn that wins, or else one that is proven not to lose."""
    won: list[BookTurn]
    open: list[BookTurn]
    lost: list[BookTurn]


@dataclass(frozen=True)
class Verdict:
    """The value that an endgame table has for a position."""

    result: Result
    within: int | None


@dataclass(frozen=True)
class Proof:
    """A valid proof: its file, the position that it is about, and what it shows there."""

    file: Path
    game: Game
    result: Result
    within: int | None


@dataclass(frozen=True)
class Verification:
    """What valid proofs show of the game that was asked about."""

    result: Result
    within: int | None
    at_least: Literal["win", "draw", "loss"]
    """What the side to move can force."""
    at_most: Literal["win", "draw", "loss"]
    """What the other side can hold it to."""
    proofs: list[Proof]


@dataclass(frozen=True)
class Note:
    """What a record says after so many single moves. The text of a mark is PGN's number for it: "4" for ??."""

    after: int
    text: str
    kind: Literal["comment", "mark", "variation"] = "comment"


@dataclass
class Record:
    """A game, and what is said of it. It prints as PGN."""

    game: Game
    tags: dict[str, str] = field(default_factory=dict)
    """Those that follow from the game, such as Variant, FEN and Result, are written anew."""
    notes: list[Note] = field(default_factory=list)
    result: str | None = None
    """The result that the record states. Without one, that on the board is written."""
    warnings: list[str] = field(default_factory=list)
    """What the reader had to assume."""

    def pgn(self) -> str:
        """The game in PGN, with a number for each series, and the blank line that parts it from the next."""
        return write_pgn(self)

    def __str__(self) -> str:
        return self.pgn()

    def _repr_svg_(self) -> str:
        return self.game.svg()
