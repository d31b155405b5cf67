"""The one way in which a user's file is opened, whether it is then read whole or in pieces."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO

from ...core import InputError

FilePath = str | os.PathLike[str]

# bgzip writes many small gzip blocks, so a file that is cut between two is still valid gzip.
# Only the lack of its last, empty block shows the cut.
_BGZIP_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
EDGE_BYTES = len(_BGZIP_END)


@dataclass(frozen=True)
class OpenFile:
    """A file's name for messages, its bytes as they are stored, and its size if that is known."""

    name: str
    raw: BinaryIO
    size: int | None


@contextmanager
def open_file(path: FilePath) -> Iterator[OpenFile]:
    """Open a file, a pipe, or standard input for `-`."""
    refuse_table(path)
    if path != "-":
        with open(os.fspath(path), "rb") as raw:
            yield OpenFile(os.fspath(path), raw, _size_of(raw))
    elif sys.stdin is None:  # it was closed, as by `<&-`
        raise InputError("standard input is closed; name a file in place of -")
    else:
        yield OpenFile("standard input", sys.stdin.buffer, _size_of(sys.stdin.buffer))


def _size_of(raw: BinaryIO) -> int | None:
    try:
        return os.fstat(raw.fileno()).st_size or None  # a pipe reports zero
    except io.UnsupportedOperation:  # the stream is in memory
        return None


def decompressed(name: str, raw: BinaryIO) -> BinaryIO:
    """Undo gzip, bzip2, xz or zstd. A stream that is not compressed is returned as it is."""
    from xopen import xopen

    with damage_named(name):
        return xopen(raw, "rb", threads=0)


def check_complete(name: str, head: bytes, tail: bytes) -> None:
    """Refuse a bgzip file that lacks its end, given the first and the last `EDGE_BYTES`."""
    is_gzip_with_extra_field = head.startswith(b"\x1f\x8b\x08\x04")
    extra_field_name = head[12:14]
    if is_gzip_with_extra_field and extra_field_name == b"BC" and tail != _BGZIP_END:
        raise InputError(f"{name}: the bgzip file is cut short; it has no end marker")


@contextmanager
def damage_named(name: str) -> Iterator[None]:
    """Report any error in the block as damage to the file, so put only the reading in it."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each decompressor and parser has error classes of its own
        raise InputError(f"{name}: the file is damaged or cut short ({error})") from error


def refuse_table(given: object) -> None:
    """Tell someone who passes a DataFrame in place of a path what to call instead."""
    if hasattr(given, "columns"):
        raise TypeError("expected a path, not a table; for that, see Graph.from_pandas")
