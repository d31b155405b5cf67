"""On the smallest graphs, each function gives the right value or says why there is none."""

from dataclasses import dataclass

import numpy as np
import pytest

from googlematrix import core
from googlematrix.core import Graph, InputError

EMPTY = Graph.from_edges([], [])
GRAPHS = {
    "one node": Graph.from_edges([], [], nodes=["a"]),
    "one loop": Graph.from_edges(["a"], ["a"]),
    "no links": Graph.from_edges([], [], nodes=list("abc")),
}


@dataclass
class Refused:
    message: str


def size_of_null_model(graph, model):
    sample = core.null_model(graph, model)
    return [sample.node_count, sample.link_count]


def core_and_closed_classes(graph):
    parts = core.structure(graph)
    return [len(parts.core), len(parts.closed_classes)]


def reach_and_clustering(graph):
    world = core.small_world(graph)
    return [world.reachable, world.clustering, world.mean_distance]


def walks(graph):
    return core.coordinates(graph.smoothed(), k="auto")


THIRD = 1 / 3
# Each case is a computation, and its result on each of GRAPHS in turn.
CASES = {
    "rank_table": (
        core.rank_table,
        [[[1] * 5], [[1] * 5], [[THIRD, THIRD, rank, rank, rank] for rank in (1, 2, 3)]],
    ),
    "google_matrix": (core.google_matrix, [[[1]], [[1]], np.full((3, 3), THIRD)]),
    "spectrum": (lambda graph: core.spectrum(graph).values, [[1], [1], [1, 0, 0]]),
    "structure": (core_and_closed_classes, [[1, 0], [0, 1], [3, 0]]),
    "link_lengths": (lambda graph: len(core.link_lengths(graph).table), [0, 0, 0]),
    "estimated lengths": (
        lambda graph: len(core.link_lengths(graph, exact=False).table),
        [0, 0, 0],
    ),
    "local_map": (lambda graph: core.local_map(graph, "a").points, [[[0, 0, 0]]] * 3),
    "small_world": (reach_and_clustering, [[0, 0, np.nan]] * 3),
    "clones": (lambda graph: [len(group) for group in core.clones(graph)], [[], [], [3]]),
    "common_ancestry": (
        lambda graph: core.common_ancestry(graph).groups,
        [Refused("2 to 2,000"), Refused("2 to 2,000"), [-1, -1, -1]],
    ),
    "degree_distribution": (
        lambda graph: list(core.degree_distribution(graph).counts.items()),
        [[(0, 1)], [(1, 1)], [(0, 3)]],
    ),
    "element_distribution": (
        lambda graph: list(core.element_distribution(graph).counts.items()),
        [[], [(1, 1)], []],
    ),
    "rewired": (lambda graph: size_of_null_model(graph, "rewired"), [[1, 0], [1, 1], [3, 0]]),
    "shuffled": (lambda graph: size_of_null_model(graph, "shuffled"), [[1, 0], [1, 1], [3, 0]]),
    "erdos_renyi": (
        lambda graph: size_of_null_model(graph, "erdos_renyi"),
        [[1, 0], [1, 0], [3, 0]],
    ),
    "preferential_attachment": (
        lambda graph: core.null_model(graph, "preferential_attachment").node_count,
        [1, 1, 3],
    ),
    "reduced_matrix": (lambda graph: core.reduced_matrix(graph, ["a"]).total, [[[1]]] * 3),
    "hidden_links": (
        lambda graph: len(core.reduced_matrix(graph, ["a"]).hidden_links()),
        [0, 0, 0],
    ),
    "coordinates": (lambda graph: walks(graph).values, [[[1]], [[1]], np.eye(3)]),
    "distance from the map's centre": (
        lambda graph: np.linalg.norm(walks(graph).pca(3).points, axis=1),
        [[0], [0], [np.sqrt(2 / 3)] * 3],
    ),
    "close_pairs": (lambda graph: len(walks(graph).close_pairs()), [0, 0, 0]),
    "lengths": (lambda graph: len(walks(graph).lengths()), [0, 0, 0]),
    "nearest": (lambda graph: walks(graph).nearest("a"), [[], [], [2, 2]]),
    "estimated nearest": (
        lambda graph: core.nearest(graph, "a", exact=False).table["distance"],
        [[], [], [np.sqrt(2)] * 2],
    ),
    "influence": (lambda graph: core.influence(graph, "a"), [[1], [1], [1, 0, 0]]),
    "movers": (lambda graph: len(core.rank_history({1: graph, 2: graph}).movers()), [0, 0, 0]),
    "opinions": (
        lambda graph: core.OpinionModel(graph).run(["a"]).opinions,
        [[1], [1], [1, -1, -1]],
    ),
    "drawn opinions settle": (lambda graph: core.OpinionModel(graph).run(0.5).settled, [True] * 3),
    "decay": (
        lambda graph: core.decay(core.pagerank(graph)).exponent,
        [Refused("cannot fit"), Refused("cannot fit"), 0],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_graph_without_nodes_is_refused(case):
    compute, _ = CASES[case]
    with pytest.raises(InputError, match="no nodes"):
        compute(EMPTY)


@pytest.mark.parametrize("name", GRAPHS)
@pytest.mark.parametrize("case", CASES)
def test_trivial_graphs_give_an_answer_or_a_message(case, name):
    compute, results = CASES[case]
    expected = dict(zip(GRAPHS, results, strict=True))[name]
    if isinstance(expected, Refused):
        with pytest.raises(InputError, match=expected.message):
            compute(GRAPHS[name])
    else:
        found = compute(GRAPHS[name])
        assert np.shape(found) == np.shape(expected)
        np.testing.assert_allclose(found, expected, atol=1e-9)


@pytest.mark.parametrize("name", GRAPHS)
@pytest.mark.parametrize(
    "function",
    [
        core.spectrum,
        core.structure,
        core.link_lengths,
        core.small_world,
        core.degree_distribution,
        core.element_distribution,
        walks,
    ],
)
def test_results_on_trivial_graphs_can_be_printed(function, name):
    assert repr(function(GRAPHS[name])).startswith(("<", "SmallWorld("))
