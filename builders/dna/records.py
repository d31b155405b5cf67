"""The records of sequence files, one at a time, each under a name of its own."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

import numpy as np

from ...core import InputError
from ..io.files import short_names
from ..io.streams import open_stream
from .encoding import Encoder
from .formats import fasta_pieces, record_pieces
from .reading import as_sources

# As for the encoder, a header or a comment runs from its mark to the end of its line.
_HEADER_OR_COMMENT = re.compile(rb"[>;#][^\r\n]*")


@dataclass(frozen=True, eq=False)
class Record:
    """A record's name, the file that it is from, and a code for each letter (see `encoding`)."""

    name: str
    file: str
    codes: np.ndarray


def read_records(
    given: Any, *, skip_masked: bool = False, progress: bool = True
) -> Iterator[Record]:
    """Yield each record of what `build` takes, even an empty one. One is in memory at a time.

    The name is the first word of the header. A name that is taken gets a number, as in `chr1 (2)`.
    """
    sources = as_sources(given)
    names = _Names()
    if not isinstance(sources[0], str):
        pieces = record_pieces(sources[0], "the records")
        yield from _records(pieces, "the records", "record", names, skip_masked)
        return
    for source, short_name in zip(sources, short_names(sources), strict=True):
        with open_stream(source, progress) as (stream, raw):
            pieces = fasta_pieces(stream, raw.label)
            default_name = "record" if source == "-" else short_name
            yield from _records(pieces, raw.label, default_name, names, skip_masked)
            raw.finished()  # This refuses a file that is cut short.


def record_texts(
    sources: Iterable[tuple[str, Iterable[bytes]]],
) -> Iterator[tuple[str, list[bytes]]]:
    """Yield each record's name and text, from each source's default name and pieces of FASTA."""
    names = _Names()
    for default_name, pieces in sources:
        for (number, header), group in groupby(_texts(pieces), itemgetter(0)):
            texts = [text for _, text in group]
            words = header.decode(errors="replace").split()
            if number or any(text.strip() for text in texts):
                yield names.unique(words[0] if words else default_name), texts


class _Names:
    """Hands out names, and never the same one twice."""

    def __init__(self) -> None:
        self._uses = Counter[str]()

    def unique(self, wanted: str) -> str:
        name = wanted
        while name in self._uses:
            self._uses[wanted] += 1
            name = f"{wanted} ({self._uses[wanted]})"
        self._uses[name] = 1
        return name


def _records(
    pieces: Iterable[bytes], file: str, default_name: str, names: _Names, skip_masked: bool
) -> Iterator[Record]:
    """Encode one file's records. Those without a header's word get the default name."""
    lines = 0
    holds_sequence = False
    for (number, header), texts in groupby(_texts(pieces), itemgetter(0)):
        words = header.decode(errors="replace").split()
        wanted = words[0] if words else default_name
        encoder = Encoder(f"{file}, record {wanted}", 0, skip_masked, lines_before=lines)
        codes = np.concatenate([encoder.encode(text)[0] for _, text in texts])
        encoder.refuse_protein()
        lines = encoder.lines
        holds_sequence |= len(codes) > 0
        if number or len(codes):  # What is above the first header counts only if it has letters.
            yield Record(names.unique(wanted), file, codes)
    if not holds_sequence:
        raise InputError(f"{file}: the file holds no sequence")


def _texts(pieces: Iterable[bytes]) -> Iterator[tuple[tuple[int, bytes], bytes]]:
    """Yield the text between headers and comments, each with its record's number and header."""
    number = 0
    header = b""
    unfinished = b""
    for piece in chain(pieces, [b"\n"]):
        text = unfinished + piece
        unfinished = b""
        start = 0
        for line in _HEADER_OR_COMMENT.finditer(text):
            yield (number, header), text[start : line.start()]
            start = line.end()
            if start == len(text):  # The line may go on in the next piece.
                unfinished = line[0]
            elif line[0].startswith(b">"):
                number += 1
                header = line[0][1:]
        yield (number, header), text[start:]
