"""Watts and Strogatz's test: short distances, and many triangles."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..checks import check_count
from ..compiled.jit import kernel
from ..compiled.threads import Team, thread_count
from ..graphs.graph import Graph, check_graph
from .geometry import link_ends

# A node's clustering costs far less than a search from it, so more nodes are sampled for it.
_NODES_FOR_CLUSTERING_A_SOURCE = 50
_SEARCHES_AT_ONCE = 64  # Each search has one bit of a 64-bit word.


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

    Examples
    --------
    >>> from googlematrix.core import planted_communities
    >>> small_world(planted_communities(10, 20)).is_small_world
    True
    """

    mean_distance: float
    reachable: float
    clustering: float
    random_distance: float
    random_clustering: float
    sampled: bool

    @property
    def is_small_world(self) -> bool:
        """Whether distances are at most twice the random ones, and clustering at least thrice."""
        short = self.mean_distance <= 2 * self.random_distance
        return short and self.clustering >= 3 * self.random_clustering


def small_world(graph: Graph, *, samples: int = 300, seed: int = 0) -> SmallWorld:
    """Measure a graph's mean distance and clustering, for Watts and Strogatz's test.

    Parameters
    ----------
    graph
        The network. Its weights are ignored.
    samples
        The number of nodes from which distances are measured. Clustering is measured at fifty times
        as many.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    SmallWorld
        The two measures, beside those of a random graph of the same size.

    Raises
    ------
    InputError
        If `samples` is not a positive whole number.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> small_world(graph).mean_distance
    1.5

    References
    ----------
    Gaume and Mathieu, PageRank Induced Topology for Real-World Networks (2016).
    """
    check_graph(graph)
    check_count("samples", samples)
    size = graph.node_count
    ends = link_ends(graph)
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
    links = graph.links.tocsr()
    sources = _sample(graph.node_count, samples, seed)
    batches = np.array_split(sources, range(_SEARCHES_AT_ONCE, len(sources), _SEARCHES_AT_ONCE))
    with Team(thread_count(len(batches) * links.nnz)) as team:
        found = team.share(lambda batch: _search(links.indptr, links.indices, batch), batches)
    steps, pairs = np.sum(found, axis=0).tolist()
    distance = steps / pairs if pairs else np.nan
    all_pairs = len(sources) * (graph.node_count - 1)
    return distance, pairs / max(all_pairs, 1)


def _sample(size: int, count: int, seed: int) -> np.ndarray:
    return np.sort(np.random.default_rng(seed).choice(size, min(count, size), replace=False))


@kernel
def _search(starts: np.ndarray, targets: np.ndarray, sources: np.ndarray) -> tuple[int, int]:
    """Search breadth-first from up to 64 sources, and return the total steps and the pairs.

    Each node has a bit for each search: in `seen` if the search has reached it, in `now` if it did
    so at the present depth, and in `later` if it does so at the next.
    """
    size = len(starts) - 1
    one = np.uint64(1)
    seen = np.zeros(size, np.uint64)
    now = np.zeros(size, np.uint64)
    later = np.zeros(size, np.uint64)
    front = np.empty(size, np.int64)
    following = np.empty(size, np.int64)
    for bit, source in enumerate(sources):
        front[bit] = source
        seen[source] = one << np.uint64(bit)
        now[source] = seen[source]
    count = len(sources)
    depth = 0
    steps = 0
    pairs = 0
    while count:
        depth += 1
        found = 0
        for node in front[:count]:
            for target in targets[starts[node] : starts[node + 1]]:
                new = now[node] & ~seen[target]
                if new and not later[target]:
                    following[found] = target
                    found += 1
                seen[target] |= new
                later[target] |= new
                while new:
                    new &= new - one  # This clears the lowest bit: one search has arrived.
                    steps += depth
                    pairs += 1
            now[node] = 0
        now, later = later, now
        front, following = following, front
        count = found
    return steps, pairs


@kernel
def _mean_clustering(starts: np.ndarray, neighbours: np.ndarray, nodes: np.ndarray) -> float:
    """Average, over `nodes`, the share of the pairs of their neighbours that are linked."""
    marked_by = np.full(len(starts) - 1, -1)
    total = 0.0
    for node in nodes:
        around = neighbours[starts[node] : starts[node + 1]]
        closed = 0
        for other in around:
            marked_by[other] = node
        for other in around:
            for third in neighbours[starts[other] : starts[other + 1]]:
                closed += marked_by[third] == node
        total += closed / max(len(around) * (len(around) - 1), 1)
    return total / len(nodes)
