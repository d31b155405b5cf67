import networkx as nx
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph, write_graph
from googlematrix.core import Graph


@pytest.mark.parametrize("name", ["n.csv", "n.tsv.gz", "n.graphml", "n.npz"])
def test_exports_read_back_whole(tmp_path, name):
    labels = ["<a&b>", "=1+1", "# x", 'a,"b"', "007", "alone"]
    graph = Graph.from_edges(
        labels[:4], labels[1:5], [0.1, 2, 3, 1e-9], nodes=labels
    ).with_attributes({"size": range(6)})
    write_graph(graph, tmp_path / name)
    back = read_graph(tmp_path / name)
    assert (links_of(back), set(back.labels)) == (links_of(graph), set(labels))
    if name == "n.graphml":
        assert nx.read_graphml(tmp_path / name).nodes["n1"] == {"label": "=1+1", "size": 1}
    if name == "n.csv":
        assert "'=1+1" in (tmp_path / name).read_text()
