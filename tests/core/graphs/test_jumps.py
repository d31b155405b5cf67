import numpy as np
import pandas as pd
import pytest

from googlematrix.core import Graph, InputError, pagerank

TEXT = Graph.from_edges(["a", "b"], ["b", "c"])
NUMBERS = Graph.from_edges([0, 1], [1, 2])
DIGITS = Graph.from_edges(["0", "1"], ["1", "2"])
PAIRS = Graph.from_edges([(0, 0), (0, 1)], [(0, 1), (1, 1)])


@pytest.mark.parametrize(
    ("graph", "teleport", "weights"),
    [
        (TEXT, ["c", "a"], [1, 0, 1]),
        (TEXT, np.array(["c", "a", "b"]), [1, 1, 1]),
        (TEXT, [2, 0, 1], [2, 0, 1]),
        (NUMBERS, [2, 0], [1, 0, 1]),
        (NUMBERS, range(1), [1, 0, 0]),
        (NUMBERS, {2, 0, 1}, [1, 1, 1]),
        (NUMBERS, pd.Index([2, 0, 1]), [1, 1, 1]),
        (NUMBERS, [2.0, 0, 1], [2, 0, 1]),
        (NUMBERS, [1, 0, 1], [1, 0, 1]),
        (NUMBERS, [True, False, True], [1, 0, 1]),
        (DIGITS, [2], [0, 0, 1]),
        (DIGITS, ["2", "0", "1"], [1, 1, 1]),
        (PAIRS, [(0, 1)], [0, 1, 0]),
    ],
)
def test_nodes_and_weights_are_told_apart(graph, teleport, weights):
    scores = pagerank(graph, alpha=0, teleport=teleport).scores
    np.testing.assert_allclose(scores, np.divide(weights, sum(weights)))


@pytest.mark.parametrize(
    ("graph", "teleport", "message"),
    [
        (NUMBERS, [2, 0, 1], "could be a list of nodes or a weight"),
        (DIGITS, np.arange(3), "could be a list of nodes or a weight"),
        (NUMBERS, [1, 1], "neither"),
        (NUMBERS, [1, 7], "neither"),
        (TEXT, ["a", "a"], "'a' twice"),
        (TEXT, ["a", "z"], "no node 'z'"),
        (TEXT, [], "positive weight"),
        (TEXT, 3, "list of nodes"),
        (TEXT, [[1, 2, 3]], "teleport"),
    ],
)
def test_unclear_teleportation_is_refused(graph, teleport, message):
    with pytest.raises(InputError, match=message):
        pagerank(graph, teleport=teleport)
