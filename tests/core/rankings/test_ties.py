"""Ranks say only what the graph and the solver support."""

import numpy as np
import pandas as pd
import pytest

from googlematrix.core import (
    Graph,
    as_ranks,
    decay,
    erdos_renyi,
    pagerank,
    preferential_attachment,
    rank_2d,
    rank_history,
    rank_table,
)
from googlematrix.core.rankings.ties import ordinal_ranks


def path_and_strangers(length):
    """A path from node 0, listed backwards, after two nodes that it never reaches."""
    nodes = [-1, -2, *range(length - 1, -1, -1)]
    return Graph.from_edges([-1, *range(length - 1)], [-2, *range(1, length)], nodes=nodes)


def test_equal_graphs_get_equal_ranks_in_any_node_order():
    rng = np.random.default_rng(0)
    graph = preferential_attachment(2000, 3)
    sample = Graph.from_pandas(graph.to_pandas().sample(frac=0.9, random_state=rng))
    history = rank_history([graph, sample, graph, graph.subgraph(rng.permutation(2000))])
    for ranks in (history.K, history.K_star):
        assert ranks[0].tolist() == ranks[2].tolist() == ranks[3].tolist()
    assert history.movers().empty
    assert history.movers(reverse=True).empty


@pytest.mark.parametrize(("length", "tol"), [(1000, 1e-10), (1000, 1e-3), (6000, 1e-10)])
def test_a_path_is_ranked_in_its_order_until_the_ranks_are_shared(length, tol):
    graph = path_and_strangers(length)
    page = pagerank(graph, teleport={0: 1}, tol=tol)
    along = page.ranks.loc[range(length)].to_numpy()
    assert along.max() > np.log(tol) / np.log(0.85)
    assert along.tolist() == np.minimum(np.arange(1, length + 1), along.max()).tolist()
    assert page.ranks.loc[[-1, -2]].tolist() == [length + 1, length + 2]
    assert decay(page).last == page.resolved.loc[range(length)].sum()
    table = rank_table(graph, teleport={0: 1}, tol=tol)
    assert table["K"].is_monotonic_increasing
    assert table["K"].to_dict() == page.ranks.to_dict()
    assert decay(table["pagerank"]) == decay(page)


def test_a_drifting_line_without_damping_is_ranked_in_its_order():
    links = np.diag(np.ones(299), 1) + np.diag(np.full(299, 3.0), -1)
    links[0, 0] = 3
    ranks = pagerank(Graph.from_scipy(links[::-1, ::-1]), alpha=1).ranks[::-1].to_numpy()
    assert ranks.max() > 15
    assert ranks.tolist() == np.minimum(np.arange(1, 301), ranks.max()).tolist()


@pytest.mark.parametrize(
    "options", [{}, {"tol": 1e-2}, {"alpha": 0.9999}, {"alpha": 1}, {"teleport": {0: 1}}]
)
def test_ordinary_rankings_run_from_one_to_n(options):
    ranks = pagerank(erdos_renyi(3000, 30_000), **options).ranks
    assert sorted(ranks) == list(range(1, 3001))


def test_shared_ranks_stay_shared_in_2drank():
    k, k_star = as_ranks(np.array([1, 2, 3, 3, 3, 3])), as_ranks(np.array([4, 4, 1, 2, 4, 4]))
    assert rank_2d(k, k_star).tolist() == [3, 4, 1, 2, 5, 5]


def test_scores_within_rounding_tie_and_go_by_node_order():
    scores = pd.Series([0.1, 0.3, 0.3 * (1 + 5e-13), 0.3 * (1 + 1e-11), 0, 0])
    assert ordinal_ranks(scores).tolist() == [4, 2, 3, 1, 5, 6]
