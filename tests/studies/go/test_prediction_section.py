import numpy as np
import pandas as pd
import pytest
from helpers.go_games import title_games

from googlematrix.studies.go.collection import read_collection
from googlematrix.studies.go.prediction import _verdict, predict_moves


def test_one_game_in_five_is_kept_out():
    collection = read_collection(title_games()[:20], {}, None)
    evaluation = predict_moves(collection, np.random.default_rng(0))
    assert evaluation.game_count == 4
    # A model that had seen these games would get most of their moves.
    assert 0.1 < evaluation.table.loc["top_1", "with_links"] < 0.4


@pytest.mark.parametrize(
    ("gain", "words"), [(0.02, "so they help"), (0.005, "no evidence"), (-0.02, "do harm")]
)
def test_a_gain_counts_only_beyond_its_interval(gain, words):
    assert words in _verdict(pd.Series({"gain": gain, "low": gain - 0.01, "high": gain + 0.01}))
