from itertools import permutations

import numpy as np
import pytest
from helpers.reference import leaky_transitions

from googlematrix.core import Graph, InputError, local_map


def dense_coordinates(graph, k):
    steps = k / (k + 1) * leaky_transitions(graph.to_scipy().toarray())
    visits = np.linalg.inv(np.eye(graph.node_count) - steps).clip(0)
    return visits / visits.sum(axis=1, keepdims=True)


# A small graph is solved at once, and a larger one for each map.
@pytest.mark.parametrize("size", [40, 600])
def test_the_map_agrees_with_a_dense_inverse(size):
    rng = np.random.default_rng(size)
    sources, targets = rng.integers(size, size=(2, 5 * size))
    graph = Graph.from_edges(sources, targets, rng.random(5 * size), nodes=range(size))
    centre = int(sources[0])
    found = local_map(graph, centre, 15, k=3, tol=1e-10)
    truth = dense_coordinates(graph, 3)
    nodes = [centre, *(node for node in np.argsort(-truth[centre]) if node != centre)][:15]
    assert found.points.index.tolist() == nodes
    distances = abs(truth[nodes] - truth[centre]).sum(axis=1)
    np.testing.assert_allclose(found.points["distance"], distances, atol=1e-8)

    roots = np.sqrt(truth[nodes])
    axes, spreads, _ = np.linalg.svd(roots - roots.mean(axis=0), full_matrices=False)
    np.testing.assert_allclose(found.explained, spreads[:2] ** 2 / (spreads**2).sum(), atol=1e-5)
    points = abs(found.points[["x", "y"]])
    np.testing.assert_allclose(points, abs(axes[:, :2] * spreads[:2]), atol=1e-4)

    links = found.links
    weights = graph.to_scipy().toarray()
    np.fill_diagonal(weights, 0)
    assert len(links) == np.count_nonzero(weights[np.ix_(nodes, nodes)])
    np.testing.assert_allclose(links["weight"], weights[links["source"], links["target"]])
    lengths = abs(truth[links["source"]] - truth[links["target"]]).sum(axis=1)
    np.testing.assert_allclose(links["length"], lengths, atol=1e-8)


def test_a_bridge_is_a_shortcut_but_the_longer_links_to_a_leaf_and_a_trap_are_not():
    cliques = [*permutations("abcdef", 2), *permutations("uvwxyz", 2)]
    others = ["au", "ua", "bL", "cS", "ST", "TS"]
    links = local_map(Graph.from_edges(*zip(*cliques, *others, strict=True)), "a").links
    names = links["source"] + links["target"]
    assert set(names[:2]) == {"bL", "cS"}
    assert set(names[links["shortcut"]]) == {"au", "ua"}


def test_a_ring_has_no_shortcut():
    ring = Graph.from_edges(range(9), np.roll(range(9), 1))
    assert not local_map(ring, 0).links["shortcut"].any()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"node": "z"}, "no node 'z'"),
        ({"count": 0}, "count"),
        ({"k": -1}, "k"),
        ({"tol": 5}, "tol"),
    ],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        local_map(Graph.from_edges(["a"], ["b"]), **{"node": "a"} | options)
