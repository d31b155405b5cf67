import networkx as nx
import numpy as np
import pandas as pd
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import Graph, InputError, pagerank

GML = (
    'graph [ {}\nnode [ id 1 label "a" ] node [ id 2 label "b" ] node [ id 3 ]\n'
    "edge [ source 1 target 2 value 2 ] edge [ source 1 target 2 ] ]"
)


@pytest.mark.parametrize(
    ("text", "labels", "links"),
    [
        (GML.format("directed 1"), "ab3", {"ab": 3}),
        ("\ufeff" + GML.format("").replace("\n", "\r\n"), "ab3", {"ab": 3, "ba": 3}),
        (
            '*Vertices 4\n1 "a"\n2 "b"\n3 "c"\n*Arcs\n1 2 5\n*Edges\n2 3\n',
            "abc4",
            {"ab": 5, "bc": 1, "cb": 1},
        ),
        (
            "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n2 2\n",
            "123",
            {"12": 1, "21": 1, "22": 1},
        ),
        ("a: b c\nb: c\nc:\nd:\n", "abcd", {"ab": 1, "ac": 1, "bc": 1}),
    ],
)
def test_formats(write, text, labels, links):
    graph = read_graph(write(text))
    assert graph.labels.tolist() == list(labels)
    assert links_of(graph) == {tuple(pair): weight for pair, weight in links.items()}


@pytest.mark.parametrize(
    "text",
    [
        GML.format("")[:-9],
        GML.format("").replace("value 2", "value -2"),
        "*Vertices 2\n*Arcs\n1 5\n",
        "%%MatrixMarket matrix coordinate real general\n2 2 3\n1 1 1\n",
        "<graphml><graph>",
    ],
)
def test_damaged_files_are_named(write, text):
    with pytest.raises(InputError, match=r"input\.txt"):
        read_graph(write(text))


@pytest.mark.parametrize(
    "names",
    [
        "Label,Id,group\nRome,2,x\nOslo,3,x\nNew York,1,y",
        "New York\nRome\nOslo\n",
        "id,name\r\n2,Rome\r\n1,New York\r\n3,Oslo",
        '1\t"New York"\n2\tRome\n3\tOslo',
    ],
)
def test_a_file_of_names(write, names):
    graph = read_graph(write("2 1\n"), names=write(names, "names.txt"))
    assert (links_of(graph), graph.node_count) == ({("Rome", "New York"): 1}, 3)
    with pytest.raises(InputError, match="none is for node '9'"):
        read_graph(write("2 1\n9 1\n3 1\n"), names=write(names, "names.txt"))


@pytest.mark.parametrize("last", ["7", "007", "0x7", "+7"])
def test_large_lists_of_numbers_keep_their_labels_and_order(write, last):
    ends = [*map(str, np.random.default_rng(0).integers(5000, size=239_999)), last]
    graph = read_graph(
        write("".join(f"{a} {b}\n" for a, b in zip(ends[::2], ends[1::2], strict=True)))
    )
    assert graph.labels.tolist() == list(dict.fromkeys(ends))
    assert (graph.links != Graph.from_edges(ends[::2], ends[1::2]).links).nnz == 0


@pytest.mark.parametrize(
    ("name", "weight", "nodes", "leader", "score"),
    [
        ("polblogs.gml", True, 1490, "dailykos.com", 0.01789749),
        ("Roget.net", True, 1022, "paternity", 0.00678427),
        ("grateful-dead.xml", False, 808, "Garcia", 0.02076676),
    ],
)
def test_real_files(real_data, name, weight, nodes, leader, score):
    scores = pagerank(read_graph(real_data / "graphs" / name, weight=weight)).scores
    assert (len(scores), scores[leader]) == (nodes, pytest.approx(score, abs=6e-9))


def test_ldbcs_published_values(real_data):
    folder = real_data / "graphs"
    expected = pd.read_csv(
        folder / "ldbc-dir-output.txt", sep=" ", header=None, dtype={0: str}
    ).set_index(0)[1]
    assert pagerank(
        read_graph(folder / "ldbc-dir-input.txt"), tol=1e-14
    ).scores.to_dict() == pytest.approx(expected.to_dict(), abs=1e-14)
    scores = pagerank(read_graph(folder / "ldbc-directed-example.mtx", weight=False)).scores
    assert scores.to_numpy() == pytest.approx(
        np.loadtxt(folder / "ldbc-directed-example.expected.txt"), abs=1e-4
    )


@pytest.mark.parametrize("writer", [nx.write_gml, nx.write_graphml])
def test_what_networkx_writes(tmp_path, writer):
    links = {("Zürich", "A & B"): 1e-5, ("A & B", "Zürich"): 2}
    writer(
        nx.DiGraph([(*pair, {"weight": weight}) for pair, weight in links.items()]), tmp_path / "n"
    )
    assert links_of(read_graph(tmp_path / "n")) == links
