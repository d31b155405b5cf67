"""Networks of DNA words: a link joins each word to the next one, which does not overlap it."""

import os
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from functools import partial, reduce
from operator import add
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...core import Graph, InputError
from ...core.checks import check_choice, check_count
from ..io.files import provenance
from ..tables.links import text_index
from .reading import as_sources, count_sources
from .strands import fold_strands

__all__ = ["Genome", "build", "read_genome", "words"]

LONGEST_WORD = 12


@dataclass(frozen=True)
class WordOptions:
    """How words are counted, once it is checked. `build` describes the options."""

    word_length: int = 6
    offsets: str = "every"
    both_strands: bool = False
    skip_masked: bool = False

    def __post_init__(self) -> None:
        length = self.word_length
        check_count("word_length", length)
        if length > LONGEST_WORD:
            raise InputError(
                f"word_length is at most {LONGEST_WORD}; {length} would need 4^{length} nodes"
            )
        check_choice("offsets", self.offsets, ("every", "frame"))

    @property
    def stride(self) -> int:
        """A pair starts every so many bases."""
        return self.word_length if self.offsets == "frame" else 1

    def recorded(self) -> dict[str, Any]:
        """The options, for a network's provenance."""
        return asdict(self)


@dataclass(frozen=True, eq=False)
class Genome:
    """A word network, and its words' counts in groups of 20 kbp blocks, for resampling.

    Attributes
    ----------
    graph
        The network, as `build` returns it.
    groups
        The counts, with a row for each group that is not empty and a column for each word.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("tiny.fa").write_text(">tiny\\nACGTACGT\\n")
    >>> read_genome("tiny.fa", word_length=1).graph
    <Graph: 4 nodes, 4 links>
    """

    graph: Graph
    groups: np.ndarray


def words(length: int) -> pd.Index:
    """List the 4^length words in alphabetical order, which is the order of a network's nodes.

    Parameters
    ----------
    length
        The number of bases in a word.

    Returns
    -------
    pandas.Index
        The words. Word k spells k in base 4, with the digits A, C, G and T.

    Examples
    --------
    >>> words(2)[:5].tolist()
    ['AA', 'AC', 'AG', 'AT', 'CA']
    """
    alphabet = np.frombuffer(b"ACGT", np.uint8)
    numbers = np.arange(4**length, dtype=np.int32)
    letters = np.empty((4**length, length), np.uint8)
    for place in range(length):
        bits_after = 2 * (length - 1 - place)  # A base takes two bits.
        letters[:, place] = alphabet[(numbers >> bits_after) & 0b11]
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

    The weight of the link from u to v is the number of places where the word u of m bases is
    followed at once by the word v.

    Case is ignored, U is T, a pair that touches any other letter is dropped, and no pair crosses
    records.

    Parameters
    ----------
    path
        A FASTA, FASTQ, GenBank, EMBL or 2bit file, compressed or not; `"-"` for standard input; a
        Biopython record; or several files, or several records.
    word_length
        The number m of bases in a word, from 1 to 12.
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

    Returns
    -------
    Graph
        All 4^m words are nodes, with the attribute `frequency`: how many pairs each starts.
        `graph.provenance["summary"]` counts what was read.

    Raises
    ------
    InputError
        If an option is out of range, a file is damaged or is not DNA, or there is no pair of words.

    References
    ----------
    V. Kandiah, Application of the Google matrix methods for characterization of directed
    networks, thesis talk, Toulouse, 13 October 2014.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("tiny.fa").write_text(">tiny\\nACGTACGT\\n")
    >>> build("tiny.fa", word_length=2)
    <Graph: 16 nodes, 4 links>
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
    """Build a genome's network, and also count its words in groups of blocks, for resampling.

    Parameters
    ----------
    path, word_length, offsets, both_strands, skip_masked, progress, executor
        These are as in `build`.
    groups
        The genome's blocks of 20 kbp are dealt in turn into this many groups.

    Returns
    -------
    Genome
        The network, and the counts of the words in each group.

    Raises
    ------
    InputError
        If an option is out of range, a file is damaged or is not DNA, or there is no pair of words.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("tiny.fa").write_text(">tiny\\nACGTACGT\\n")
    >>> read_genome("tiny.fa", word_length=1, groups=10).groups
    array([[2., 2., 2., 1.]])
    """
    options = WordOptions(word_length, offsets, both_strands, skip_masked)
    count = partial(
        count_sources,
        length=word_length,
        stride=options.stride,
        skip_masked=skip_masked,
        groups=groups,
    )
    sources = as_sources(path)
    if executor and isinstance(sources[0], str) and "-" not in sources:
        tasks = [[os.path.abspath(source)] for source in sources]
        counts = reduce(add, executor.map(partial(count, progress=False), tasks))
    else:
        counts = count(sources, progress=progress)
    if not counts.links.nnz:
        names = ", ".join(file.name for file in counts.files) or "the records"
        raise InputError(
            f"{names}: no run of {2 * word_length} bases is free of N and other breaks"
        )
    links = counts.links
    grouped = counts.groups
    if both_strands:
        links, grouped = fold_strands(links, grouped, word_length)
    origin = provenance("dna", counts.files, options.recorded())
    graph = word_graph(links, words(word_length), origin, counts.summary)
    return Genome(graph, grouped[grouped.any(axis=1)])


def word_graph(
    links: csr_array, labels: pd.Index, origin: dict[str, Any], summary: dict[str, int]
) -> Graph:
    """Make the network of some counts, with the words' frequencies and a summary of the input."""
    frequency = links.sum(axis=1)
    record = origin | {"summary": {**summary, "pairs": int(frequency.sum())}}
    attributes = pd.DataFrame({"frequency": frequency.astype(np.int64)}, labels)
    return Graph(links, labels, attributes, record)
