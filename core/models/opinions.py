"""Opinion formation weighted by PageRank (after Kandiah and Shepelyansky, 2012)."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from ..checks import check_count
from ..compiled.jit import kernel
from ..errors import InputError
from ..graphs.graph import Graph
from ..rankings.pagerank import pagerank
from ..wording import counted
from .random_graphs import Seed

# Scores are summed as whole numbers of this unit, so that sums do not drift as opinions flip.
_UNIT = 2.0**-60


@dataclass(frozen=True, eq=False, repr=False)
class Opinions:
    """Each node's final opinion, +1 or -1. If not `settled`, the last sweep still changed some."""

    opinions: pd.Series
    sweeps: int
    settled: bool

    @property
    def share(self) -> float:
        """Of the nodes, those that hold +1."""
        return float((self.opinions.to_numpy() > 0).mean())

    def __repr__(self) -> str:
        return (
            f"<Opinions: {self.share:.1%} hold +1,"
            f" {'settled' if self.settled else 'not settled'} after"
            f" {counted(self.sweeps, 'sweep')}>"
        )


class OpinionModel:
    """A network on which to run the model many times. Links' weights count only in PageRank.

    A node takes the sign of a Σ s P over the nodes that link to it, plus (1 - a) Σ s P over those
    that it links to, and keeps its opinion on a tie.
    """

    def __init__(self, graph: Graph, *, alpha: float = 0.85) -> None:
        self.graph, self.ranking = graph, pagerank(graph, alpha=alpha)
        outgoing, incoming = graph.links.tocsr(), graph.links.tocsc()
        self._links = outgoing.indptr, outgoing.indices, incoming.indptr, incoming.indices
        self._voices = np.round(self.ranking.scores.to_numpy() / _UNIT).astype(np.int64)
        self._volume = self._heard(np.ones(graph.node_count, bool))

    def _heard(self, speaking: np.ndarray) -> np.ndarray:
        heard = np.zeros((len(speaking), 2), np.int64)
        _announce(*self._links, self._voices * speaking, heard, 0, len(speaking))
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

        `start` is the nodes that hold +1 at first, or the share of nodes to draw at random.
        """
        check_count("max_sweeps", max_sweeps)
        if not 0 <= a <= 1:
            raise InputError(f"a must be between 0 and 1, not {a}")
        rng, size = np.random.default_rng(seed), self.graph.node_count
        opinions = np.full(size, -1, np.int8)
        if isinstance(start, Iterable):
            opinions[self.graph.positions(start)] = 1
        elif isinstance(start, Real) and 0 <= start <= 1:
            opinions[rng.choice(size, round(start * size), replace=False)] = 1
        else:
            raise InputError(f"start must be nodes, or a share from 0 to 1, not {start!r}")
        fewer = 1 if opinions.sum() < 0 else -1
        heard = fewer * (2 * self._heard(opinions == fewer) - self._volume)
        sweeps, changed = 0, True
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
            heard[targets[link], 0] += amounts[node - first]
        for link in range(in_starts[node], in_starts[node + 1]):
            heard[sources[link], 1] += amounts[node - first]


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
    changed, amount = False, np.zeros(1, np.int64)
    for node in order:
        pull = a * heard[node, 0] + (1 - a) * heard[node, 1]
        if pull * opinions[node] < -1e-12 * (a * volume[node, 0] + (1 - a) * volume[node, 1]):
            opinions[node], changed = -opinions[node], True
            amount[0] = 2 * opinions[node] * voices[node]
            _announce(out_starts, targets, in_starts, sources, amount, heard, node, node + 1)
    return changed
