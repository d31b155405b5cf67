"""Seeded random graphs, and a statistic set against them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import coo_array, csr_array

from ..checks import check_choice, check_count
from ..compiled.jit import kernel
from ..errors import InputError
from ..graphs.graph import Graph, check_graph
from ..wording import counted
from .rewiring import swap_targets

Seed = int | np.random.SeedSequence | np.random.Generator
Model = Literal["rewired", "shuffled", "erdos_renyi", "preferential_attachment"]


def erdos_renyi(nodes: int, links: int, *, seed: Seed = 0) -> Graph:
    """Exactly `links` distinct links, uniformly among the ordered pairs, without loops."""
    check_count("nodes", nodes)
    check_count("links", links, least=0)
    if links > nodes * (nodes - 1):
        raise InputError(
            f"a graph of {counted(nodes, 'node')} has room for"
            f" {counted(nodes * (nodes - 1), 'link')}, not {links:,}"
        )
    places = np.random.default_rng(seed).choice(nodes * (nodes - 1), links, replace=False)
    sources, others = np.divmod(places, max(nodes - 1, 1))
    return _from_places(nodes, sources, others + (others >= sources), np.ones(links))


def preferential_attachment(nodes: int, links_per_node: int, *, seed: Seed = 0) -> Graph:
    """Barabási and Albert's growth: each new node links to that many distinct older ones.

    They are drawn in proportion to their degree, in plus out. Links point from new to old, so there
    is no cycle, and the in-degrees fall off with exponent 3.
    """
    check_count("links_per_node", links_per_node)
    check_count("nodes", nodes, least=links_per_node + 1)
    targets = _attach(nodes, links_per_node, np.random.default_rng(seed))
    sources = np.repeat(np.arange(links_per_node, nodes), links_per_node)
    return _from_places(nodes, sources, targets, np.ones(len(targets)))


def planted_communities(
    communities: int, size: int, *, links_per_node: int = 8, mixing: float = 0.1, seed: Seed = 0
) -> Graph:
    """Groups of `size` nodes, where each link leaves its group with chance `mixing`.

    The attribute `community` numbers the groups. Repeated draws make one link.
    """
    check_count("communities", communities, least=2)
    check_count("size", size, least=2)
    check_count("links_per_node", links_per_node, least=0)
    if not 0 <= mixing <= 1:
        raise InputError(f"mixing must be between 0 and 1, not {mixing}")
    rng, nodes = np.random.default_rng(seed), communities * size
    sources = np.repeat(np.arange(nodes), links_per_node)
    hops = rng.integers(1, communities, len(sources)) * (rng.random(len(sources)) < mixing)
    members = (sources + rng.integers(1, size, len(sources))) % size
    targets = (sources // size + hops) % communities * size + members
    graph = _from_places(nodes, sources, targets, np.ones(len(sources))).unweighted()
    return graph.with_attributes({"community": np.arange(nodes) // size})


def rewired(graph: Graph, *, swaps_per_link: int = 10, seed: Seed = 0) -> Graph:
    """A graph drawn uniformly from those with the same in- and out-degree at every node.

    A Markov chain swaps the targets of random pairs of links, and reverses 3-cycles. It tries
    `swaps_per_link` moves for each link, and up to 30 times as many where most would make a loop
    or a repeated link, as in a dense graph. A weight stays with its source, and loops stay put.
    """
    check_graph(graph)
    check_count("swaps_per_link", swaps_per_link)
    links = graph.to_scipy().tocsr().tocoo()
    moving, targets = links.row != links.col, links.col.copy()
    tries, rng = swaps_per_link * int(moving.sum()), np.random.default_rng(seed)
    targets[moving] = swap_targets(links.row[moving], links.col[moving], tries, rng)
    return _like(graph, _from_places(graph.node_count, links.row, targets, links.data))


def shuffled(graph: Graph, *, seed: Seed = 0) -> Graph:
    """The talk's random matrix model: the same weights, shuffled over all N² places."""
    check_graph(graph)
    size = graph.node_count
    places = np.random.default_rng(seed).choice(size**2, graph.link_count, replace=False)
    return _like(graph, _from_places(size, *np.divmod(places, size), graph.links.tocsr().data))


