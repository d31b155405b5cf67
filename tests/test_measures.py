import numpy as np
import pandas as pd
import pytest
from scipy import stats

from googlematrix.core import InputError, as_scores, compare, correlator, decay, participation_ratio
from googlematrix.core.rankings.ties import ordinal_ranks


def test_scores_within_rounding_tie_and_go_by_node_order():
    scores = pd.Series([0.1, 0.3, 0.3 * (1 + 5e-13), 0.3 * (1 + 1e-11), 0, 0])
    assert ordinal_ranks(scores).tolist() == [4, 2, 3, 1, 5, 6]


def test_closed_forms():
    assert participation_ratio(np.array([1, 1j, -1, 0]) * 1e-200) == pytest.approx(3)
    assert correlator({"a": 1, "b": 0, "c": 0}, {"c": 0, "b": 0, "a": 1}) == 2
    scores = 3 * np.arange(1.0, 101) ** -0.9
    scores[50:] /= 1000
    fit = decay(scores[::-1], first=2, last=50)
    assert (fit.exponent, fit.prefactor, fit.r_squared) == pytest.approx((0.9, 3, 1))
    assert (fit.first, fit.last) == (2, 50)
    with pytest.raises(InputError, match="100 positive scores"):
        decay(scores, last=101)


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
