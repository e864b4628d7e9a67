"""The errors that a caller may want to tell apart. A file that cannot be used raises `OSError`."""


class IllegalMoveError(ValueError):
    """A move cannot be played, or is no move."""


class InvalidFenError(ValueError):
    """A FEN is malformed, or its position cannot be played."""


class InvalidRecordError(ValueError):
    """A game of a file cannot be read. The fault is in line number `line`."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message, line)
        self.line = line

    def __str__(self) -> str:
        return str(self.args[0])


class InvalidProofError(ValueError):
    """A proof is damaged, or what it claims does not hold."""


class UncheckedProofError(ValueError):
    """A proof could not be checked to its end. It may well be true."""
