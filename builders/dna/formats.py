"""Every sequence format, as pieces of FASTA."""

import codecs
import io
import re
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

from ...core import InputError
from ..io.streams import damage_named
from .two_bit import SIGNATURES, two_bit_records

PIECE = 2**21
_HEAD_BYTES = 2**16  # The first record is looked for within this many bytes.
_TEXT_PROBE = 1024  # A zero byte within this many marks a file as binary.
_NO_NUCLEOTIDE = re.compile(rb"[EFIJLOPQZefijlopqz]")
_OPENINGS = re.compile(rb"(?m)^[ \t]*(>|;|@|LOCUS |ID   )")
_NO_ID = "<unknown id>"  # Biopython gives this to a record that has none.
_FORMATS = {b"@": "fastq", b"LOCUS ": "genbank", b"ID   ": "embl"}


class _PieceStream(io.RawIOBase):
    """Pieces of bytes as a stream, for Biopython."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = pieces
        self._rest = memoryview(b"")
        self.ending = b""  # The last two bytes so far, without trailing space.

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._rest:
            piece = next(self._pieces, b"")
            self._rest = memoryview(piece)
            self.ending = (self.ending + piece.rstrip()[-2:])[-2:]
        size = min(len(buffer), len(self._rest))
        buffer[:size] = self._rest[:size]
        self._rest = self._rest[size:]
        return size


def fasta_pieces(stream: BinaryIO, name: str) -> Iterator[bytes]:
    """The format is told by the content. FASTA, and bare sequence, pass through as they are."""
    with damage_named(name):
        head = stream.read(max(PIECE, _HEAD_BYTES))
        pieces = chain([head.removeprefix(codecs.BOM_UTF8)], iter(lambda: stream.read(PIECE), b""))
        if head.startswith(tuple(SIGNATURES)):
            with tempfile.TemporaryFile() as copy:  # Biopython seeks in it
                copy.writelines(pieces)
                yield from record_pieces(two_bit_records(copy), name)
            return
        if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            pieces = (text.encode() for text in codecs.iterdecode(pieces, "utf-16"))
        format, head = _format_and_head(next(pieces), name)
        if format is None:
            yield from chain([head], pieces)
            return
        source = _PieceStream(chain([head.lstrip()], pieces))
        yield from _parsed(io.TextIOWrapper(io.BufferedReader(source), "latin-1"), format, name)
        if format != "fastq" and source.ending != b"//":
            raise InputError(f"{name}: the file is cut short; its last record does not end with //")


def _format_and_head(head: bytes, name: str) -> tuple[str | None, bytes]:
    """A text's format, which is None for FASTA; and its first piece, without any title."""
    opening = _OPENINGS.search(head[:_HEAD_BYTES])
    above = head[: opening.start()] if opening else head[:_TEXT_PROBE]
    if b"\0" in above:
        raise InputError(f"{name}: this is no sequence file; unpack a zip or tar archive first")
    if not opening:
        return None, head
    if _NO_NUCLEOTIDE.search(above):
        # This is a title. Its line ends stay, so that messages give the right line numbers.
        head = b"\n" * above.count(b"\n") + head[len(above) :]
    return _FORMATS.get(opening[1]), head


def _parsed(handle: Any, format: str, name: str) -> Iterator[bytes]:
    from Bio.GenBank.Scanner import EmblScanner, GenBankScanner
    from Bio.SeqIO.QualityIO import FastqGeneralIterator

    if format == "fastq":
        return _as_fasta((title, letters) for title, letters, _ in FastqGeneralIterator(handle))
    scanner = GenBankScanner() if format == "genbank" else EmblScanner()
    return record_pieces(scanner.parse_records(handle, do_features=False), name)


def record_pieces(records: Iterable[Any], name: str) -> Iterator[bytes]:
    """Turn Biopython's records or sequences, or plain strings, into pieces of FASTA."""
    return _as_fasta(_title_and_letters(record, name) for record in records)


def _title_and_letters(record: Any, name: str) -> tuple[str, Any]:
    letters = getattr(record, "seq", record)
    title = str(getattr(record, "id", ""))
    if letters is None or not getattr(letters, "defined", True):
        raise InputError(f"{name}: record {title} has no sequence")
    return "" if title == _NO_ID else " ".join(title.split()), letters


def _as_fasta(records: Iterable[tuple[str, Any]]) -> Iterator[bytes]:
    batch = bytearray()
    for title, letters in records:
        batch += f"\n>{title}\n".encode()
        for first in range(0, len(letters), PIECE):
            part = letters[first : first + PIECE]
            batch += part.encode() if isinstance(part, str) else bytes(part)
            if len(batch) >= PIECE:
                yield bytes(batch)
                batch.clear()
    yield bytes(batch)
