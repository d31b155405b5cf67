import json

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from helpers.checkout import STORED_FILES
from helpers.reference import links_of

from googlematrix.builders import read_graph, save_graph
from googlematrix.core import Graph, InputError

FIRST_VERSION = STORED_FILES / "network-version-1.npz"


def sample(labels=("a", "NA", "é\0")):
    attributes = {
        "class": pd.Categorical(["x", None, "y"]),
        "text": pd.array(["x", None, ""], "str"),
        "count": pd.array([1, None, 2**60], "Int64"),
        "size": [0.1, np.nan, 2.0],
        5: [(1, 2), "mixed", None],
    }
    graph = Graph.from_scipy([[0, 0.1, 3], [0, 2, 0], [0, 0, 0]], labels)
    return graph.with_attributes(attributes).with_provenance({"options": {"alpha": [1, None]}})


def assert_same(loaded, graph):
    assert links_of(loaded) == links_of(graph)
    pd.testing.assert_frame_equal(loaded.attributes, graph.attributes)
    assert loaded.provenance == graph.provenance


def header(**changes):
    with np.load(FIRST_VERSION) as arrays:
        text = json.dumps(json.loads(arrays["header"].tobytes()) | changes)
    return np.frombuffer(text.encode(), np.uint8)


@pytest.mark.parametrize("labels", [["a", "NA", "é\0"], None, [2**62, 1, -3], [(0, 1), 1, "1"]])
def test_round_trip(tmp_path, labels):
    for graph in (sample(labels), sample(labels).reversed().unweighted(), Graph.from_edges([], [])):
        save_graph(graph, tmp_path / "network.npz")
        assert_same(read_graph(tmp_path / "network.npz"), graph)


def test_a_file_of_the_first_version_opens_whole():
    assert_same(read_graph(FIRST_VERSION), sample())


def test_a_failed_save_leaves_the_old_file(write, monkeypatch):
    path = write("old", "network.npz")

    def interrupted(stream, **arrays):
        stream.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(np, "savez", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save_graph(sample(), path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"header": header(version=99)}, "version 99 needs a newer"),
        ({"indices": np.array([0, 1, 7])}, "damaged"),
        ({"indptr": np.array([0, 3, 1, 3])}, "damaged"),
        ({"weights": np.array([1, -1, 1])}, "weight -1"),
        ({"nodes": np.array([print], object)}, "allow_pickle=False"),
    ],
)
def test_damaged_files_are_refused(tmp_path, change, message):
    with np.load(FIRST_VERSION) as arrays:
        np.savez(tmp_path / "bad.npz", **dict(arrays) | change)
    with pytest.raises(InputError, match=rf"bad\.npz.*{message}"):
        read_graph(tmp_path / "bad.npz")


def test_scipys_own_npz(tmp_path):
    sp.save_npz(tmp_path / "matrix.npz", sp.csr_array([[0, 2], [0, 0]]))
    assert links_of(read_graph(tmp_path / "matrix.npz")) == {("0", "1"): 2}
