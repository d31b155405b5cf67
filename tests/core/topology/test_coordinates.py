import inspect

import igraph
import numpy as np
import pytest
import scipy.sparse as sp
from helpers.reference import from_lists, leaky_transitions, links_of, random_weights
from scipy.spatial.distance import cdist

from googlematrix import data
from googlematrix.core import (
    Graph,
    InputError,
    clones,
    coordinates,
    influence,
    link_lengths,
    nearest,
    planted_communities,
    surroundings,
)


@pytest.mark.parametrize("k", [0, 0.3, 4, 150])
def test_agrees_with_a_dense_inverse(k):
    rng, d = np.random.default_rng(0), k / (k + 1)
    for _ in range(25):
        weights = random_weights(rng)
        graph, step = Graph.from_scipy(weights), leaky_transitions(weights)
        flows = (1 - d) * np.linalg.inv(np.eye(len(step)) - d * step)
        exact, found = flows / flows.sum(axis=1, keepdims=True), coordinates(graph, k=k)
        assert (np.abs(found.values - exact).sum(axis=1) <= found.error_bounds + 1e-13).all()
        assert found.error_bound <= 1e-10
        assert np.allclose(found.distances(1), cdist(exact, exact, "cityblock"), atol=1e-9)
        assert np.allclose(found.distances(2), cdist(exact, exact), atol=1e-9)
        assert np.allclose(found.influence(), flows / np.diag(flows), atol=1e-8)
        assert np.allclose(influence(graph, 0, d=d), flows[:, 0] / flows[0, 0], atol=1e-9)
        fixed = coordinates(graph, graph.labels[::-2], k=int(k), model="fixed")
        assert np.allclose(fixed.values, np.linalg.matrix_power(step, int(k))[::-2])


def test_agrees_with_igraph_on_many_threads():
    graph = planted_communities(20, 500)
    peer = igraph.Graph.from_networkx(graph.to_networkx())
    found = coordinates(graph, range(0, 10_000, 400))
    for row in (0, 9, 24):
        theirs = peer.personalized_pagerank(damping=0.8, reset_vertices=[400 * row])
        assert np.abs(found.values[row] - theirs).sum() < 1e-9


@pytest.mark.parametrize("k", [0.5, 4, 20])
def test_theorems_1_to_5_and_8_with_their_cases_of_equality(k):
    rng, d, met = np.random.default_rng(1), k / (k + 1), np.zeros(6, int)
    for _ in range(150):
        links = random_weights(rng, most=8, weighted=False)
        if rng.random() < 0.4:  # a twin of node 0
            copies = [*range(len(links)), 0]
            links = links[copies][:, copies]
        size, graph = len(links), Graph.from_scipy(links)
        distance = coordinates(graph, k=k, tol=1e-13).distances(1).to_numpy()
        reach = np.linalg.matrix_power(links + np.eye(size), size) > 0
        leaf, only = ~links.any(axis=1), (links > 0) & (links.sum(axis=1) == 1)[:, None]
        leaks = (reach & leaf).any(axis=1)
        for u, v in np.argwhere(~np.eye(size, dtype=bool)):

            def bounded(bound, equal=None, value=distance[u, v]):
                assert value >= bound - 1e-11
                assert equal is None or (value < bound + 1e-11) == equal
                return bool(equal)

            apart = not (reach[u] & reach[v]).any()
            assert (distance[u, v] > 2 - 1e-11) == apart
            met[0] += apart
            met[1] += bounded(2 * (1 - d) / (1 + d), only[u, v] and only[v, u])
            if (links[u] == links[v]).all():
                met[2] += bounded(2 * (1 - d), not leaks[u])
                if (links[:, u] == links[:, v]).all():
                    met[3] += 1
                    assert np.delete(distance[u] - distance[v], [u, v]) == pytest.approx(
                        0, abs=1e-11
                    )
            if not reach[u, v]:
                tight = only[v, u] and not links[:, v].any() and not leaks[u]
                met[4] += bounded(2 * (1 - d), True if tight else None)
            if leaf[u]:
                met[5] += bounded(2 / (1 + d), only[v, u])
    assert met.all()


