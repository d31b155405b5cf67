"""The records of UCSC's 2bit files. Biopython decodes them, but knows only version 0."""

import io
import struct
import tempfile
from collections.abc import Iterator
from typing import IO, Any

SIGNATURES = {b"\x43\x27\x41\x1a": "<", b"\x1a\x41\x27\x43": ">"}  # Each tells the byte order.
_HEADER = "4sIII"  # The signature, the version, the number of records, and a reserved zero.
_LONG_VERSION = 1  # It differs from version 0 only in that its index has offsets of 64 bits.
_PIECE_BYTES = 2**20


def two_bit_records(file: IO[bytes]) -> Iterator[Any]:
    """Yield the records of a file on disk. Each must be used before the next is asked for."""
    from Bio import SeqIO

    file.seek(0)
    signature = file.read(4)
    order = SIGNATURES[signature]
    version, record_count, _ = _unpack(file, f"{order}III")
    if version != _LONG_VERSION:
        file.seek(0)
        yield from SeqIO.parse(file, "twobit")
        return
    # Each record in turn becomes a file of version 0, whose index has one entry without a name.
    layout = struct.Struct(f"{order}{_HEADER}BI")
    opening = layout.pack(signature, 0, 1, 0, 0, layout.size)
    index = _long_index(file, order, record_count)
    ends = [*(start for start, _ in index[1:]), file.seek(0, io.SEEK_END)]
    for (start, name), end in zip(index, ends, strict=False):
        if start >= end:
            raise ValueError("the index points to a record that is not there")
        with tempfile.TemporaryFile() as single:
            single.write(opening)
            _copy(file, single, start, end)
            single.seek(0)
            for record in SeqIO.parse(single, "twobit"):
                record.id = name
                yield record


def _long_index(file: IO[bytes], order: str, record_count: int) -> list[tuple[int, str]]:
    """Read where each record starts, and its name, in the order of the file."""
    index = []
    for _ in range(record_count):
        (name_length,) = _unpack(file, "B")
        name, offset = _unpack(file, f"{order}{name_length}sQ")
        index.append((offset, name.decode(errors="replace")))
    size = file.seek(0, io.SEEK_END)
    if any(offset > size for offset, _ in index):
        raise ValueError("the index points past the end of the file")
    return sorted(index)


def _unpack(file: IO[bytes], layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, file.read(struct.calcsize(layout)))


def _copy(source: IO[bytes], target: IO[bytes], start: int, end: int) -> None:
    source.seek(start)
    for position in range(start, end, _PIECE_BYTES):
        target.write(source.read(min(_PIECE_BYTES, end - position)))
