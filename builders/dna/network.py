"""Networks of DNA words: a link joins each word to the next one, which does not overlap it."""

import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain
from operator import add
from threading import Event, Lock
from typing import Any, Literal, cast

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...core import Graph, InputError
from ...core.checks import check_choice, check_count
from ...core.compiled.threads import Team, thread_count
from ..io.files import File, provenance
from ..io.streams import open_stream
from ..tables.links import text_index
from .counting import PairCounter
from .encoding import Encoder
from .formats import fasta_pieces, record_pieces

__all__ = ["Genome", "build", "read_genome", "words"]

LONGEST_WORD = 12
_MOST_WORKERS = 4  # reading and encoding, which are serial, keep no more busy


@dataclass(frozen=True, eq=False)
class Genome:
    """A word network, and its words' counts in groups of 20 kbp blocks, for resampling."""

    graph: Graph
    groups: np.ndarray  # a row a group that is not empty, a column a word


def words(length: int) -> pd.Index:
    """The 4^length words in alphabetical order."""
    numbers, letters = np.arange(4**length, dtype=np.int32), np.empty((4**length, length), np.uint8)
    for place in range(length):
        letters[:, place] = np.frombuffer(b"ACGT", np.uint8)[
            numbers >> 2 * (length - 1 - place) & 3
        ]
    return text_index(letters)


def build(
    path: Any,
    *,
    word_length: int = 6,
    offsets: Literal["every", "frame"] = "every",
    both_strands: bool = False,
    skip_masked: bool = False,
    progress: bool = True,
    executor: Executor | None = None,
) -> Graph:
    """Count each word's successors in one genome.

    Case is ignored, U is T, a pair that touches any other letter is dropped, and no pair crosses
    records. `graph.provenance["summary"]` counts what was read; `frequency` is an attribute.

    Parameters
    ----------
    path
        A FASTA, FASTQ, GenBank, EMBL or 2bit file, compressed or not; `"-"` for standard input; a
        Biopython record; or several files, or several records.
    word_length
        m, from 1 to 12.
    offsets
        Count at `"every"` offset, or in one `"frame"`: every m bases from each record's start.
    both_strands
        Also count each pair's reverse complement.
    skip_masked
        Treat lower-case, soft-masked bases as breaks.
    progress
        Show a bar on standard error, once two seconds have passed.
    executor
        Count each file as a task there. Its workers must see the same paths.
    """
    options = {"offsets": offsets, "both_strands": both_strands, "skip_masked": skip_masked}
    return read_genome(
        path, word_length=word_length, progress=progress, executor=executor, **options
    ).graph


def read_genome(
    path: Any,
    *,
    groups: int = 0,
    word_length: int = 6,
    offsets: str = "every",
    both_strands: bool = False,
    skip_masked: bool = False,
    progress: bool = True,
    executor: Executor | None = None,
) -> Genome:
    """`build`, and also deal the genome's blocks in turn into that many `groups`."""
    check_count("word_length", word_length)
    if word_length > LONGEST_WORD:
        raise InputError(
            f"word_length is at most {LONGEST_WORD}; {word_length} would need 4^{word_length} nodes"
        )
    check_choice("offsets", offsets, ("every", "frame"))
    stride = word_length if offsets == "frame" else 1
    count = partial(
        _count, length=word_length, stride=stride, skip_masked=skip_masked, groups=groups
    )
    sources = _sources(path)
    if executor and isinstance(sources[0], str) and "-" not in sources:
        parts = list(
            executor.map(partial(count, progress=False), [[os.path.abspath(s)] for s in sources])
        )
    else:
        parts = [count(sources, progress=progress)]
    matrix, grouped = reduce(add, (p[0] for p in parts)), reduce(add, (p[1] for p in parts))
    summary, files = Counter[str](), [file for part in parts for file in part[3]]
    for part in parts:
        summary.update(part[2])
    if not matrix.nnz:
        names = ", ".join(file.name for file in files) or "the records"
        raise InputError(
            f"{names}: no run of {2 * word_length} bases is free of N and other breaks"
        )
    if both_strands:
        other = _reverse_complements(word_length)
        # Only rows are picked, so each stays sorted.
        matrix, grouped = matrix + matrix[other].T.tocsr()[other], grouped + grouped[:, other]
    frequency = matrix.sum(axis=1)
    options = {
        "word_length": word_length,
        "offsets": offsets,
        "both_strands": both_strands,
        "skip_masked": skip_masked,
    }
    record = provenance("dna", files, options) | {
        "summary": {**summary, "pairs": int(frequency.sum())}
    }
    labels = words(word_length)
    graph = Graph(
        matrix, labels, pd.DataFrame({"frequency": frequency.astype(np.int64)}, labels), record
    )
    return Genome(graph, grouped[grouped.any(axis=1)])


def _sources(given: Any) -> list[Any]:
    """A list of paths as text, or a list of one iterator over records."""
    alone = (
        isinstance(given, str | os.PathLike) or hasattr(given, "seq") or hasattr(given, "defined")
    )
    items: Iterator[Any] = iter(cast(Any, [given] if alone else given))
    if (first := next(items, None)) is None:
        raise InputError("no file or record was given")
    items = chain([first], items)
    return [os.fspath(item) for item in items] if isinstance(first, str | os.PathLike) else [items]


def _count(
    sources: list[Any], *, length: int, stride: int, skip_masked: bool, groups: int, progress: bool
) -> tuple[csr_array, np.ndarray, Counter[str], list[File]]:
    summary, files = Counter[str](), []
    with Team(min(thread_count(np.inf), _MOST_WORKERS)) as team:
        counter = PairCounter(length, stride, team.size, groups)
        for source in sources:
            encoder = Encoder(
                source if isinstance(source, str) else "the records", 2 * length - 1, skip_masked
            )
            feed = partial(
                _feed, encoder=encoder, counter=counter, team=team, before=summary["letters"]
            )
            if isinstance(source, str):
                with open_stream(source, progress) as (stream, raw):
                    feed(fasta_pieces(stream, raw.label))
                    files.append(raw.finished())
            else:
                feed(record_pieces(source, "the records"))
            summary.update(encoder.summary())
        return counter.matrix(team), counter.words, summary, files


def _feed(
    pieces: Iterator[bytes], encoder: Encoder, counter: PairCounter, team: Team, before: int
) -> None:
    """Each thread reads a piece, encodes it and counts it. The first two keep the file's order."""
    reading, encoding, failed = Lock(), Lock(), Event()

    def work(worker: int) -> None:
        try:
            while not failed.is_set():
                with reading:
                    if (piece := next(pieces, None)) is None:
                        return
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


def _reverse_complements(length: int) -> np.ndarray:
    return np.arange(4**length)[::-1].reshape((4,) * length).T.ravel()
