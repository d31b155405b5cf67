"""The genomes that are to be compared, each measured first and then read again as codes.

The length of the words depends on all the genomes' lengths, so no genome can be counted before
all are measured. Their text is kept in between while it is small, and is otherwise read twice.
"""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core import InputError
from ...core.checks import check_memory
from ...core.compiled.threads import Team
from ..io.files import short_names
from ..io.streams import open_stream
from .encoding import Encoder
from .formats import PIECE, fasta_pieces, record_pieces
from .reading import as_sources
from .records import record_texts

_MOST_KEPT_BYTES = 2**27
# Where less than this share is in upper case, lower case is the file's style and marks no repeats.
_LEAST_UNMASKED_SHARE = 0.05
_NOT_BASES = ("N", "ambiguous", "gaps", "other")

# A part of a genome is the path of a file, or pieces of FASTA in memory.
Part = str | list[bytes]


@dataclass(frozen=True, eq=False)
class MeasuredGenome:
    """A genome with its numbers of letters, of bases that are used, and of masked bases skipped."""

    name: str
    parts: list[Part]
    letters: int
    bases: int
    skipped: int

    def codes(self, word_length: int, progress: bool) -> Iterator[tuple[np.ndarray, int]]:
        """Yield overlapping pieces of codes, each with where in its file it starts."""
        for part in self.parts:
            encoder = Encoder(self.name, 2 * word_length - 1, self.skipped > 0)
            for piece in _pieces(part, progress):
                codes, _, start = encoder.encode(piece)
                yield codes, start


def measured_genomes(
    sources: Any, team: Team, *, per_record: bool, skip_masked: bool | None, progress: bool
) -> list[MeasuredGenome]:
    """Name and measure each genome. At least two are needed."""
    named = _named_parts(sources, per_record, progress)
    if len(named) < 2:
        raise InputError(
            f"at least two genomes are needed, not {len(named)}; to take each record of a file"
            " as a genome, use --per-record (per_record=True)"
        )
    kept_sizes = []

    def measure(name: str) -> MeasuredGenome:
        return _measured(name, named[name], kept_sizes, skip_masked, progress)

    return team.share(measure, list(named))


def _named_parts(sources: Any, per_record: bool, progress: bool) -> dict[str, list[Part]]:
    if isinstance(sources, Mapping):
        named = {str(name): _parts(as_sources(source)) for name, source in sources.items()}
    else:
        listed = as_sources(sources)
        if isinstance(listed[0], str):
            named = {name: [path] for name, path in zip(short_names(listed), listed, strict=True)}
        else:
            named = {"record": _parts(listed)}
            per_record = True
    if not per_record:
        return named
    texts = record_texts(
        (name, _held(_pieces(part, progress))) for name, parts in named.items() for part in parts
    )
    return {name: [text] for name, text in texts}


def _parts(sources: list[Any]) -> list[Part]:
    if isinstance(sources[0], str):
        return sources
    return [list(record_pieces(sources[0], "the records"))]


def _pieces(part: Part, progress: bool) -> Iterator[bytes]:
    if not isinstance(part, str):
        yield from part
        return
    with open_stream(part, progress) as (stream, raw):
        yield from fasta_pieces(stream, raw.label)
        raw.finished()  # This refuses a file that is cut short.


def _held(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Pass on pieces that will stay in memory, while there is room for as many again."""
    for number, piece in enumerate(pieces):
        check_memory(number * PIECE, "the sequences", "Give each genome as a file of its own.")
        yield piece


def _measured(
    name: str, parts: list[Part], kept_sizes: list[int], skip_masked: bool | None, progress: bool
) -> MeasuredGenome:
    """Count a genome's letters. `kept_sizes` lists what all the threads have kept so far."""
    letters = bases = masked = 0
    kept_parts = []
    for part in parts:
        is_path = isinstance(part, str)
        can_read_again = is_path and part != "-" and os.path.isfile(part)
        encoder = Encoder(part if is_path else name, overlap=0, skip_masked=True)
        pieces = _pieces(part, progress)
        kept: list[bytes] | None = []
        for piece in pieces if can_read_again else _held(pieces):
            encoder.encode(piece)
            if can_read_again and sum(kept_sizes) > _MOST_KEPT_BYTES:
                kept = None
            if kept is not None:
                kept.append(piece)
                kept_sizes.append(len(piece))
        kept_parts.append(part if kept is None else kept)
        summary = encoder.summary()
        letters += summary["letters"]
        bases += summary["letters"] - sum(summary[kind] for kind in _NOT_BASES)
        masked += summary["masked"]
    if skip_masked is None:
        skip_masked = bases - masked >= _LEAST_UNMASKED_SHARE * bases
    skipped = masked if skip_masked else 0
    return MeasuredGenome(name, kept_parts, letters, bases - skipped, skipped)
