import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import igraph
import networkx as nx
import numba
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from helpers.reference import (
    dense_google,
    dense_stationary,
    distance,
    exact_pagerank,
    random_weights,
    talk_graph,
)

from googlematrix.core import (
    Graph,
    InputError,
    cheirank,
    google_matrix,
    pagerank,
    rank_table,
    stochastic_matrix,
)


def large_graph(size=60_000, links=400_000):
    rng = np.random.default_rng(0)
    ends = (size * rng.random((2, links)) ** 2).astype(int)
    return Graph.from_edges(*ends, rng.random(links), nodes=range(size))


def top_score(graph):
    return pagerank(graph).scores.max()


def test_the_talks_example():
    ranking = pagerank(talk_graph(), alpha=0.8)
    printed = [0.0318, 0.0594, 0.0683, 0.0556, 0.1187, 0.1948, 0.1800, 0.2914]
    assert ranking.scores.to_numpy() == pytest.approx(printed, abs=1e-4)
    assert ranking.top(8).index.tolist() == [8, 6, 7, 5, 3, 2, 4, 1]
    google = google_matrix(talk_graph(), alpha=0.8)
    entries = [google.loc[pair] for pair in [(1, 2), (1, 1), (3, 5), (4, 2), (6, 8)]]
    assert entries == pytest.approx([17 / 40, 1 / 40, 1 / 8, 7 / 24, 33 / 40])
    assert stochastic_matrix(talk_graph()).loc[3].tolist() == [1 / 8] * 8


@pytest.mark.parametrize("alpha", [0, 0.3, 0.85, 0.99, 0.9999])
@pytest.mark.parametrize("dangling", ["teleport", "uniform"])
def test_agrees_with_a_dense_solve(alpha, dangling):
    rng = np.random.default_rng(1)
    for trial in range(80):
        weights = random_weights(rng)
        teleport = rng.random(len(weights)) * (rng.random(len(weights)) < 0.3)
        teleport = teleport if trial % 2 and teleport.any() else None
        options = {"alpha": alpha, "teleport": teleport, "dangling": dangling}
        graph = Graph.from_scipy(weights)
        assert np.allclose(google_matrix(graph, **options), dense_google(weights, **options))
        for rank, matrix in ((pagerank, weights), (cheirank, weights.T)):
            ranking, google = rank(graph, **options), dense_google(matrix, **options)
            scores = ranking.scores.to_numpy()
            assert distance(ranking, dense_stationary(google)) <= ranking.error_bound + 1e-11
            assert np.abs(scores @ google - scores).sum() <= ranking.residual
            assert ranking.error_bound <= 1e-10
            assert scores.min() >= 0


@pytest.mark.parametrize("alpha", [0.85, 0.99, 1 - 1e-6, 1 - 1e-11])
@pytest.mark.parametrize("tol", [1e-2, 1e-6, 1e-14])
def test_the_bound_is_true_in_exact_arithmetic(alpha, tol):
    rng = np.random.default_rng(2)
    for _ in range(25):
        weights = random_weights(rng, most=11)
        ranking = pagerank(Graph.from_scipy(weights), alpha=alpha, tol=tol)
        pairs = zip(ranking.scores, exact_pagerank(weights, alpha), strict=True)
        assert (
            sum(abs(Fraction(ours) - exact) for ours, exact in pairs) <= ranking.error_bound <= tol
        )


def test_agrees_with_networkx_and_igraph():
    graph = large_graph(2000, 5000)
    teleport = {3: 1.0, 700: 2.0}
    ours = pagerank(graph, teleport=teleport)
    theirs = nx.pagerank(graph.to_networkx(), personalization=teleport, tol=1e-16, max_iter=999)
    assert distance(ours, pd.Series(theirs).to_numpy()) < 1e-10
    peer = igraph.Graph.from_networkx(graph.to_networkx())
    reset = [teleport.get(node, 0) for node in range(2000)]
    assert distance(ours, peer.personalized_pagerank(reset=reset, weights="weight")) < 1e-9


@pytest.mark.parametrize("alpha", [0.85, 0.99, 0.99999])
def test_a_long_cycle_has_its_closed_form(alpha):
    nodes = np.arange(3000)
    ranking = pagerank(Graph.from_edges(nodes, np.roll(nodes, -1)), alpha=alpha, teleport={0: 1})
    exact = alpha**nodes / (alpha**nodes).sum()
    assert distance(ranking, exact) <= ranking.error_bound <= 1e-10


