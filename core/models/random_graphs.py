"""Seeded random graphs."""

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
    """Draw a graph whose links are spread uniformly over the ordered pairs, without loops.

    Parameters
    ----------
    nodes
        The number of nodes.
    links
        The exact number of distinct links.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    Graph
        The nodes are numbered from 0, and every weight is 1.

    Raises
    ------
    InputError
        If that many links do not fit.

    Examples
    --------
    >>> erdos_renyi(10, 30).link_count
    30
    """
    check_count("nodes", nodes)
    check_count("links", links, least=0)
    if links > nodes * (nodes - 1):
        raise InputError(
            f"a graph of {counted(nodes, 'node')} has room for"
            f" {counted(nodes * (nodes - 1), 'link')}, not {links:,}"
        )
    places = np.random.default_rng(seed).choice(nodes * (nodes - 1), links, replace=False)
    sources, others = np.divmod(places, max(nodes - 1, 1))
    targets = np.where(others >= sources, others + 1, others)  # Skip the source itself.
    return _from_places(nodes, sources, targets, np.ones(links))


def preferential_attachment(nodes: int, links_per_node: int, *, seed: Seed = 0) -> Graph:
    """Grow a graph by Barabási and Albert's rule: new nodes link to well-linked older ones.

    Targets are drawn in proportion to their degree, in plus out. Links point from new to old, so
    there is no cycle, and the in-degrees fall off with exponent 3.

    Parameters
    ----------
    nodes
        The final number of nodes.
    links_per_node
        The number of distinct older nodes that each new node links to.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    Graph
        The nodes are numbered from 0, oldest first.

    Raises
    ------
    InputError
        If `nodes` is not larger than `links_per_node`.

    Examples
    --------
    >>> preferential_attachment(10, 2).link_count
    16
    """
    check_count("links_per_node", links_per_node)
    check_count("nodes", nodes, least=links_per_node + 1)
    targets = _attach(nodes, links_per_node, np.random.default_rng(seed))
    sources = np.repeat(np.arange(links_per_node, nodes), links_per_node)
    return _from_places(nodes, sources, targets, np.ones(len(targets)))


