"""One network for each record of a file, or for each window along its records."""

import warnings
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

import numpy as np
from scipy.sparse import csr_array

from ...core import Graph, InputError
from ...core.checks import check_count
from ...core.compiled.threads import Team
from ...core.wording import counted
from ..io.files import provenance
from .counting import PairCounter
from .encoding import BREAK
from .formats import PIECE
from .network import WordOptions, word_graph, words
from .records import Record, read_records
from .strands import fold_links

NamedNetworks = Iterator[tuple[str, Graph]]


def networks(
    path: Any,
    *,
    window: int | None = None,
    step: int | None = None,
    word_length: int = 6,
    offsets: Literal["every", "frame"] = "every",
    both_strands: bool = False,
    skip_masked: bool = False,
    keep_empty: bool = False,
    progress: bool = True,
) -> NamedNetworks:
    """Build a network for each record, or for each window, as it is asked for.

    Each is the network that `build` would make of that stretch of sequence alone.

    Parameters
    ----------
    path, word_length, offsets, both_strands, skip_masked, progress
        These are as in `build`.
    window
        Cut each record into windows of this many letters, N and gaps included. The last window
        is the first that reaches the record's end, and may be shorter.
    step
        A window starts every so many letters. By default it starts where the one before ends.
    keep_empty
        Also yield the networks that have no link. By default a warning names them instead.

    Returns
    -------
    Iterator
        Pairs of a name and a `Graph`, in the order of the file. A record is named by the first
        word of its header, with a number if that is taken, as in `chr1 (2)`. A window adds its
        first and last position, counted from 1, as in `chr1:1-5000`.
        `graph.provenance["part"]` has the `file`, `record`, `start` and `end`.

    Raises
    ------
    InputError
        If an option is out of range, a file is damaged or is not DNA, or no network has a link.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("two.fa").write_text(">a\\nACGTACGT\\n>b\\nAAAAA\\n")
    >>> dict(networks("two.fa", word_length=1))
    {'a': <Graph: 4 nodes, 4 links>, 'b': <Graph: 4 nodes, 1 link>}
    >>> [name for name, _ in networks("two.fa", word_length=1, window=5)]
    ['a:1-5', 'a:6-8', 'b:1-5']
    """
    options = WordOptions(word_length, offsets, both_strands, skip_masked)
    if window is not None:
        check_count("window", window)
        if window < 2 * word_length:
            raise InputError(
                f"a window of {window} cannot hold a pair of words, which takes {2 * word_length}"
            )
    if step is not None:
        check_count("step", step)
        if window is None:
            raise InputError("a step needs a window")
    records = read_records(path, skip_masked=skip_masked, progress=progress)
    found = _networks(records, window, step or window, options)
    return found if keep_empty else _without_empty(found, word_length)


def _networks(
    records: Iterator[Record], window: int | None, step: int | None, options: WordOptions
) -> NamedNetworks:
    labels = words(options.word_length)
    # A file's hash is not known before its last record, so no input is listed.
    origin = provenance("dna", [], options.recorded())
    for record in records:
        for start, end in _ranges(len(record.codes), window, step):
            codes = record.codes[start:end]
            name = record.name
            if window and end:
                name += f":{start + 1}-{end}"
            part = {"file": Path(record.file).name, "record": record.name}
            part |= {"start": start + 1, "end": end}
            summary = {"letters": len(codes), "breaks": int(np.count_nonzero(codes == BREAK))}
            links = _count(codes, options)
            yield name, word_graph(links, labels, origin | {"part": part}, summary)


def _ranges(length: int, window: int | None, step: int | None) -> Iterator[tuple[int, int]]:
    """The start and the end of each window, as in a slice. An empty record has one, too."""
    if window is None or step is None or length <= window:
        yield 0, length
        return
    for start in range(0, length, step):
        yield start, min(start + window, length)
        if start + window >= length:
            return


def _count(codes: np.ndarray, options: WordOptions) -> csr_array:
    counter = PairCounter(options.word_length, options.stride, workers=1)
    overlap = 2 * options.word_length - 1
    # The counter's scratch space grows with the piece, so a chromosome goes in several.
    for start in range(0, len(codes) - overlap, PIECE):
        counter.add(0, codes[start : start + PIECE + overlap], start, start)
    with Team(1) as team:
        links = counter.matrix(team)
    return fold_links(links, options.word_length) if options.both_strands else links


def _without_empty(found: NamedNetworks, word_length: int) -> NamedNetworks:
    """Leave out the networks without a link. A record's empty windows in a row get one warning."""
    cause = f"no run of {2 * word_length} bases is free of N and other breaks"
    any_has_links = False

    def kind(named: tuple[str, Graph]) -> tuple[bool, str]:
        graph = named[1]
        return (True, "") if graph.link_count else (False, graph.provenance["part"]["record"])

    for (has_links, _), run in groupby(found, kind):
        if has_links:
            any_has_links = True
            yield from run
            continue
        names = [name for name, _ in run]
        left_out = f"{names[0]} is"
        if len(names) > 1:
            left_out = f"the {counted(len(names), 'window')} from {names[0]} to {names[-1]} are"
        warnings.warn(f"{left_out} left out: {cause}", stacklevel=2)
    if not any_has_links:
        raise InputError(f"no network has a link: {cause}")