def test_a_hub_with_a_million_links_loses_no_digits():
    leaves = np.arange(1, 1_000_001)
    hub = np.zeros_like(leaves)
    ranking = pagerank(Graph.from_edges(np.r_[hub, leaves], np.r_[leaves, hub]), tol=1e-13)
    assert ranking.scores[0] == pytest.approx((0.85 + 0.15 / 1_000_001) / 1.85, abs=1e-13)


def test_only_ratios_of_a_nodes_weights_matter():
    weights = np.array([[0, 1, 1.5], [1, 0, 1], [1, 0, 0]])
    scaled = weights * np.array([[1e308], [1e-310], [1]])
    exact = dense_stationary(dense_google(weights, 0.85))
    assert distance(pagerank(Graph.from_scipy(scaled)), exact) < 1e-10


def test_nodes_that_the_graph_cannot_tell_apart_tie():
    rng = np.random.default_rng(4)
    for _ in range(40):
        weights = random_weights(rng, most=150, weighted=False)
        shuffle = rng.permutation(len(weights))
        ranks = pagerank(
            Graph.from_scipy(sp.block_diag([weights, weights[shuffle][:, shuffle]]))
        ).ranks
        assert (ranks.to_numpy()[shuffle] < ranks.to_numpy()[len(weights) :]).all()


def test_2d_rank_follows_its_definition():
    table = rank_table(large_graph(300, 900))
    expected = sorted(
        table.index, key=lambda n: (max(table.K[n], table.K_star[n]), table.K_star[n])
    )
    assert table.sort_values("K2").index.tolist() == expected


def test_results_do_not_depend_on_the_number_of_threads(monkeypatch):
    results = []
    for threads in (1, 2, 3):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        results.append(rank_table(large_graph()))
    assert results[0].equals(results[1])
    assert results[0].equals(results[2])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_works_from_several_threads_and_after_a_fork():
    graph = large_graph()
    expected = [top_score(graph)] * 3
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(top_score, [graph] * 3)) == expected
    with multiprocessing.get_context("fork").Pool(1) as processes:
        assert processes.map_async(top_score, [graph] * 3).get(60) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alpha": 1.2}, "alpha must be between"),
        ({"alpha": float("nan")}, "alpha must be between"),
        ({"tol": 0}, "tol must be"),
        ({"dangling": "drop"}, "'teleport', 'uniform'"),
        ({"teleport": {9: 1}}, "no node 9"),
        ({"teleport": {2: -1}}, "weight of 2 is -1"),
        ({"teleport": {}}, "positive weight"),
        ({"teleport": [1.0, 2.0]}, "needs 8 weights"),
        ({"teleport": "a"}, "label: weight"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(InputError, match=message):
        pagerank(talk_graph(), **options)


def test_graphs_without_links_or_nodes():
    for alpha in (0.85, 1):
        ranking = pagerank(Graph.from_edges([], [], nodes=list("abcd")), alpha=alpha)
        assert ranking.scores.tolist() == pytest.approx([0.25] * 4)
        assert ranking.ranks.tolist() == [1, 2, 3, 4]
    with pytest.raises(InputError, match="no nodes"):
        pagerank(Graph.from_edges([], []))
    with pytest.raises(InputError, match="limit is 10,000 nodes"):
        google_matrix(Graph.from_scipy(sp.eye_array(10_001)))


@pytest.mark.parametrize("alpha", [0.85, 0.999, 1])
def test_the_lowest_tolerance_can_be_met(alpha):
    graph = large_graph(3000, 20_000)
    ranking = pagerank(graph, alpha=alpha, teleport={0: 1}, dangling="uniform", tol=1e-14)
    assert ranking.error_bound <= 1e-14


def test_a_ranking_gives_scores_by_label_by_group_and_as_a_table():
    sides = {"a": "west", "b": "west", "c": "east"}
    graph = Graph.from_edges(["a", "b"], ["b", "c"]).with_attributes({"side": sides})
    ranking = pagerank(graph, alpha=0, teleport={"a": 1, "b": 2, "c": 5})
    assert ranking["b"] == pytest.approx(2 / 8)
    assert "b" in ranking
    assert "z" not in ranking
    with pytest.raises(InputError, match="did you mean 'b'"):
        ranking["B"]
    for by in ("side", sides):
        assert ranking.grouped(by).index.tolist() == ["east", "west"]
        assert ranking.grouped(by).tolist() == pytest.approx([5 / 8, 3 / 8])
    assert list(ranking.table()["K"].items()) == [("c", 1), ("b", 2), ("a", 3)]
