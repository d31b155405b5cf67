"""Small random graphs on which the paper's theorems are tried."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import shortest_path

from ...core import Graph, coordinates

# In graphs this small, at such damping, the least true gap is far above rounding.
_MOST_NODES = 7
_DAMPINGS = (0.5, 0.95)
_DENSITIES = (0.1, 0.5)
_SHARE_WITH_TWINS = 0.3  # Chance alone makes few twins.
_WEIGHTS = (1, 5)


@dataclass(frozen=True, eq=False)
class Trial:
    """A graph, as a table of which links exist, with a damping and its 1-norm distances."""

    links: np.ndarray
    d: float
    distances: np.ndarray

    @property
    def reaches(self) -> np.ndarray:
        """Whether a path leads from the row to the column. A node reaches itself."""
        return np.isfinite(shortest_path(self.links.astype(float), unweighted=True))

    @property
    def leaves(self) -> np.ndarray:
        """Whether each node has no outgoing link."""
        return self.links.sum(axis=1) == 0

    @property
    def links_only_to(self) -> np.ndarray:
        """Whether the row's only outgoing link is to the column."""
        return self.links & (self.links.sum(axis=1) == 1)[:, None]


def cycle(size: int) -> np.ndarray:
    """The links of a directed cycle."""
    return np.roll(np.eye(size, dtype=bool), 1, axis=1)


def clique(size: int) -> np.ndarray:
    """The links of a complete graph without loops."""
    return ~np.eye(size, dtype=bool)


def distances_in(links: np.ndarray, d: float) -> np.ndarray:
    """The 1-norm distances of all nodes' damped coordinates."""
    return coordinates(Graph.from_scipy(links.astype(float)), d=d).distances(1).to_numpy()


def random_links(count: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Draw directed graphs of 2 to 7 nodes, with loops, leaves and some twins."""
    for _ in range(count):
        size = rng.integers(2, _MOST_NODES + 1)
        links = rng.random((size, size)) < rng.uniform(*_DENSITIES)
        if rng.random() < _SHARE_WITH_TWINS:
            links[1] = links[0]
            links[:, 1] = links[:, 0]
        yield links


def trial_on(links: np.ndarray, rng: np.random.Generator) -> Trial:
    """Measure a graph at a random damping."""
    d = rng.uniform(*_DAMPINGS)
    return Trial(links, d, distances_in(links, d))


def with_fixed_walk(trial: Trial) -> Trial:
    """The same graph, measured by walks of exactly four steps."""
    walk = coordinates(Graph.from_scipy(trial.links.astype(float)), k=4, model="fixed")
    return Trial(trial.links, trial.d, walk.distances(1).to_numpy())


def with_weights(trial: Trial, rng: np.random.Generator) -> Trial:
    """The same graph, measured with random weights on its links."""
    weights = trial.links * rng.uniform(*_WEIGHTS, trial.links.shape)
    return Trial(trial.links, trial.d, distances_in(weights, trial.d))
