import numpy as np
import pytest
from helpers.reference import links_of
from scipy.io import savemat
from scipy.sparse import csc_array

from googlematrix.builders import read_graph
from googlematrix.core import InputError

MATRIX = np.array([[0, 2], [0, 0]])


@pytest.fixture
def saved(tmp_path):
    def saved(**variables):
        savemat(tmp_path / "m.mat", variables, do_compression=True)
        return tmp_path / "m.mat"

    return saved


@pytest.mark.parametrize("names", [np.array(["a", "bc"]), np.array(["a", "bc"], object)])
def test_names_and_attributes(saved, names):
    graph = read_graph(saved(W=MATRIX, names=names, mass=[0.5, 1], year=1999))
    assert links_of(graph) == {("a", "bc"): 2}
    assert graph.attributes.to_dict("list") == {"mass": [0.5, 1]}


def test_suitesparse(saved):
    aux = {"nodename": np.array(["a", "b"]), "other": MATRIX.T}
    path = saved(Problem={"title": "two", "A": csc_array(MATRIX), "aux": aux})
    assert links_of(read_graph(path)) == {("a", "b"): 2}
    assert links_of(read_graph(path, graph="Problem.aux.other")) == {("b", "a"): 2}


def test_a_stack_of_matrices(saved):
    path = saved(A=np.dstack([MATRIX, MATRIX.T]))
    with pytest.raises(InputError, match="2 matrices"):
        read_graph(path)
    assert links_of(read_graph(path, graph="A(:,:,2)")) == {("2", "1"): 2}


def test_refusals(saved, write):
    with pytest.raises(InputError, match=r"square.*pairs \(5, 2\)"):
        read_graph(saved(pairs=np.ones((5, 2))))
    with pytest.raises(InputError, match=r"A\(1, 2\): weights"):
        read_graph(saved(A=-MATRIX))
    with pytest.raises(InputError, match="damaged"):
        read_graph(write(saved(A=MATRIX).read_bytes()[:-9]))
    with pytest.raises(InputError, match=r"version 7\.3"):
        read_graph(write("MATLAB 7.3 MAT-file, Platform: GLNXA64"))


def test_two_sets(saved):
    graph = read_graph(saved(B=[[0, 0, 4], [5, 0, 0]]), part="two-sets")
    assert links_of(graph) == {("left:1", "right:3"): 4, ("left:2", "right:1"): 5}
