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

    The weight of the link from u to v is the number of places t where token t is u and token
    t + lag is v. No link crosses from one sequence to the next.

    Parameters
    ----------
    sequences
        The sequences, such as lists of words. A token can be any hashable value.
    lag
        How many places after its source a link's target comes.

    Returns
    -------
    Graph
        The tokens are nodes, in order of first appearance, with their `frequency` as an attribute.

    Raises
    ------
    InputError
        If `lag` is not a positive whole number, or one text is given in place of a list.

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
    size = len(labels)
    sequence_of = np.repeat(np.arange(len(ends) - 1), np.diff(ends))
    same_sequence = sequence_of[:-lag] == sequence_of[lag:]
    sources = codes[:-lag][same_sequence]
    targets = codes[lag:][same_sequence]
    links = coo_array((np.ones(len(sources)), (sources, targets)), shape=(size, size))
    frequency = np.bincount(codes, minlength=size)
    graph = Graph.from_scipy(links, labels).with_attributes({"frequency": frequency})
    return graph.with_provenance(provenance("sequences", [], {"lag": lag}))
