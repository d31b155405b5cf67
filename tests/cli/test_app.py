import csv
import io
import json
import subprocess
import sys

import networkx as nx
import pandas as pd
import pytest

from googlematrix.builders import read_graph

HOSTILE = ["<script>", "$x^$", "=1+1", "a,(b)", "_x", "-5", "\x1b[31m"]


def hostile_file(write):
    text = io.StringIO()
    pairs = zip(HOSTILE * 2, HOSTILE[1:] + HOSTILE[:1] + [HOSTILE[0]] * 7, strict=True)
    csv.writer(text).writerows([("pre", "post"), *pairs])
    return write(text.getvalue(), "$x^$ <b>.csv")


def test_rank_writes_csv_to_standard_output(command, write):
    status, out, err = command("rank", write("a b\nb c\nc a\na c\n"), "--format", "csv")
    assert (status, out.splitlines()[0]) == (0, "node,pagerank,cheirank,K,K_star,K2")
    peer = nx.pagerank(nx.DiGraph(["ab", "bc", "ca", "ac"]), tol=1e-14, max_iter=999)
    assert pd.read_csv(io.StringIO(out), index_col=0)["pagerank"].to_dict() == pytest.approx(peer)
    assert "3 nodes, 4 links" in err


def test_columns_by_number_and_json(command, write):
    path = write("x,a,b,-1\n")
    out = command("rank", path, "--source", 3, "--target", 2, "--no-weight", "--format", "json")[1]
    assert [row["node"] for row in json.loads(out)] == ["a", "b"]


def test_build_then_rank_then_compare(command, tmp_path):
    stored, ranks = tmp_path / "worm.npz", tmp_path / "ranks.csv"
    assert (
        command("build", "connectome", "cook-2019-male", "--neurons", "worm", "-o", stored)[0] == 0
    )
    assert read_graph(stored).attributes.loc["AVAL", "class"] == "interneuron"
    assert command("rank", stored, "-o", ranks)[:2] == (0, "")
    out = command("compare", stored, ranks, "varshney-2011", "--format", "csv")[1]
    pairs = pd.read_csv(io.StringIO(out), index_col=[0, 1])
    assert pairs.loc[("worm", "ranks"), "zeta"] == 0
    assert 0.2 < pairs.loc[("worm", "varshney-2011"), "zeta"] < 0.9


def test_labels_stay_text(command, write, tmp_path):
    path = hostile_file(write)
    assert "\x1b" not in command("rank", path)[1]
    assert command("study", "connectome", path, "--out", tmp_path / "out")[0] == 0
    page = (tmp_path / "out/report.html").read_text()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    assert "<b>" not in page
    rankings = tmp_path / "out/rankings.csv"
    nodes = set(pd.read_csv(rankings)["node"])
    assert nodes == set(HOSTILE) - {"=1+1"} | {"'=1+1"}
    assert "7 nodes are shared" in command("compare", path, rankings)[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rank", "missing.csv"], "missing.csv: No such file"),
        (["rank", "."], ".: Is a directory"),
        (["rank", "bad.txt"], "bad.txt, line 2: the weight 'x'"),
        (["rank", "good.txt", "--alpha", "1"], "2 closed classes"),
        (["rank", "good.txt", "-o", "nowhere/x.csv"], "nowhere/x.csv: No such file"),
        (["compare", "good.txt"], "two or more"),
        (["study", "connectome", "bad.txt", "--out", "out"], "bad.txt, line 2"),
    ],
)
def test_bad_input_is_one_line(command, write, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write("a b 1\nb c x\n", "bad.txt")
    write("a a\nb b\n", "good.txt")
    status, out, err = command(*arguments)
    assert (status, out) == (1, "")
    assert message in err.splitlines()[-1]
    assert not (tmp_path / "out").exists()


def test_help_imports_nothing_heavy():
    run = [sys.executable, "-X", "importtime", "-m", "googlematrix.cli", "--help"]
    result = subprocess.run(run, capture_output=True, text=True, check=True)
    assert "rank" in result.stdout
    assert "numpy" not in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "rank in.csv -o in.csv",
        "spectrum ./in.csv -o in.csv",
        "compare varshney-2011 in.csv -o in.csv",
        "rank varshney-2011 --teleport-file in.csv -o in.csv",
        "convert varshney-2011 --names in.csv -o in.csv",
        "build go in.npz -o in.npz",
        "rank mine -o in.csv",
        "study opinion elite.csv --starts 1 --out .",
    ],
)
def test_no_output_replaces_an_input(command, write, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    paths = [write("a,b\nb,c\n", name) for name in ("in.csv", "in.npz", "elite.csv")]
    write('[mine]\npaths = "in.csv"', "datasets.toml")
    status, _, err = command(*line.split())
    assert status != 0
    assert "replace the input" in err or "could replace elite.csv" in err
    assert {path.read_text() for path in paths} == {"a,b\nb,c\n"}


@pytest.mark.parametrize(
    "line",
    [
        "coordinates varshney-2011 --show lengths --plot map.png",
        "coordinates varshney-2011 --nearest AVAL --show distances",
        "coordinates varshney-2011 --show close-pairs --norm 2",
        "spectrum varshney-2011 --all -k 2",
        "rank varshney-2011 --weight 3 --no-weight",
    ],
)
def test_an_option_that_would_be_ignored_is_refused(command, line):
    assert command(*line.split())[:2] == (2, "")


def test_labels_that_are_no_text_or_clash(command, tmp_path):
    from googlematrix.builders import save_graph
    from googlematrix.core import Graph

    save_graph(Graph.from_edges([1, 2, 3, 3], [2, 3, 1, 2]), numbers := tmp_path / "n.npz")
    command("rank", numbers, "-o", ranks := tmp_path / "r.tsv")
    found = json.loads(command("compare", numbers, ranks, "--format", "json")[1])
    assert found[0]["zeta"] == 0
    save_graph(Graph.from_edges(["node"], [(1, 2)]), odd := tmp_path / "odd.npz")
    rows = json.loads(command("coordinates", odd, "--show", "distances", "--format", "json")[1])
    assert rows[0] == {"_node": "node", "node": 0, "(1, 2)": pytest.approx(2 / 1.8)}


def test_teleportation_and_history_from_the_command_line(command, write):
    path, weights = write("a b\nb c\nc a\n"), write("node;weight\na;0,5\nb;1,5\n", "jumps.csv")
    out = command(
        "rank", path, "--teleport-file", weights, "--teleport", "a", "--alpha", 0, "--format", "csv"
    )[1]
    assert pd.read_csv(io.StringIO(out), index_col=0)["pagerank"].to_dict() == pytest.approx(
        {"a": 0.5, "b": 0.5, "c": 0}
    )
    out = command("history", path, write("a d\n", "later.txt"), "--format", "csv")[1]
    assert pd.read_csv(io.StringIO(out))["node"].tolist() == list("abcda")


def test_a_bad_first_teleport_weight_is_not_taken_for_a_header(command, write):
    result = command("rank", write("a b\n"), "--teleport-file", write("a,much\nb,1\n", "jumps.csv"))
    assert "line 1: the weight 'much'" in result[2]