def null_model(graph: Graph, model: Model = "rewired", *, seed: Seed = 0) -> Graph:
    """One random graph with the labels and attributes of `graph`, and about as many links."""
    check_graph(graph)
    check_choice("model", model, ("rewired", "shuffled", "erdos_renyi", "preferential_attachment"))
    size, rng = graph.node_count, np.random.default_rng(seed)
    if model in ("rewired", "shuffled"):
        return (rewired if model == "rewired" else shuffled)(graph, seed=rng)
    if model == "erdos_renyi" or size == 1:
        return _like(graph, erdos_renyi(size, min(graph.link_count, size * (size - 1)), seed=rng))
    each = min(max(round(graph.link_count / size), 1), max(size // 2, 1))
    grown = preferential_attachment(size, each, seed=rng)
    return _like(graph, grown.subgraph(rng.permutation(size)))  # age is not tied to node order


@dataclass(frozen=True, eq=False, repr=False)
class NullTest:
    """A statistic's `observed` value, and its `samples` on random graphs."""

    observed: float
    samples: np.ndarray

    @property
    def mean(self) -> float:
        return float(self.samples.mean())

    @property
    def std(self) -> float:
        return float(self.samples.std(ddof=1))

    @property
    def z(self) -> float:
        """Standard deviations above the mean; NaN if the samples do not vary."""
        varies = self.std > 1e-12 * abs(self.mean)
        return (self.observed - self.mean) / self.std if varies else np.nan

    @property
    def p(self) -> float:
        """Two-sided, from the ranks: it cannot be below 2 / (samples + 1)."""
        tied = np.isclose(self.samples, self.observed, rtol=1e-9, atol=0)
        tails = ((self.samples > self.observed) | tied), ((self.samples < self.observed) | tied)
        return min(1.0, 2 * (1 + min(int(tail.sum()) for tail in tails)) / (1 + len(self.samples)))

    def __repr__(self) -> str:
        return (
            f"<NullTest: {self.observed:.6g} against {self.mean:.6g} ± {self.std:.2g} in"
            f" {len(self.samples)} samples; z = {self.z:.1f}, p = {self.p:.2g}>"
        )


def null_test(
    graph: Graph,
    statistic: Callable[[Graph], float],
    *,
    model: Model | Callable[..., Graph] = "rewired",
    samples: int = 100,
    seed: int = 0,
) -> NullTest:
    """Set `statistic(graph)` against its values on random graphs.

    `model` is a name for `null_model`, or a function `model(graph, seed=…)`.
    """
    check_count("samples", samples, least=2)
    if np.ndim(observed := statistic(graph)):
        raise InputError("the statistic must be one number; for several, loop over null_model")
    values = [float(observed)]
    for child in np.random.SeedSequence(seed).spawn(samples):
        sample = (
            model(graph, seed=child) if callable(model) else null_model(graph, model, seed=child)
        )
        values.append(float(statistic(sample)))
    if np.isnan(values).any():
        raise InputError(f"the statistic is NaN on {np.isnan(values).sum()} of the graphs")
    return NullTest(values[0], np.array(values[1:]))


def _from_places(size: int, sources: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> Graph:
    return Graph.from_scipy(coo_array((weights, (sources, targets)), shape=(size, size)))


def _like(graph: Graph, random: Graph) -> Graph:
    links: csr_array = random.links
    return Graph(links, graph.labels, graph.attributes)


@kernel
def _attach(nodes: int, each: int, rng: np.random.Generator) -> np.ndarray:
    targets = np.empty((nodes - each) * each, np.int64)
    last_chosen_by = np.zeros(nodes, np.int64)
    for link in range(len(targets)):
        node, older = each + link // each, link - link % each
        target = link
        while older:
            # Either end of an older link: that is, a node in proportion to its degree.
            end = int(rng.random() * 2 * older)
            target = targets[end // 2] if end % 2 else each + end // 2 // each
            if last_chosen_by[target] != node:
                break
        targets[link], last_chosen_by[target] = target, node
    return targets
