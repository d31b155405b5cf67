"""A long, plain text table, read without copying its text."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa

from ..io.files import File
from .delimited import BLANKS, Delimited, arrow_columns, has_empty, holds
from .grid import SAMPLE_ROWS, Grid, Row

HEAD_BYTES = 2**18
_PIECE = 2**20
_ODD_BLANKS = ["\ufeff", *filter(str.isspace, map(chr, range(128, 0x3001)))]


def _end_of_head(text: bytes) -> int:
    return text.rfind(b"\n", 0, HEAD_BYTES) + 1


def _is_normal(text: bytes, first: int) -> bool:
    """Whether it is UTF-8 that `decode` would not change, and whose only blanks are ASCII's."""
    latin = np.frombuffer(text, np.uint8)[first:].max() < 0xCC  # below U+0300, nothing combines
    while first < len(text):
        last = text.find(b"\n", first + _PIECE) + 1 or len(text)
        try:
            piece = str(memoryview(text)[first:last], "utf-8")
        except UnicodeDecodeError:
            return False
        if any(odd in piece for odd in _ODD_BLANKS):
            return False
        if not (latin or unicodedata.is_normalized("NFC", piece)):
            return False
        first = last
    return True


class LongText(Grid):
    """`Delimited` judges the head. Arrow reads the rest in place, unless that needs its care."""

    def __init__(self, file: File, read: Callable[[File], Delimited]) -> None:
        self._file = file
        self._read = read
        self._cut = _end_of_head(file.content)
        head = read(replace(file, content=file.content[: self._cut]))
        self._head = head
        self.name = head.name
        self.suffixes = head.suffixes
        self.separator = head.separator
        self.comments = head.comments
        self.lists_targets_below = head.lists_targets_below
        self.sample = head.sample if len(head.sample) == SAMPLE_ROWS else self._whole.sample

    @staticmethod
    def suits(file: File, encoding: str) -> bool:
        text = file.content
        cut = _end_of_head(text)
        if len(text) < 2 * HEAD_BYTES or not cut or text.count(b'"', 0, cut) % 2:
            return False
        marks = (b"#", b"%", b"{", b"\0", b"---", b"===")
        return not any(holds(text, mark, cut) for mark in marks) and (
            text.isascii() or (encoding == "utf-8" and _is_normal(text, cut))
        )

    @cached_property
    def _whole(self) -> Delimited:
        return self._read(self._file)

    def rows(self) -> Iterator[Row]:
        """Yield every row. The whole text is decoded only if rows past the sample are wanted."""
        early_rows = SAMPLE_ROWS if self.sample is self._head.sample else 0
        yield from islice(self._head.rows(), early_rows)
        yield from islice(self._whole.rows(), early_rows, None)

    def split(self, line: str) -> list[str]:
        return self._head.split(line)

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> list[pa.ChunkedArray]:
        if start >= SAMPLE_ROWS:
            return self._whole.columns(start, width, wanted)
        text = self._file.content
        blanks = self.separator == BLANKS
        padded = any(text.find(b.encode(), self._cut) >= 0 for b in {" ", "\t"} - {self.separator})
        # A second blank in a row would show as an empty cell, so then all columns are looked at.
        taken = range(width) if blanks else wanted
        rest = None
        if not (blanks and padded) and self.sample is self._head.sample:
            rest = arrow_columns(text, self._cut, self.separator, width, width, taken, padded)
        if rest is None or (blanks and any(map(has_empty, rest))):
            return self._whole.columns(start, width, wanted)
        pairs = zip(self._head.columns(start, width, wanted), wanted, strict=True)
        return [
            pa.chunked_array(head.chunks + rest[taken.index(index)].chunks) for head, index in pairs
        ]
