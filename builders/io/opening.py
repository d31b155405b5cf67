"""The one way in which a user's file is opened, whether it is then read whole or in pieces."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, BinaryIO

from ...core import InputError

FilePath = str | os.PathLike[str]

# bgzip writes many small gzip blocks, so a file that is cut between two is still valid gzip.
# Only the lack of its last, empty block shows the cut.
_BGZIP_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
# A block's header ends with the block's length less one, in two bytes.
_BGZIP_HEADER = re.compile(rb"\x1f\x8b\x08\x04.{6}\x06\x00BC\x02\x00(..)", re.DOTALL)
EDGE_BYTES = 2**16  # No block is longer.
_GZIP_MAGIC = b"\x1f\x8b"
_PIECE_BYTES = 2**20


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


def read_whole(name: str, stream: IO[bytes], most_bytes: int) -> bytes:
    """Read a stream to its end in pieces, so as to stop as soon as it passes the limit."""
    content = io.BytesIO()
    while piece := stream.read(_PIECE_BYTES):
        content.write(piece)
        check_size(name, content.tell(), most_bytes)
    return content.getvalue()


def check_size(name: str, size: int, most_bytes: int) -> None:
    """Refuse content of more than `most_bytes`."""
    if size > most_bytes:
        limit = f"{most_bytes / 2**30:g} GiB" if most_bytes >= 2**30 else f"{most_bytes >> 20} MiB"
        raise InputError(f"{name}: the content is over the limit of {limit}")


def check_complete(name: str, head: bytes, tail: bytes) -> None:
    """Refuse a bgzip file that lacks its end, given the first and the last `EDGE_BYTES`.

    Files of gzip and of bgzip may have been joined, so only the last member is judged.
    """
    if not head.startswith(_GZIP_MAGIC) or tail.endswith(_BGZIP_END):
        return
    for header in _BGZIP_HEADER.finditer(tail):
        block_length = int.from_bytes(header[1], "little") + 1
        if header.start() + block_length == len(tail):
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
