"""Watts and Strogatz's test: short distances, and many triangles."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..checks import check_count
from ..compiled.jit import kernel
from ..compiled.threads import Team, thread_count
from ..graphs.graph import Graph, check_graph
from .geometry import link_ends

_NODES_FOR_CLUSTERING_A_SOURCE = 50


@dataclass(frozen=True)
class SmallWorld:
    """A graph's two measures, beside those of a random graph of its size. Weights are ignored.

    Attributes
    ----------
    mean_distance
        In steps along links, over the ordered pairs that are joined; NaN if none is.
    reachable
        The share of ordered pairs that are joined.
    clustering
        The mean over nodes of the share of their neighbours' pairs that are linked, either way.
    random_distance, random_clustering
        ln N / ln(mean out-degree), and the share of all pairs that are linked.
    sampled
        Whether the measures come from a sample of the nodes.
    """

    mean_distance: float
    reachable: float
    clustering: float
    random_distance: float
    random_clustering: float
    sampled: bool

    @property
    def is_small_world(self) -> bool:
        """Distances at most twice the random ones, and at least three times their clustering."""
        short = self.mean_distance <= 2 * self.random_distance
        return short and self.clustering >= 3 * self.random_clustering


def small_world(graph: Graph, *, samples: int = 300, seed: int = 0) -> SmallWorld:
    """Distances from `samples` nodes, and the clustering of fifty times as many."""
    check_graph(graph)
    check_count("samples", samples)
    size, ends = graph.node_count, link_ends(graph)
    links = csr_array((np.ones(len(ends[0]), bool), ends), shape=(size, size))
    neighbours = (links + links.T).tocsr()
    nodes = _sample(size, _NODES_FOR_CLUSTERING_A_SOURCE * samples, seed)
    clustering = _mean_clustering(neighbours.indptr, neighbours.indices, nodes)
    degree = links.nnz / size
    expected = float(np.log(size) / np.log(degree)) if degree > 1 else np.nan
    distance, reachable = mean_distance(graph, samples, seed)
    density = neighbours.nnz / max(size * (size - 1), 1)
    return SmallWorld(distance, reachable, clustering, expected, density, size > samples)


def mean_distance(graph: Graph, samples: int = 300, seed: int = 0) -> tuple[float, float]:
    """The mean distance from sampled nodes to those that they reach, and the share reached."""
    links, sources = graph.links.tocsr(), _sample(graph.node_count, samples, seed)
    batches = np.array_split(sources, range(64, len(sources), 64))
    with Team(thread_count(len(batches) * links.nnz)) as team:
        found = team.share(lambda batch: _search(links.indptr, links.indices, batch), batches)
    steps, pairs = np.sum(found, axis=0).tolist()
    return steps / pairs if pairs else np.nan, pairs / max(len(sources) * (graph.node_count - 1), 1)


def _sample(size: int, count: int, seed: int) -> np.ndarray:
    return np.sort(np.random.default_rng(seed).choice(size, min(count, size), replace=False))


@kernel
def _search(starts: np.ndarray, targets: np.ndarray, sources: np.ndarray) -> tuple[int, int]:
    """Breadth-first searches from up to 64 sources at once, a bit each: total steps, and pairs."""
    size, one = len(starts) - 1, np.uint64(1)
    seen, now, later = (
        np.zeros(size, np.uint64),
        np.zeros(size, np.uint64),
        np.zeros(size, np.uint64),
    )
    front, following = np.empty(size, np.int64), np.empty(size, np.int64)
    for bit, source in enumerate(sources):
        front[bit], seen[source], now[source] = source, one << np.uint64(bit), one << np.uint64(bit)
    count, depth, steps, pairs = len(sources), 0, 0, 0
    while count:
        depth, found = depth + 1, 0
        for node in front[:count]:
            for target in targets[starts[node] : starts[node + 1]]:
                new = now[node] & ~seen[target]
                if new and not later[target]:
                    following[found], found = target, found + 1
                seen[target] |= new
                later[target] |= new
                while new:
                    new, steps, pairs = new & (new - one), steps + depth, pairs + 1
            now[node] = 0
        now, later, front, following, count = later, now, following, front, found
    return steps, pairs


@kernel
def _mean_clustering(starts: np.ndarray, neighbours: np.ndarray, nodes: np.ndarray) -> float:
    marked_by, total = np.full(len(starts) - 1, -1), 0.0
    for node in nodes:
        around, closed = neighbours[starts[node] : starts[node + 1]], 0
        for other in around:
            marked_by[other] = node
        for other in around:
            for third in neighbours[starts[other] : starts[other + 1]]:
                closed += marked_by[third] == node
        total += closed / max(len(around) * (len(around) - 1), 1)
    return total / len(nodes)
