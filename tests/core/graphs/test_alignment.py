import numpy as np
import pandas as pd
import pytest

from googlematrix import core
from googlematrix.core import Graph


def test_many_labels_are_matched_as_pandas_matches_them():
    rng = np.random.default_rng(3)
    first, second = (
        Graph.from_edges(*("é" + pd.Index(ends).astype("str") for ends in links))
        for links in rng.integers(70_000, size=(2, 2, 90_000))
    )
    scores = pd.concat([core.pagerank(g).scores for g in (first, second)], axis=1, keys=[0, 1])
    history = core.rank_history([first, second]).pagerank
    assert history.index.equals(scores.index)
    np.testing.assert_allclose(history, scores, atol=1e-10)
    shared = scores.dropna().round(12)
    found = core.compare({n: scores[n].dropna().round(12) for n in (0, 1)})
    assert 50_000 < len(shared) < second.node_count
    assert found.spearman.loc[0, 1] == pytest.approx(shared.corr("spearman").loc[0, 1], abs=1e-9)
    table = core.rank_table(first)
    assert core.rank_2d(table["K"], table["K_star"][::-1]).equals(table["K2"])
