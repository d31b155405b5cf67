import numpy as np
import pytest
from helpers.reference import dense_google, dense_stationary, random_weights

from googlematrix.core import Graph, InputError, balance, balance_table, cheirank, pagerank

SIDES = {"a": "west", "b": "west", "c": "east"}
FLOWS = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"], [1, 5, 2], nodes=["a", "b", "c"])
FLOWS = FLOWS.with_attributes({"side": SIDES})


@pytest.mark.parametrize("tol", [1e-3, 1e-10])
@pytest.mark.parametrize("group_count", [3, 99])
def test_balance_and_baseline_match_dense_sums(group_count, tol):
    rng = np.random.default_rng(1)
    for _ in range(10):
        weights = random_weights(rng)
        graph = Graph.from_scipy(weights)
        groups = np.arange(len(weights)) % group_count
        by = dict(enumerate(groups)) if group_count == 3 else None
        page = np.bincount(groups, dense_stationary(dense_google(weights, 0.85)))
        chei = np.bincount(groups, dense_stationary(dense_google(weights.T, 0.85)))
        table = balance_table(graph, by=by, tol=tol).sort_index()
        assert (np.abs(table["balance"] - (chei - page) / (chei + page)) <= table["error"]).all()
        assert table["error"].max() < 1e3 * tol
        sent = np.bincount(groups, weights.sum(axis=1))
        received = np.bincount(groups, weights.sum(axis=0))
        with np.errstate(invalid="ignore"):
            baseline = (sent - received) / (sent + received)
        np.testing.assert_allclose(table["baseline"], baseline, atol=1e-14)
        scores = pagerank(graph, tol=tol).scores[::-1]
        found = balance(scores, cheirank(graph, tol=tol), by=by).sort_index()
        np.testing.assert_allclose(found, table["balance"], atol=1e-14)


def test_groups_may_be_an_attribute():
    assert balance_table(FLOWS, by="side")["baseline"].to_dict() == {
        "west": (6 - 3) / (6 + 3),
        "east": (2 - 5) / (2 + 5),
    }
    found = balance(pagerank(FLOWS), cheirank(FLOWS), by="side")
    assert found.index.name == "side"
    assert found.to_dict() == pytest.approx({"west": 0, "east": 0}, abs=1e-9)


def test_what_would_give_a_wrong_balance_is_refused():
    with pytest.raises(InputError, match="PageRank first"):
        balance(cheirank(FLOWS), pagerank(FLOWS))
    with pytest.raises(InputError, match="these are ranks"):
        balance(pagerank(FLOWS).ranks, cheirank(FLOWS).ranks)
    with pytest.raises(InputError, match="not negative"):
        balance({"a": -0.3, "b": 0.1}, {"a": 0.3, "b": 0.1})
