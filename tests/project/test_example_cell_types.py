import runpy

import pandas as pd
import pytest
from helpers.checkout import ROOT

EXAMPLE = ROOT / "examples" / "cell_types.py"


def test_the_example_ranks_classes_and_draws_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = runpy.run_path(str(EXAMPLE))
    assert len(EXAMPLE.read_text().splitlines()) < 25
    assert (tmp_path / "cell-types.pdf").read_bytes().startswith(b"%PDF")
    sums = pd.read_csv("class-pagerank.csv", index_col=0).iloc[:, 0]
    assert set(sums.index) == set(names["worm"].attributes["class"])
    assert sums.sum() == pytest.approx(1)
    weights = names["worm"].to_pandas()["weight"]
    assert pd.read_csv("class-links.csv")["weight"].sum() == weights[weights >= 5].sum()
