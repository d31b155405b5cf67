"""Reads a large file in pieces, hashing it and showing progress on the way."""

import hashlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from .files import File
from .opening import (
    EDGE_BYTES,
    FilePath,
    OpenFile,
    check_complete,
    damage_named,
    decompressed,
    open_file,
)

__all__ = ["Source", "damage_named", "open_stream", "progress_bar"]

_BUFFER_BYTES = 2**20
_SECONDS_BEFORE_BAR = 2
_SECONDS_BETWEEN_UPDATES = 0.2
_SECONDS_BETWEEN_LOGGED_UPDATES = 10  # a log file keeps every update


def progress_bar(name: str, total: int | None, unit: str, shown: bool) -> Any:
    """Make a bar on standard error that appears only once a job has taken two seconds."""
    from tqdm import tqdm

    on_terminal = sys.stderr and sys.stderr.isatty()
    return tqdm(
        desc=name,
        total=total,
        unit=unit,
        unit_scale=True,
        delay=_SECONDS_BEFORE_BAR,
        mininterval=_SECONDS_BETWEEN_UPDATES if on_terminal else _SECONDS_BETWEEN_LOGGED_UPDATES,
        leave=False,
        disable=not shown,
    )


class Source(io.RawIOBase):
    """The stored bytes of an open file, which are hashed and counted as they pass."""

    def __init__(self, opened: OpenFile, bar: Any) -> None:
        self.label = opened.name
        self._raw: Any = opened.raw
        self._bar = bar
        self._hash = hashlib.sha256()
        self._head = b""
        self._tail = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._raw.readinto(buffer)
        piece = memoryview(buffer)[:size]
        self._hash.update(piece)
        if not self._head:
            self._head = bytes(piece[:EDGE_BYTES])
        self._tail = (self._tail + bytes(piece[-EDGE_BYTES:]))[-EDGE_BYTES:]
        self._bar.update(size)
        return size

    def finished(self) -> File:
        """Return the name and hash of a file that has been read to its end."""
        check_complete(self.label, self._head, self._tail)
        return File(self.label, b"", self._hash.hexdigest())


@contextmanager
def open_stream(path: FilePath, progress: bool) -> Iterator[tuple[BinaryIO, Source]]:
    """Yield a file's decompressed content as a stream, and the `Source` that hashes it."""
    with (
        open_file(path) as opened,
        progress_bar(os.path.basename(opened.name), opened.size, "B", progress) as bar,
    ):
        source = Source(opened, bar)
        with decompressed(opened.name, io.BufferedReader(source, _BUFFER_BYTES)) as stream:
            yield stream, source
