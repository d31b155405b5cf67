import numpy as np
import pandas as pd
import pytest

from googlematrix.core import Graph, InputError, NodeNullTest, erdos_renyi, null_test, pagerank


def in_degrees(graph):
    return graph.links.sum(axis=0)


def as_test(values):
    return NodeNullTest(pd.Series(values[0]), pd.DataFrame(values[1:]))


def test_the_correction_matches_a_plain_step_down():
    values = np.random.default_rng(0).normal(size=(20, 8)) * np.arange(1, 9)
    values[0] *= 3
    floor = np.median(values.std(axis=0, ddof=1))
    extremes = []
    for row in range(20):
        rest = np.delete(values, row, axis=0)
        scales = np.maximum(rest.std(axis=0, ddof=1), floor)
        extremes.append(np.abs(values[row] - rest.mean(axis=0)) / scales)
    left = list(np.argsort(-extremes[0]))
    expected = {}
    while left:
        chance = np.mean([row[left].max() >= extremes[0][left[0]] for row in extremes])
        expected[left.pop(0)] = max([chance, *expected.values()])
    assert as_test(values).p_adjusted.to_dict() == pytest.approx(expected)


def test_one_structureless_graph_in_twenty_shows_a_finding():
    """Each graph takes its turn as the network, so the rate of false findings is seen exactly."""
    graphs = [erdos_renyi(200, 800, seed=seed) for seed in range(60)]
    values = np.array([pagerank(graph).scores for graph in graphs])
    tests = [as_test(np.roll(values, turn, axis=0)) for turn in range(60)]
    assert sum(test.p_adjusted.min() <= 0.05 for test in tests) == 3
    assert sum(test.p.min() <= 0.05 for test in tests) > 50


def test_planted_nodes_are_found_with_few_samples():
    """Three pairs that link only to each other trap the surfer, which degrees do not explain."""
    nodes = np.arange(300)
    rng = np.random.default_rng(3)
    weights = np.zeros((300, 300))
    for _ in range(5):
        weights[nodes, rng.permutation(nodes)] = 1
    np.fill_diagonal(weights, 0)
    weights[:6] = 0
    weights[nodes[:6], nodes[:6] ^ 1] = 1
    table = null_test(Graph.from_scipy(weights), pagerank, samples=39).table()
    assert set(table.index[table["p_adjusted"] <= 0.05]) == set(range(6))
    assert (table["z"].head(6) > 5).all()


def test_nodes_that_seldom_vary_do_not_hide_a_finding():
    rng = np.random.default_rng(1)
    values = np.hstack([rng.poisson(4, (40, 300)), rng.poisson(0.03, (40, 200))]).astype(float)
    values[0, 0] = 25
    assert np.flatnonzero(as_test(values).p_adjusted <= 0.05).tolist() == [0]


def test_what_the_model_keeps_is_never_a_finding():
    test = null_test(erdos_renyi(20, 60), in_degrees, samples=5)
    assert (test.table()[["p", "p_adjusted"]] == 1).all(axis=None)
    assert test.z.isna().all()


def test_values_are_matched_by_label():
    def sorted_scores(graph):
        return pagerank(graph).top(20)

    graph = erdos_renyi(20, 60)
    found = null_test(graph, sorted_scores, samples=5).table().sort_index()
    pd.testing.assert_frame_equal(found, null_test(graph, pagerank, samples=5).table().sort_index())


@pytest.mark.parametrize(
    ("statistic", "message"),
    [
        (lambda graph: pagerank(graph).top(3), "no value for"),
        (lambda graph: [1, 2], "one number for each node"),
        (lambda graph: {"a": np.nan}, "'a' is not a finite number"),
    ],
)
def test_bad_statistics(statistic, message):
    with pytest.raises(InputError, match=message):
        null_test(erdos_renyi(20, 60), statistic, model="erdos_renyi", samples=5)
