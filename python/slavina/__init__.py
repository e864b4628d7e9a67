"""An engine and solver for Progressive Giveaway, Guschess, progressive chess, chess, antichess, giveaway and suicide.

>>> import slavina
>>> game = slavina.Game("progressive-giveaway")
>>> game.play("e4")
>>> slavina.Engine().analyse(game, movetime=1000).result
'win'
"""

from ._errors import IllegalMoveError, InvalidFenError, InvalidProofError, InvalidRecordError, UncheckedProofError
from ._records import read_records
from ._slavina import VARIANTS, Engine, Game, Move, Tables, Turn, __version__, verify
from ._values import BookPage, BookTurn, Line, Mates, Note, Outcome, Proof, Record, Report, Verdict, Verification

__all__ = [
    "VARIANTS",
    "BookPage",
    "BookTurn",
    "Engine",
    "Game",
    "IllegalMoveError",
    "InvalidFenError",
    "InvalidProofError",
    "InvalidRecordError",
    "Line",
    "Mates",
    "Move",
    "Note",
    "Outcome",
    "Proof",
    "Record",
    "Report",
    "Tables",
    "Turn",
    "UncheckedProofError",
    "Verdict",
    "Verification",
    "__version__",
    "read_records",
    "verify",
]

# Tracebacks and pickles name these by where users find them.
for _error in (IllegalMoveError, InvalidFenError, InvalidProofError, InvalidRecordError, UncheckedProofError):
    _error.__module__ = __name__
