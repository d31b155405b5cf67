from io import StringIO

import numpy as np
import pandas as pd
import pytest

from googlematrix import data

WEIGHTS = np.array([[0, 3, 1, 0], [0, 0, 2, 1], [1, 0, 0, 5], [4, 1, 0, 0]])
MEMBERSHIP = np.array([[1, 0], [1, 0], [1, 0], [0, 1]])


def dense_pagerank(weights):
    steps = weights / weights.sum(axis=1, keepdims=True)
    size = len(steps)
    return np.linalg.solve(np.eye(size) - 0.85 * steps.T, np.full(size, 0.15 / size))


@pytest.fixture
def annotated(write):
    matrix = pd.DataFrame(WEIGHTS, list("abcd"), list("abcd"))
    table = write("node,kind\na,x\nb,x\nc,x\nd,=y\n", "nodes.csv")
    return [write(matrix.to_csv(), "links.csv"), "--attributes", table]


@pytest.fixture
def table_of(command):
    def table_of(*arguments):
        status, out, err = command(*arguments, "--format", "csv")
        assert status == 0, err
        return pd.read_csv(StringIO(out), index_col=0)

    return table_of


def test_attributes_join_a_table_only_when_asked_for(command, table_of, annotated, tmp_path):
    assert "has attributes for 4 of the 4 nodes" in command("rank", *annotated)[2]
    assert table_of("rank", *annotated).at["d", "kind"] == "'=y"
    stored = tmp_path / "stored.npz"
    assert command("convert", *annotated, "-o", stored)[0] == 0
    assert list(table_of("rank", stored)) == ["pagerank", "cheirank", "K", "K_star", "K2"]
    assert table_of("rank", stored, "--show-attributes").at["a", "kind"] == "x"
    history = table_of("history", stored, *annotated)
    assert history.query("node == 'a'")["kind"].tolist() == ["x", "x"]


def test_rank_sums_scores_or_merges_groups(table_of, annotated):
    summed = table_of("rank", *annotated, "--group-by", "kind")
    merged = table_of("rank", *annotated, "--group-by", "kind", "--merge-groups")
    assert summed["pagerank"].tolist() == pytest.approx(dense_pagerank(WEIGHTS) @ MEMBERSHIP)
    assert summed["cheirank"].tolist() == pytest.approx(dense_pagerank(WEIGHTS.T) @ MEMBERSHIP)
    assert summed["members"].tolist() == [3, 1]
    between = MEMBERSHIP.T @ WEIGHTS @ MEMBERSHIP
    assert merged["pagerank"].tolist() == pytest.approx(dense_pagerank(between))


def test_other_commands_use_the_network_of_groups(command, table_of, annotated):
    assert len(table_of("spectrum", *annotated, "--group-by", "kind", "--all")) == 2
    assert "4 nodes, 3 links" in command("inspect", *annotated, "--min-weight", 3)[1]


def test_refusals(command, annotated):
    assert "did you mean 'kind'?" in command("rank", *annotated, "--group-by", "knd")[2]
    assert "needs --group-by" in command("rank", *annotated, "--merge-groups")[2]
    assert "replace the input" in command("rank", *annotated, "-o", annotated[-1])[2]


def test_build_groups_a_connectome(command, table_of, tmp_path):
    stored = tmp_path / "classes.npz"
    options = ["--neurons", "worm", "--min-weight", 3, "--group-by", "class", "-o", stored]
    assert command("build", "connectome", "varshney-2011", *options)[0] == 0
    members = table_of("rank", stored, "--show-attributes")["members"]
    classes = data.load("varshney-2011", neurons=data.worm_neurons()).attributes["class"]
    assert members.to_dict() == classes.value_counts().to_dict()
