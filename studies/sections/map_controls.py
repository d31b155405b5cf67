"""What the sections on maps measure, each beside its null model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, triu
from scipy.sparse.csgraph import connected_components

from ...core import Graph, NullTest, SmallWorld, coordinates, pagerank, rewired, small_world
from .annotations import is_measurement

# Each rewired copy needs the coordinates of all its nodes, so a larger core is cut to this size.
MOST_CORE_NODES = 1000
_LEAST_CORE_NODES = 4  # Fewer nodes cannot swap the ends of two links.
# Copies are as many as this work allows, counted as nodes × (nodes + links) for each.
_SHORTCUT_WORK = 45_000_000
_LEAST_SHORTCUT_COPIES = 19  # To beat them all has a chance of 5%.
_MOST_COPIES = 99
_SMALL_WORLD_WORK = 2_000_000  # This is counted in links.
_LEAST_SMALL_WORLD_COPIES = 5
# A large network has few copies, so to beat them all is not enough.
LEAST_DEVIATIONS = 4
_SHUFFLES = 999
CLASS_LEVEL = 0.01
_ROUNDING = 1e-9  # Values that differ by less than this are tied.
# Above this density, rewiring mutual and one-way links apart would merge many of them.
_SPARSE = 0.2


def rewired_copy(graph: Graph, seed: np.random.SeedSequence) -> Graph:
    """A random network with these degrees. A sparse one also keeps its share of mutual links.

    Mutual links bring walks back to their start, which alone would make other links long.
    """
    links = graph.to_scipy()
    if links.nnz > _SPARSE * graph.node_count**2:
        return rewired(graph, seed=seed)
    direction_seed, swap_seed, single_seed = seed.spawn(3)
    mutual = csr_array(links.multiply(links.T > 0))
    single = rewired(Graph.from_scipy(links - mutual), seed=single_seed).to_scipy()
    # Each mutual pair is given a direction at random, rewired as one link, and made mutual again.
    edges = triu(mutual / 2 + mutual.T / 2, 1, format="coo")
    is_turned = np.random.default_rng(direction_seed).random(edges.nnz) < 0.5
    sources = np.where(is_turned, edges.col, edges.row)
    targets = np.where(is_turned, edges.row, edges.col)
    one_way = csr_array((edges.data, (sources, targets)), shape=links.shape)
    swapped = rewired(Graph.from_scipy(one_way), seed=swap_seed).to_scipy()
    return Graph.from_scipy(single + swapped + swapped.T, graph.labels)


@dataclass(frozen=True, eq=False)
class World:
    """Watts and Strogatz's measures, beside those of rewired copies."""

    measures: SmallWorld
    distance: NullTest
    clustering: NullTest

    @property
    def stands_out(self) -> bool:
        """Whether it is a small world whose clustering the degrees do not explain."""
        test = self.clustering
        bar = max(test.samples.max(), test.mean + LEAST_DEVIATIONS * test.std)
        return self.measures.is_small_world and test.observed > bar + _ROUNDING


def measure_world(graph: Graph, seed: int) -> World | None:
    """Measure a network and its rewired copies, unless it has too few links."""
    measures = small_world(graph, seed=seed)
    if np.isnan(measures.mean_distance) or not measures.random_distance < graph.node_count - 1:
        return None
    count = np.clip(_SMALL_WORLD_WORK // graph.link_count, _LEAST_SMALL_WORLD_COPIES, _MOST_COPIES)
    # Each copy samples other nodes, so the spread includes the error of sampling.
    copies = [
        small_world(rewired_copy(graph, child), seed=number)
        for number, child in enumerate(np.random.SeedSequence(seed).spawn(int(count)))
    ]
    return World(
        measures,
        NullTest(measures.mean_distance, np.array([copy.mean_distance for copy in copies])),
        NullTest(measures.clustering, np.array([copy.clustering for copy in copies])),
    )


def _largest_component(graph: Graph) -> Graph:
    _, component = connected_components(graph.links, connection="strong")
    return graph.subgraph(graph.labels[component == np.bincount(component).argmax()])


def strong_core(graph: Graph) -> tuple[Graph, bool]:
    """The largest strongly connected part without its loops, and whether it was cut to size.

    It has no leaf and no closed trap, since every node of it reaches every other.
    """
    core = _largest_component(graph)
    is_cut = core.node_count > MOST_CORE_NODES
    if is_cut:
        core = _largest_component(core.subgraph(pagerank(core).top(MOST_CORE_NODES).index))
    links = core.to_scipy().tocoo()
    apart = links.row != links.col
    kept = csr_array((links.data[apart], (links.row[apart], links.col[apart])), shape=links.shape)
    return Graph.from_scipy(kept, core.labels), is_cut


@dataclass(frozen=True, eq=False)
class Shortcuts:
    """The links of a network's core, longest first, and the lengths in each rewired copy."""

    core: Graph
    is_cut: bool
    table: pd.DataFrame
    null_lengths: list[np.ndarray]

    @property
    def longest(self) -> NullTest:
        """The longest link, beside the longest of each copy."""
        maxima = [lengths.max(initial=0) for lengths in self.null_lengths]
        return NullTest(float(self.table["length"].max()), np.array(maxima))

    @property
    def count(self) -> int:
        """How many links are longer than every link of every copy."""
        return int((self.table["length"] > self.longest.samples.max() + _ROUNDING).sum())


def measure_shortcuts(graph: Graph, k: float, seed: int) -> Shortcuts | None:
    """Measure links in the 1-norm, with walks that stay in the core, unless it is too small."""
    core, is_cut = strong_core(graph)
    size = core.node_count
    if size < _LEAST_CORE_NODES:
        return None
    affordable = _SHORTCUT_WORK // (size * (size + core.link_count))
    count = int(np.clip(affordable, _LEAST_SHORTCUT_COPIES, _MOST_COPIES))
    null_lengths = []
    for child in np.random.SeedSequence(seed).spawn(count):
        copy = _largest_component(rewired_copy(core, child))
        null_lengths.append(coordinates(copy, k=k).lengths(1)["length"].to_numpy())
    return Shortcuts(core, is_cut, coordinates(core, k=k).lengths(1), null_lengths)


def class_numbers(classes: pd.Series | None, nodes: pd.Index) -> np.ndarray | None:
    """A number for each node's class, or -1 for none. None if there are no classes to compare."""
    if classes is None or is_measurement(classes):
        return None
    numbers, names = pd.factorize(classes.reindex(nodes))
    return numbers if 1 < len(names) < np.count_nonzero(numbers >= 0) else None


def _nearest_with_class(distances: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    among = distances[np.ix_(numbers >= 0, numbers >= 0)]
    np.fill_diagonal(among, np.inf)
    return among.argmin(axis=1)


def nearest_is_alike(distances: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """For each node with a class, whether the nearest other such node has the same."""
    own = numbers[numbers >= 0]
    return own[_nearest_with_class(distances, numbers)] == own


def class_agreement(distances: np.ndarray, numbers: np.ndarray, seed: int) -> NullTest:
    """The share of nodes whose nearest is of their class, beside that with shuffled classes."""
    nearest = _nearest_with_class(distances, numbers)
    own = numbers[numbers >= 0]
    shuffled = np.random.default_rng(seed).permuted(np.tile(own, (_SHUFFLES, 1)), axis=1)
    shares = (shuffled[:, nearest] == shuffled).mean(axis=1)
    return NullTest(float((own[nearest] == own).mean()), shares)
