"""Transition networks of any sequences of tokens."""

from collections.abc import Hashable, Iterable

import numpy as np
from scipy.sparse import coo_array

from ..core import Graph, InputError
from ..core.checks import check_count
from ..core.graphs.labels import as_index
from .io.files import provenance


def from_sequences(sequences: Iterable[Iterable[Hashable]], *, lag: int = 1) -> Graph:
    """Link each token to the one `lag` places later in its sequence; a string's tokens are letters.

    Nodes come in order of first appearance, with their `frequency`. No link crosses sequences.

    Examples
    --------
    >>> from_sequences(["do re mi re".split(), ["mi", "do"]])
    <Graph: 3 nodes, 4 links>
    """
    check_count("lag", lag)
    if isinstance(sequences, str):
        raise InputError("give a list of sequences, such as [text.split()], not one text")
    tokens: list[Hashable] = []
    ends = [0]
    for sequence in sequences:
        tokens.extend(sequence.tolist() if isinstance(sequence, np.ndarray) else sequence)
        ends.append(len(tokens))
    codes, labels = as_index(tokens).factorize()
    owner = np.repeat(np.arange(len(ends) - 1), np.diff(ends))
    inside, size = owner[:-lag] == owner[lag:], len(labels)
    links = coo_array(
        (np.ones(inside.sum()), (codes[:-lag][inside], codes[lag:][inside])), shape=(size, size)
    )
    graph = Graph.from_scipy(links, labels).with_attributes(
        {"frequency": np.bincount(codes, minlength=size)}
    )
    return graph.with_provenance(provenance("sequences", [], {"lag": lag}))
