"""Reading the games of a file."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import IO, Any

from ._errors import InvalidRecordError
from ._slavina import RecordIterator
from ._values import Record

PIECE = 1 << 16


def read_records(
    file: str | os.PathLike[str] | IO[Any],
    variant: str | None = None,
    *,
    areas: str | None = None,
    letters: str | None = None,
    encoding: str | None = None,
    on_error: Callable[[InvalidRecordError], object] | None = None,
) -> Iterator[Record]:
    """The games of a file in PGN, or as people print them, one at a time.

    `file` is a path or an open file, such as an `io.StringIO`. `variant` and `areas` hold for the games that name none.
    `letters` is the language of the men's letters, and `encoding` that of a file of bytes that is not in UTF-8.

    A bad game raises `InvalidRecordError`. With `on_error`, that gets the error instead, and the reading goes on.
    """
    with ExitStack() as stack:
        stream: Any = file if hasattr(file, "read") else stack.enter_context(open(os.fspath(file), "rb"))
        is_text = isinstance(stream.read(0), str)
        read = (lambda: stream.read(PIECE).encode()) if is_text else (lambda: stream.read(PIECE))
        records = RecordIterator(read, variant, areas, letters, None if is_text else encoding)
        while True:
            try:
                yield from records
                return
            except InvalidRecordError as error:
                if on_error is None:
                    raise
                on_error(error)
