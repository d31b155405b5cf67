import networkx as nx
import numpy as np
import pytest

from googlematrix import data
from googlematrix.core import coordinates, small_world


def test_small_world_agrees_with_networkx():
    graph = data.load("witvliet-2021-1")
    peer, found = graph.to_networkx(), small_world(graph)
    lengths = [n for _, row in nx.shortest_path_length(peer) for n in row.values() if n]
    assert found.mean_distance == pytest.approx(np.mean(lengths)) == coordinates(graph, k="auto").k
    assert found.clustering == pytest.approx(nx.average_clustering(peer.to_undirected()))
