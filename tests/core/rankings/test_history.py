import numpy as np
import pytest
from helpers.reference import from_lists

from googlematrix.core import (
    Graph,
    InputError,
    compare,
    pagerank,
    planted_communities,
    rank_history,
)
from googlematrix.report.tables import csv_bytes


def test_a_history_is_each_steps_own_ranking():
    base = planted_communities(5, 200)
    steps = {"a": base.subgraph(range(999)), "b": base, "c": base}
    history = rank_history(steps)
    for name, graph in steps.items():
        assert history.K[name].dropna().to_dict() == pagerank(graph).ranks.to_dict()
    assert history.K.loc[999].isna().tolist() == [True, False, False]
    moved = rank_history(
        {1: from_lists({"x": "y", "z": "y"}), 2: from_lists({"x": "z", "y": "z"})}
    ).movers(1)
    assert moved.to_dict("index") == {"y": {"first": 1, "last": 3}}


def test_a_historys_ranks_compare_as_its_scores_do():
    graphs = [Graph.from_scipy(np.random.default_rng(n).random((n, n))) for n in (30, 30, 40)]
    history = rank_history(dict(zip((2019, 2020, 2021), graphs, strict=True)))
    expected = history.pagerank.dropna().corr("spearman")
    mixed = {2019: history.K[2019], 2020: pagerank(graphs[1]), 2021: history.K.dropna()[2021]}
    for given in (history.K, history.K.astype(float), history.pagerank, mixed):
        np.testing.assert_allclose(compare(given).spearman, expected)
    with pytest.raises(InputError, match="may be ranks or scores"):
        compare({0: pagerank(graphs[0]).ranks.to_dict(), 1: pagerank(graphs[1])})
    assert csv_bytes(compare(history.K).zeta).splitlines()[1].startswith(b"2019,0,")