def test_theorems_6_and_7():
    rng = np.random.default_rng(2)
    for size, d in zip(range(2, 22), rng.uniform(0.05, 0.98, 20), strict=True):
        steps = np.arange(1, size)
        cycle = coordinates(Graph.from_scipy(np.roll(np.eye(size), 1, axis=1)), d=d).distances(1)
        expected = 2 * (1 - d**steps) * (1 - d ** (size - steps)) / (1 - d**size)
        assert cycle.to_numpy()[0, 1:] == pytest.approx(expected)
        clique = coordinates(Graph.from_scipy(1 - np.eye(size)), d=d).distances(1)
        assert clique.to_numpy()[0, 1:] == pytest.approx(2 * (1 - d) * (size - 1) / (size - 1 + d))


def test_figure_3():
    found = coordinates(data.example("figure-3"))
    assert found.distances().loc[5, [3, 4]].tolist() == pytest.approx([0.8651, 0.5519], abs=5e-5)
    assert found.influence().loc[8, 9] == pytest.approx(0.8)
    assert surroundings(found.graph, 8).tolist() == [8, 9]


def test_smoothing_clones_and_close_pairs():
    graph = Graph.from_edges(list("abab"), list("bacb"), [1, 4, 2, 7], nodes=["z"])
    expected = {"ab": 4, "ba": 4, "ac": 2, "ca": 2, "aa": 3, "bb": 7, "cc": 2, "zz": 1}
    assert links_of(graph.smoothed()) == {tuple(pair): w for pair, w in expected.items()}
    graph = Graph.from_edges(list("aabbccxy"), list("xyxyxyyx"), [0.1, 0.2, 0.3, 0.6, 1, 1, 1, 1])
    assert [group.tolist() for group in clones(graph)] == [["a", "b"]]
    assert coordinates(graph).close_pairs().to_numpy().tolist() == [
        ["x", "y", pytest.approx(0.4 / 1.8)]
    ]


def test_pca_agrees_with_an_svd_and_has_a_fixed_sign():
    graph = data.load("witvliet-2021-1")
    found = coordinates(graph)
    turn, sizes, _ = np.linalg.svd(found.values - found.values.mean(axis=0))
    drawn = found.pca(3)
    assert np.allclose(np.abs(drawn.points), np.abs(turn[:, :3] * sizes[:3]), atol=1e-7)
    assert drawn.explained == pytest.approx(sizes[:3] ** 2 / (sizes**2).sum())
    backward = coordinates(graph.subgraph(graph.labels[::-1])).pca(3).points
    assert np.allclose(backward.loc[graph.labels], drawn.points, atol=1e-6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": -1}, "k must be"),
        ({"d": 1}, "below 1"),
        ({"k": 2, "d": 0.5}, "either k"),
        ({"k": 2.5, "model": "fixed"}, "whole k"),
        ({"nodes": []}, "one or more"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        coordinates(from_lists({1: [2]}), **options)


def test_what_does_not_fit_is_refused_with_its_size():
    with pytest.raises(InputError, match=r"8,000\.0 GB.*Choose fewer"):
        coordinates(Graph.from_scipy(sp.eye_array(10**6)))


@pytest.mark.parametrize("function", [coordinates, link_lengths, nearest, influence, surroundings])
def test_k_and_d_exclude_each_other(function):
    arguments = [from_lists({1: [2]})]
    if function in (nearest, influence, surroundings):
        arguments.append(1)
    assert repr(inspect.signature(function).parameters["k"].default) == "4.0"
    function(*arguments, d=0.5)
    with pytest.raises(InputError, match="not both"):
        function(*arguments, k=4.0, d=0.5)
