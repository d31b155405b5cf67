import runpy

import pandas as pd
import pytest
from helpers.checkout import ROOT

SCRIPT = ROOT / "examples" / "trade.py"


def test_the_trade_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(SCRIPT))
    balances, changes, pathway = capsys.readouterr().out.split("\n\n")
    assert len(SCRIPT.read_text().splitlines()) < 25

    flows = pd.read_csv(SCRIPT.with_name("flows.csv"), comment="#")
    sold = flows["weight"][flows["source"].str.startswith("Dunmar")].sum()
    bought = flows["weight"][flows["target"].str.startswith("Dunmar")].sum()
    row = next(line.split() for line in balances.splitlines() if line.startswith("Dunmar"))
    assert float(row[2]) == pytest.approx((sold - bought) / (sold + bought), abs=1e-6)
    assert "Borvia ore" in changes
    assert pathway.count("gains") == pathway.count("loses") == 3
