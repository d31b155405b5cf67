import hashlib
import json

import pandas as pd
import pytest

from googlematrix import core, data
from googlematrix.builders import connectome as builder
from googlematrix.builders import save_graph
from googlematrix.core import pagerank
from googlematrix.studies import connectome


def test_the_talks_table_is_reproduced(command, tmp_path):
    status, out, _ = command("study", "connectome", "--samples", "5", "--out", tmp_path)
    assert status == 0
    assert "κ = 0.125026" in out
    assert "0.821400 for S and 0.860838 for S*" in out
    assert pd.read_csv(tmp_path / "null.csv")["observed"].tolist() == pytest.approx(
        [0.125026, 0.1786], abs=1e-6
    )
    claims = pd.read_csv(tmp_path / "claims.csv")
    assert claims[["computed", "verdict"]].values.tolist() == [["60 of 60 entries", "reproduced"]]
    assert claims["control"][0].startswith("fails, as it should")
    entries = pd.read_csv(tmp_path / "talk-table.csv")
    assert entries["same"].tolist() == [True] * 60
    assert entries.iloc[0].tolist() == ["PageRank", 1, "AVAR", "AVAR", True]
    assert "1,920 variants" in (tmp_path / "report.html").read_text(encoding="utf-8")
    plain = data.load("varshney-2011")
    kappas = pd.read_csv(tmp_path / "recipes.csv")["kappa"]
    assert kappas.iloc[-1] == pytest.approx(core.correlator(pagerank(plain), core.cheirank(plain)))
    assert kappas[:2].tolist() == pytest.approx([0.125026] * 2, abs=1e-6)
    rankings = pd.read_csv(tmp_path / "rankings.csv")
    assert rankings.columns.tolist() == [
        "node",
        "pagerank",
        "cheirank",
        "K",
        "K_star",
        "K2",
        "class",
        "type",
    ]
    assert rankings["node"].tolist()[:4] == ["AVAR", "AVAL", "PVCR", "RIH"]
    assert pd.read_csv(tmp_path / "variants.csv")["talk_entries"][0] == 5
    record = json.loads((tmp_path / "provenance.json").read_text())
    source = data.describe("varshney-2011").fetch()[0]
    assert record["inputs"][0]["sha256"] == hashlib.sha256(source.read_bytes()).hexdigest()
    assert {path.name for path in tmp_path.iterdir()} == {*record["outputs"], "provenance.json"}


def test_verdicts_follow_the_data():
    [claim] = connectome.run("varshney-2011", weights="counts", samples=2).claims
    assert (claim.computed, claim.verdict) == ("5 of 60 entries", "differs")


def test_a_stored_network_is_not_reversed_twice(tmp_path):
    graph = data.load("varshney-2011", weights="presence", direction="reversed")
    save_graph(graph, tmp_path / "worm.npz")
    assert connectome.run(tmp_path / "worm.npz", samples=2).tally == "1 claim: 1 reproduced"


@pytest.mark.parametrize("text", ["pre,post\nx,y\ny,z\n", "pre,post\nx,x\n", "pre,post,n\nx,y,0\n"])
def test_a_users_file_is_analysed_instead(write, text):
    report = connectome.run([write(text)], samples=3)
    assert "x" in report.tables["rankings"].index
    assert not report.claims


def test_another_animal_gets_the_builders_defaults(write, tmp_path):
    fly = write("pre_root_id,post_root_id,syn_count\n1,2,90\n1,3,2\n2,3,5\n3,3,7\n3,4,1\n4,1,1\n")
    report = connectome.run(fly, samples=2)
    expected = pagerank(builder.build(fly)).scores.to_dict()
    assert report.tables["rankings"]["pagerank"].to_dict() == pytest.approx(expected)
    page = report.write(tmp_path / "out")
    assert not (page.parent / "claims.csv").exists()
    assert "The talk does not state" not in page.read_text(encoding="utf-8")


def test_the_connectome_study_follows_declared_options(write):
    write("pre,post,type\na,b,chemical\nb,c,chemical\nc,a,gap\nc,c,chemical\n", "w.csv")
    options = '{synapses = "chemical", direction = "signal", loops = true}'
    data.register(write(f'[mine]\nbuilder = "connectome"\npaths = "w.csv"\noptions = {options}'))
    found = connectome.run("mine", samples=2).tables["rankings"]["pagerank"]
    assert found.to_dict() == pytest.approx(core.pagerank(data.load("mine")).scores.to_dict())
