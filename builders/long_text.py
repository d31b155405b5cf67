"""A long, plain text table, read without copying its text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import pyarrow as pa

from .delimited import BLANKS, Delimited, arrow_columns, has_empty
from .files import File
from .grid import SAMPLE_ROWS, Grid, Row

HEAD_BYTES = 2**18


def _end_of_head(text: bytes) -> int:
    return text.rfind(b"\n", 0, HEAD_BYTES) + 1


class LongText(Grid):
    """`Delimited` judges the head. Arrow reads the rest in place, unless that needs its care."""

    def __init__(self, file: File, read: Callable[[File], Delimited]) -> None:
        self._file, self._read = file, read
        self._cut = _end_of_head(file.content)
        self._head = head = read(replace(file, content=file.content[: self._cut]))
        self.name, self.separator, self.comments = head.name, head.separator, head.comments
        self.lists_targets_below = head.lists_targets_below
        self.sample = head.sample if len(head.sample) == SAMPLE_ROWS else self._whole.sample

    @staticmethod
    def suits(file: File) -> bool:
        text, cut = file.content, _end_of_head(file.content)
        if len(text) < 2 * HEAD_BYTES or not cut or not text.isascii():
            return False
        # A byte is found far faster than a longer mark, so it is looked for first.
        return b'"' not in text and not any(
            text.find(mark[-1:], cut) >= 0 and text.find(mark, cut) >= 0
            for mark in (b"#", b"%", b"{", b"\0", b"---", b"===")
        )

    @cached_property
    def _whole(self) -> Delimited:
        return self._read(self._file)

    def rows(self) -> Iterator[Row]:
        return self._whole.rows()

    def split(self, line: str) -> list[str]:
        return self._head.split(line)

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> list[pa.ChunkedArray]:
        text, blanks = self._file.content, self.separator == BLANKS
        padded = any(text.find(b.encode(), self._cut) >= 0 for b in {" ", "\t"} - {self.separator})
        # A second blank in a row would show as an empty cell, so then all columns are looked at.
        taken, rest = range(width) if blanks else wanted, None
        if (
            self.separator.isascii()
            and not (blanks and padded)
            and self.sample is self._head.sample
        ):
            tail = pa.py_buffer(text)[self._cut :]
            rest = arrow_columns(
                tail, self.separator, width, width, taken, quoted=False, padded=padded
            )
        if rest is None or (blanks and any(map(has_empty, rest))):
            return self._whole.columns(start, width, wanted)
        pairs = zip(self._head.columns(start, width, wanted), wanted, strict=True)
        return [
            pa.chunked_array(head.chunks + rest[taken.index(index)].chunks) for head, index in pairs
        ]
