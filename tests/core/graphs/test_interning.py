import numpy as np
import pandas as pd

from googlematrix.builders import read_graph, write_graph
from googlematrix.core import Graph


def test_many_text_labels_are_numbered_as_pandas_does(tmp_path):
    rng = np.random.default_rng(0)
    names = np.array(["é" * (n % 3) + "x" * (n % 19) + str(n // 7) for n in range(200_000)], object)
    ends = names[rng.integers(len(names), size=(1_100_000, 2))]
    codes, labels = pd.factorize(np.append(["alone", names[5]], ends))
    expected = pd.Series(codes[2::2] * len(labels) + codes[3::2]).value_counts().sort_index()
    graph = Graph.from_edges(ends[:, 0], ends[:, 1], nodes=["alone", names[5]])
    assert graph.labels.tolist() == labels.tolist()
    links = graph.links.tocoo()
    assert np.array_equal(links.row.astype(int) * len(labels) + links.col, expected.index)
    assert np.array_equal(links.data, expected)
    write_graph(graph, tmp_path / "links.csv")
    again = read_graph(tmp_path / "links.csv").subgraph(graph.labels)
    assert (again.links != graph.links).nnz == 0
