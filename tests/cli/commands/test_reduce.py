import io
import shlex

import numpy as np
import pandas as pd
import pytest

from googlematrix.builders import save_graph
from googlematrix.core import Graph, pagerank, reduced_matrix

NAMES = ["New Zealand", "Washington, D.C.", *"cdefghijkl"]
GRAPH = Graph.from_edges(NAMES * 2, [*NAMES[1:], NAMES[0], *"ffffhhccccee"]).with_attributes(
    {"kind": list("xxxxyyyyyyyy"), "size": [1.0, 2.0] * 6}
)
CHOSEN = "--node c --node e --node g --node j"


@pytest.fixture
def run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_graph(GRAPH, "graph.npz")
    return lambda arguments: command("reduce", "graph.npz", *shlex.split(arguments))


@pytest.fixture
def printed(run):
    def printed(arguments):
        status, out, error = run(f"{arguments} --format csv")
        assert status == 0, error
        return pd.read_csv(io.StringIO(out))

    return printed


def test_ways_to_choose_nodes(printed):
    assert printed("--where kind=x --node l --node c")["node"].tolist() == [
        "l",
        "c",
        *NAMES[:2],
        "d",
    ]
    assert printed("--where size=2")["node"].tolist() == NAMES[1::2]
    scores = pagerank(GRAPH).scores
    assert printed("--top 3")["node"].tolist() == scores.nlargest(3).index.tolist()
    assert printed("--top 1 --where kind=x")["node"].tolist() == [scores[NAMES[:4]].idxmax()]


@pytest.mark.parametrize(
    "text",
    [
        "New Zealand\nWashington, D.C.\nc\n",
        "\ufeffnode\r\nNew Zealand\r\n\r\nWashington, D.C.\r\nc\r\n",
        'node,size\nNew Zealand,1\n"Washington, D.C.",2\nc,3\n',
    ],
)
def test_files_of_nodes(printed, write, text):
    write(text, "nodes.txt")
    assert printed("--nodes-file nodes.txt")["node"].tolist() == NAMES[:3]


def test_results_are_the_librarys(printed, tmp_path):
    reduced = reduced_matrix(GRAPH, list("cegj"), alpha=0.7)
    options = f"{CHOSEN} --alpha 0.7"
    part = printed(f"{options} --show indirect --plot heat.png").set_index("node")
    assert np.allclose(part, reduced.indirect)
    assert np.allclose(printed(f"{options} --show weights")["weight"], reduced.weights)
    hidden = printed(f"{options} --show hidden-links --from c --to e")
    assert hidden[["source", "target"]].to_numpy().tolist() == [["c", "e"]]
    assert printed(f"{options} --carriers c e")["node"].tolist() == list(
        reduced.carriers("c", "e").index
    )
    followers = printed(f"{options} --show followers --start e --count 1 --plot net.svg")
    pd.testing.assert_frame_equal(followers, reduced.links_of(reduced.followers(["e"], 1)))
    assert (tmp_path / "heat.png").exists() and (tmp_path / "net.svg").exists()
    jumping = printed(f"{CHOSEN} --teleport d").set_index("node")
    assert np.allclose(jumping, reduced_matrix(GRAPH, list("cegj"), teleport={"d": 1}).total)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "choose nodes by"),
        ("--where kind", "ATTRIBUTE=VALUE"),
        ("--where kind=z", "commonest values are 'y', 'x'"),
        ("--where sort=x", "'kind'"),
        ("--top 3 --from c", "total does not take --from"),
        (f"{CHOSEN} --carriers c d", "'d' is not a chosen node"),
        ("--nodes-file nodes.txt", "nodes.txt: there is no node 'zz'"),
        ("--nodes-file nodes.txt -o nodes.txt", "would replace the input"),
    ],
)
def test_refusals(run, write, arguments, message):
    write("c\nzz\n", "nodes.txt")
    status, _, error = run(arguments)
    assert status != 0
    assert message in error