def planted_communities(
    communities: int, size: int, *, links_per_node: int = 8, mixing: float = 0.1, seed: Seed = 0
) -> Graph:
    """Draw a graph of equal groups whose nodes link mostly inside their own group.

    Parameters
    ----------
    communities
        The number of groups.
    size
        The number of nodes in each group.
    links_per_node
        The number of targets drawn for each node. Repeated draws make one link.
    mixing
        The chance that a link leaves its group.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    Graph
        Its attribute `community` numbers the groups.

    Raises
    ------
    InputError
        If there are fewer than two groups or two nodes a group, or `mixing` is not from 0 to 1.

    Examples
    --------
    >>> planted_communities(3, 20).node_count
    60
    """
    check_count("communities", communities, least=2)
    check_count("size", size, least=2)
    check_count("links_per_node", links_per_node, least=0)
    if not 0 <= mixing <= 1:
        raise InputError(f"mixing must be between 0 and 1, not {mixing}")
    rng = np.random.default_rng(seed)
    nodes = communities * size
    sources = np.repeat(np.arange(nodes), links_per_node)
    hops = rng.integers(1, communities, len(sources))
    leaves_group = rng.random(len(sources)) < mixing
    hops = np.where(leaves_group, hops, 0)
    members = (sources + rng.integers(1, size, len(sources))) % size
    targets = (sources // size + hops) % communities * size + members
    graph = _from_places(nodes, sources, targets, np.ones(len(sources))).unweighted()
    return graph.with_attributes({"community": np.arange(nodes) // size})


def rewired(graph: Graph, *, swaps_per_link: int = 10, seed: Seed = 0) -> Graph:
    """Draw a graph uniformly from those with the same in- and out-degree at every node.

    A Markov chain swaps the targets of random pairs of links, and reverses 3-cycles. A weight stays
    with its source, and loops stay put.

    Parameters
    ----------
    graph
        The network.
    swaps_per_link
        The number of moves to try for each link. Up to 30 times as many are tried where most would
        make a loop or a repeated link, as in a dense graph.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    Graph
        It has the labels and attributes of `graph`.

    Raises
    ------
    InputError
        If `swaps_per_link` is not a positive whole number.

    Examples
    --------
    >>> rewired(erdos_renyi(10, 30)).link_count
    30

    References
    ----------
    Rao, Jana and Bandyopadhyay (1996).
    """
    check_graph(graph)
    check_count("swaps_per_link", swaps_per_link)
    links = graph.to_scipy().tocsr().tocoo()
    moving = links.row != links.col
    targets = links.col.copy()
    tries = swaps_per_link * int(moving.sum())
    rng = np.random.default_rng(seed)
    targets[moving] = swap_targets(links.row[moving], links.col[moving], tries, rng)
    return _like(graph, _from_places(graph.node_count, links.row, targets, links.data))


def shuffled(graph: Graph, *, seed: Seed = 0) -> Graph:
    """Scatter a graph's weights at random over all N² places of its matrix.

    This is the random matrix model of Kandiah's thesis talk (2014).

    Parameters
    ----------
    graph
        The network.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    Graph
        It has the labels, attributes and weights of `graph`, but not its degrees.

    Raises
    ------
    InputError
        If `graph` is not a `Graph`.

    Examples
    --------
    >>> shuffled(erdos_renyi(10, 30)).link_count
    30
    """
    check_graph(graph)
    size = graph.node_count
    places = np.random.default_rng(seed).choice(size**2, graph.link_count, replace=False)
    return _like(graph, _from_places(size, *np.divmod(places, size), graph.links.tocsr().data))


def null_model(graph: Graph, model: Model = "rewired", *, seed: Seed = 0) -> Graph:
    """Draw one random graph to compare a network with.

    Parameters
    ----------
    graph
        The network.
    model
        The name of the function that draws the random graph.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    Graph
        It has the labels and attributes of `graph`, and about as many links.

    Raises
    ------
    InputError
        If the model is unknown.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> null_model(graph, "erdos_renyi").labels.tolist()
    ['a', 'b', 'c']
    """
    check_graph(graph)
    check_choice("model", model, ("rewired", "shuffled", "erdos_renyi", "preferential_attachment"))
    size = graph.node_count
    rng = np.random.default_rng(seed)
    if model == "rewired":
        return rewired(graph, seed=rng)
    if model == "shuffled":
        return shuffled(graph, seed=rng)
    if model == "erdos_renyi" or size == 1:
        return _like(graph, erdos_renyi(size, min(graph.link_count, size * (size - 1)), seed=rng))
    each = min(max(round(graph.link_count / size), 1), max(size // 2, 1))
    grown = preferential_attachment(size, each, seed=rng)
    return _like(graph, grown.subgraph(rng.permutation(size)))  # Age must not follow node order.


def _from_places(size: int, sources: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> Graph:
    return Graph.from_scipy(coo_array((weights, (sources, targets)), shape=(size, size)))


def _like(graph: Graph, random: Graph) -> Graph:
    """Give a random graph the labels and attributes of `graph`."""
    links: csr_array = random.links
    return Graph(links, graph.labels, graph.attributes)


@kernel
def _attach(nodes: int, each: int, rng: np.random.Generator) -> np.ndarray:
    """Draw the targets of a growing graph, in which every new node makes `each` links."""
    targets = np.empty((nodes - each) * each, np.int64)
    last_chosen_by = np.zeros(nodes, np.int64)
    for link in range(len(targets)):
        node = each + link // each
        older = link - link % each  # This many links were made by older nodes.
        target = link  # The first new node has no choice: it links to all the initial nodes.
        while older:
            # Either end of an older link: that is, a node in proportion to its degree.
            end = int(rng.random() * 2 * older)
            target = targets[end // 2] if end % 2 else each + end // 2 // each
            if last_chosen_by[target] != node:
                break
        targets[link] = target
        last_chosen_by[target] = node
    return targets
