"""Opinion formation weighted by PageRank (after Kandiah and Shepelyansky, 2012)."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from ..checks import check_count
from ..compiled.jit import kernel
from ..display import as_html
from ..errors import InputError
from ..graphs.graph import Graph
from ..rankings.pagerank import pagerank
from ..wording import counted
from .random_graphs import Seed

# Scores are summed as whole numbers of this unit, so that sums do not drift as opinions flip.
_UNIT = 2.0**-60
# A pull below this share of all that a node hears is rounding, and counts as a tie.
_TIE = 1e-12
# What a node hears has two columns: from the nodes that link to it, and from those it links to.
_FROM_SOURCES = 0
_FROM_TARGETS = 1


@dataclass(frozen=True, eq=False, repr=False)
class Opinions:
    """The outcome of one run of an `OpinionModel`.

    Attributes
    ----------
    opinions
        Each node's final opinion, +1 or -1.
    sweeps
        The number of times that all the nodes were updated.
    settled
        Whether the last sweep changed no opinion.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> OpinionModel(graph).run(["a", "b", "c"])
    <Opinions: 100.0% hold +1, settled after 1 sweep>
    """

    opinions: pd.Series
    sweeps: int
    settled: bool

    @property
    def share(self) -> float:
        """The share of the nodes that hold +1."""
        return float((self.opinions.to_numpy() > 0).mean())

    def __repr__(self) -> str:
        return (
            f"<Opinions: {self.share:.1%} hold +1,"
            f" {'settled' if self.settled else 'not settled'} after"
            f" {counted(self.sweeps, 'sweep')}>"
        )

    def _repr_html_(self) -> str:
        return as_html(self, self.opinions)


class OpinionModel:
    """A network whose nodes adopt their neighbours' opinions, weighted by PageRank.

    With opinions s and PageRank P, a node takes the sign of a Σ s P over the nodes that link to it,
    plus (1 - a) Σ s P over those that it links to. On a tie it keeps its opinion. The links'
    weights count only in PageRank. Build the model once, and `run` it many times.

    Parameters
    ----------
    graph
        The network.
    alpha
        The damping factor of PageRank.

    Attributes
    ----------
    graph
        The network.
    ranking
        Its PageRank.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> OpinionModel(graph).run(["a", "b"]).share
    1.0

    References
    ----------
    Kandiah and Shepelyansky (2012), arXiv:1204.3806.
    """

    def __init__(self, graph: Graph, *, alpha: float = 0.85) -> None:
        self.graph = graph
        self.ranking = pagerank(graph, alpha=alpha)
        outgoing = graph.links.tocsr()
        incoming = graph.links.tocsc()
        self._links = outgoing.indptr, outgoing.indices, incoming.indptr, incoming.indices
        self._voices = np.round(self.ranking.scores.to_numpy() / _UNIT).astype(np.int64)
        self._volume = self._heard(np.ones(graph.node_count, bool))

    def _heard(self, speaking: np.ndarray) -> np.ndarray:
        """Sum the voices that reach each node from the nodes that are `speaking`."""
        heard = np.zeros((len(speaking), 2), np.int64)
        voices = np.where(speaking, self._voices, 0)
        _announce(*self._links, voices, heard, 0, len(speaking))
        return heard

    def run(
        self,
        start: float | Iterable[Hashable],
        *,
        a: float = 0.5,
        max_sweeps: int = 100,
        seed: Seed = 0,
    ) -> Opinions:
        """Update one node at a time, in a fresh random order each sweep, until none changes.

        Parameters
        ----------
        start
            The nodes that hold +1 at first, or the share of the nodes to draw at random.
        a
            The weight, from 0 to 1, of the nodes that link to a node. Those that it links to have
            the weight 1 - a.
        max_sweeps
            The run stops after this many sweeps, even if it has not settled.
        seed
            The seed of the random numbers. The same seed gives the same result.

        Returns
        -------
        Opinions
            The final opinions, and whether they settled.

        Raises
        ------
        InputError
            If `start` names an unknown node, or a number is out of its range.
        """
        check_count("max_sweeps", max_sweeps)
        if not 0 <= a <= 1:
            raise InputError(f"a must be between 0 and 1, not {a}")
        rng = np.random.default_rng(seed)
        size = self.graph.node_count
        opinions = np.full(size, -1, np.int8)
        if isinstance(start, Iterable):
            opinions[self.graph.positions(start)] = 1
        elif isinstance(start, Real) and 0 <= start <= 1:
            opinions[rng.choice(size, round(start * size), replace=False)] = 1
        else:
            raise InputError(f"start must be nodes, or a share from 0 to 1, not {start!r}")
        # Only the minority need speak: the majority's voices are the rest of the volume.
        minority = 1 if opinions.sum() < 0 else -1
        heard = minority * (2 * self._heard(opinions == minority) - self._volume)
        sweeps = 0
        changed = True
        while changed and sweeps < max_sweeps:
            changed = _sweep(
                *self._links,
                self._voices,
                self._volume,
                heard,
                opinions,
                float(a),
                rng.permutation(size),
            )
            sweeps += 1
        return Opinions(pd.Series(opinions, self.graph.labels, name="opinion"), sweeps, not changed)


@kernel
def _announce(
    out_starts: np.ndarray,
    targets: np.ndarray,
    in_starts: np.ndarray,
    sources: np.ndarray,
    amounts: np.ndarray,
    heard: np.ndarray,
    first: int,
    last: int,
) -> None:
    """Add each node's amount to what its targets and its sources hear."""
    for node in range(first, last):
        if amounts[node - first] == 0:
            continue
        for link in range(out_starts[node], out_starts[node + 1]):
            heard[targets[link], _FROM_SOURCES] += amounts[node - first]
        for link in range(in_starts[node], in_starts[node + 1]):
            heard[sources[link], _FROM_TARGETS] += amounts[node - first]


@kernel
def _sweep(
    out_starts: np.ndarray,
    targets: np.ndarray,
    in_starts: np.ndarray,
    sources: np.ndarray,
    voices: np.ndarray,
    volume: np.ndarray,
    heard: np.ndarray,
    opinions: np.ndarray,
    a: float,
    order: np.ndarray,
) -> bool:
    """Update each node in `order`, keep `heard` up to date, and tell whether any node changed."""
    changed = False
    amount = np.zeros(1, np.int64)
    for node in order:
        pull = a * heard[node, _FROM_SOURCES] + (1 - a) * heard[node, _FROM_TARGETS]
        loudest = a * volume[node, _FROM_SOURCES] + (1 - a) * volume[node, _FROM_TARGETS]
        if pull * opinions[node] < -_TIE * loudest:
            opinions[node] = -opinions[node]
            changed = True
            # The amount is doubled, as it takes back the old opinion and adds the new one.
            amount[0] = 2 * opinions[node] * voices[node]
            _announce(out_starts, targets, in_starts, sources, amount, heard, node, node + 1)
    return changed
