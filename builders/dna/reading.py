"""Streams files or records through the encoder and the counter, in several threads."""

import io
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from threading import Event, Lock
from typing import Any, cast

import numpy as np
from scipy.sparse import csr_array

from ...core import InputError
from ...core.compiled.threads import Team, thread_count
from ..io.files import File
from ..io.streams import open_stream
from .counting import PairCounter
from .encoding import Encoder
from .formats import fasta_pieces, record_pieces

_MOST_WORKERS = 4  # Reading and encoding, which are serial, keep no more busy.


@dataclass(frozen=True, eq=False)
class Counts:
    """What was counted in some sources. Counts of different sources add up."""

    links: csr_array
    groups: np.ndarray
    summary: dict[str, int]
    files: list[File]

    def __add__(self, other: "Counts") -> "Counts":
        summary = {kind: count + other.summary[kind] for kind, count in self.summary.items()}
        return Counts(
            self.links + other.links, self.groups + other.groups, summary, self.files + other.files
        )


def as_sources(given: Any) -> list[Any]:
    """A list of paths as text, or a list of one `File` or of one iterator over records."""
    if isinstance(given, File):
        return [given]
    is_biopython = hasattr(given, "seq") or hasattr(given, "defined")
    if is_biopython or isinstance(given, str | os.PathLike):
        given = [given]
    items: Iterator[Any] = iter(cast(Any, given))
    first = next(items, None)
    if first is None:
        raise InputError("no file or record was given")
    items = chain([first], items)
    if isinstance(first, str | os.PathLike):
        return [os.fspath(item) for item in items]
    return [items]


def count_sources(
    sources: list[Any], *, length: int, stride: int, skip_masked: bool, groups: int, progress: bool
) -> Counts:
    """Count the pairs of words in each source, one source after another."""
    summary = Counter[str]()
    files = []
    with Team(min(thread_count(np.inf), _MOST_WORKERS)) as team:
        counter = PairCounter(length, stride, team.size, groups)
        for source in sources:
            name = source if isinstance(source, str) else getattr(source, "name", "the records")
            encoder = Encoder(name, overlap=2 * length - 1, skip_masked=skip_masked)
            feed = partial(
                _feed, encoder=encoder, counter=counter, team=team, before=summary["letters"]
            )
            if isinstance(source, str):
                with open_stream(source, progress) as (stream, raw):
                    feed(fasta_pieces(stream, raw.label))
                    files.append(raw.finished())
            elif isinstance(source, File):  # It came through a pipe, and is in memory.
                feed(fasta_pieces(io.BytesIO(source.content), name))
                files.append(File(name, b"", source.sha256))
            else:
                feed(record_pieces(source, name))
            summary.update(encoder.summary())
        return Counts(counter.matrix(team), counter.words, summary, files)


def _feed(
    pieces: Iterator[bytes], encoder: Encoder, counter: PairCounter, team: Team, before: int
) -> None:
    """Each thread reads a piece, encodes it and counts it. Only counting may be out of order."""
    reading = Lock()
    encoding = Lock()
    failed = Event()

    def work(worker: int) -> None:
        try:
            while not failed.is_set():
                with reading:
                    piece = next(pieces, None)
                    if piece is None:
                        return
                    # Taken before `reading` is let go, so no later piece can overtake this one.
                    encoding.acquire()
                try:
                    if failed.is_set():
                        return
                    codes, in_record, in_file = encoder.encode(piece)
                except BaseException:
                    failed.set()
                    raise
                finally:
                    encoding.release()
                counter.add(worker, codes, in_record, before + in_file)
        except BaseException:
            failed.set()
            raise

    team.run(work, [(worker,) for worker in range(team.size)])
