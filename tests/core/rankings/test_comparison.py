import numpy as np
import pandas as pd
import pytest
from helpers.rankings import padded
from scipy import stats

from googlematrix.core import InputError, as_scores, compare, pagerank, rank_history, rank_table


def test_nodes_without_links_do_not_make_rankings_alike():
    graphs = [padded(1), padded(2)]
    expected = compare({seed: pagerank(padded(seed, 0)) for seed in (1, 2)}).zeta.iat[0, 1]
    assert expected == pytest.approx(1, abs=0.1)
    pages = dict(enumerate(map(pagerank, graphs)))
    history = rank_history(graphs)
    columns = {n: rank_table(graph)["pagerank"] for n, graph in enumerate(graphs)}
    for given in (pages, columns, history.K, history.pagerank):
        result = compare(given)
        assert result.zeta.iat[0, 1] == pytest.approx(expected)
        assert result.unlinked == 4500
    assert compare(pages, keep_unlinked=True).zeta.iat[0, 1] < 0.05


def test_compare_agrees_with_scipy_on_the_shared_labels_in_any_order():
    rng = np.random.default_rng(0)
    counts = (as_scores(rng.integers(0, 12, 60)) for _ in range(3))
    a, b, c = (each.sample(50, random_state=rng) for each in counts)
    shared = sorted(set(a.index) & set(b.index) & set(c.index))
    result = compare({"a": a, "b": b, "c": c}, top=7)
    x, y = a[shared], b[shared]
    sigma = np.sqrt(np.mean((stats.rankdata(x) - stats.rankdata(y)) ** 2))
    assert result.sigma.loc["a", "b"] == pytest.approx(sigma)
    assert result.spearman.loc["a", "b"] == pytest.approx(stats.spearmanr(x, y)[0])
    assert result.kendall.loc["b", "a"] == pytest.approx(stats.kendalltau(x, y)[0])
    shuffled = compare({"a": a[::-1], "b": b.sort_index(), "c": c}, top=7)
    pd.testing.assert_frame_equal(shuffled.pairs(), result.pairs())


def test_zeta_squared_is_one_minus_spearman_without_ties():
    rng = np.random.default_rng(1)
    result = compare({"a": rng.random(500), "b": rng.random(500)})
    assert np.allclose(result.zeta**2, 1 - result.spearman)


def test_ties_at_the_cut_share_the_places():
    rankings = {"clear": np.array([4, 3, 2, 1]) / 10, "tied": np.array([4, 1, 1, 1]) / 7}
    overlap = compare(rankings, top=2).overlap
    assert overlap.to_numpy().ravel() == pytest.approx([1, 2 / 3, 2 / 3, 1])


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"x": 0.1, "y": 0.2}, "share 0 labels"),
        ({"a": 1, "b": np.nan}, "'b' has no finite score"),
        (pd.Series([1, 2], ["a", "a"]), "'a' is listed twice"),
    ],
)
def test_rankings_that_cannot_be_compared(other, message):
    with pytest.raises(InputError, match=message):
        compare({"one": {"a": 0.1, "b": 0.2}, "other": other})
