import numpy as np
import pytest
from helpers.reference import links_of
from scipy.io import mmwrite
from scipy.sparse import coo_array

from googlematrix.builders import read_graph
from googlematrix.core import InputError

BANNER = "%%MatrixMarket matrix coordinate real general\n"


@pytest.mark.parametrize("form", [np.asarray, coo_array])
@pytest.mark.parametrize("symmetric", [False, True])
def test_what_scipy_writes(tmp_path, form, symmetric):
    matrix = np.random.default_rng(0).integers(3, size=(7, 7)) / 4
    if symmetric:
        matrix += matrix.T
    mmwrite(tmp_path / "m.mtx", form(matrix))
    assert np.array_equal(read_graph(tmp_path / "m.mtx").links.toarray(), matrix)


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("4 4 2\n1 2 1.0D+02\n\n 3\t1  2.5d-1", 4),
        ("% 4 4 2\n1 2 100\n3 1 .25\n", 4),
        ("1 2 100\n3 1 .25\n", 3),
    ],
)
def test_loose_files(write, text, nodes):
    graph = read_graph(write(BANNER[1:] + text))
    assert links_of(graph) == {("1", "2"): 100, ("3", "1"): 0.25}
    assert graph.node_count == nodes


def test_a_symmetric_file_that_lists_both_triangles(write):
    text = "%MatrixMarket matrix coordinate pattern symmetric\n3 3 3\n1 2\n2 1\n3 1\n"
    assert links_of(read_graph(write(text))) == dict.fromkeys(
        map(tuple, ["12", "21", "13", "31"]), 1
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BANNER + "2 2 1\n1 2 1,5\n", "line 3: '1,5' is not a number"),
        (BANNER + "2 2 1\n0 1 1\n", "line 3: '0' is not"),
        (BANNER + "2 2 3\n1 2 1\n", "calls for 3 entries"),
        (BANNER + "2 2 2\n1 2 1\n2 1", "line 4: this entry has fewer"),
        (BANNER + "2 3 1\n1 2 1\n", "square"),
        (BANNER.replace("real", "complex") + "2 2 1\n1 2 1 1\n", "complex"),
        (BANNER.replace("general", "skew-symmetric") + "2 2 1\n2 1 1\n", "line 3: weights"),
    ],
)
def test_refusals(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(write(text))


@pytest.mark.parametrize("form", [np.asarray, coo_array])
def test_two_sets(tmp_path, form):
    mmwrite(tmp_path / "m.mtx", form(np.array([[0, 0, 4], [5, 0, 0]])))
    graph = read_graph(tmp_path / "m.mtx", part="two-sets")
    assert links_of(graph) == {("left:1", "right:3"): 4, ("left:2", "right:1"): 5}
    assert graph.node_count == 5
