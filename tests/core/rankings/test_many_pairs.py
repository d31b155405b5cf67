import numpy as np
import pandas as pd
import pytest

from googlematrix.core import as_scores, compare
from googlematrix.core.rankings import many_pairs


@pytest.mark.parametrize("levels", [3, 1000])
@pytest.mark.parametrize("top", [1, 10, 60])
def test_whole_matrices_give_what_each_pair_gives(monkeypatch, levels, top):
    scores = np.random.default_rng(0).integers(levels, size=(6, 60)) / 7
    scores[0] = 1
    scores[1] = scores[2]
    slow = compare({name: as_scores(pd.Series(row)) for name, row in enumerate(scores)}, top=top)
    pd.testing.assert_frame_equal(many_pairs.ManyPairs(slow.ranks, top).pairs(), slow.pairs())
    monkeypatch.setattr(many_pairs, "MOST_FOR_KENDALL", 5)
    assert many_pairs.ManyPairs(slow.ranks, top).pairs()["kendall"].isna().all()
