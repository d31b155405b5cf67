"""Reads a large file once: decompressed, hashed and with progress."""

import hashlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO

from ...core import InputError
from .files import File, FilePath

_BGZF_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")


def progress_bar(name: str, total: int | None, unit: str, shown: bool) -> Any:
    """A bar on standard error that appears only once a job has taken two seconds."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr and sys.stderr.isatty() else 10
    settings = {"delay": 2, "mininterval": interval, "leave": False, "disable": not shown}
    return tqdm(desc=name, total=total, unit=unit, unit_scale=True, **settings)


class Source(io.RawIOBase):
    """The raw bytes of a file, or of standard input for `-`."""

    def __init__(self, name: str, raw: Any, bar: Any) -> None:
        self.label, self._raw, self._bar = name, raw, bar
        self._hash, self._head, self._tail = hashlib.sha256(), b"", b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._raw.readinto(buffer)
        piece = memoryview(buffer)[:size]
        self._hash.update(piece)
        self._head, self._tail = (
            self._head or bytes(piece[:16]),
            (self._tail + bytes(piece[-28:]))[-28:],
        )
        self._bar.update(size)
        return size

    def finished(self) -> File:
        """The record of a file that has been read to its end."""
        if self._head[:4] + self._head[12:14] == b"\x1f\x8b\x08\x04BC" and self._tail != _BGZF_END:
            raise InputError(f"{self.label}: the bgzip file is cut short; it has no end marker")
        return File(self.label, b"", self._hash.hexdigest())


@contextmanager
def open_stream(path: FilePath, progress: bool) -> Iterator[tuple[BinaryIO, Source]]:
    from xopen import xopen

    name = os.fspath(path)
    with ExitStack() as stack:
        raw = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))
        size, name = (None, "standard input") if name == "-" else (os.path.getsize(name), name)
        source = Source(
            name,
            raw,
            stack.enter_context(progress_bar(os.path.basename(name), size, "B", progress)),
        )
        with damage_named(name):
            stream = stack.enter_context(xopen(io.BufferedReader(source, 2**20), "rb", threads=0))
        yield stream, source


@contextmanager
def damage_named(name: str) -> Iterator[None]:
    """Around a read alone: each decompressor and parser has error classes of its own."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"{name}: the file is damaged or cut short ({error})") from error
