import networkx
import numpy as np
import pandas as pd
import pytest

from googlematrix.builders import read_graph
from googlematrix.core import InputError


def weights(size):
    rng = np.random.default_rng(size)
    return rng.integers(1, 9, (size, size)) * (rng.random((size, size)) < 0.6) * (1 - np.eye(size))


def labelled(matrix):
    names = [f"n{number}" for number in range(len(matrix))]
    return pd.DataFrame(matrix, names, names)


def save_npy(matrix, path):
    with path.open("wb") as stream:
        np.save(stream, matrix)


BARE = {
    "savetxt": lambda matrix, path: np.savetxt(path, matrix),
    "a comment": lambda matrix, path: np.savetxt(path, matrix, header="my matrix"),
    "a title": lambda matrix, path: np.savetxt(
        path, matrix, "%d", ";", header="Table", comments=""
    ),
    "whole numbers": lambda matrix, path: np.savetxt(path, matrix, "%d", ","),
    "numbered columns": lambda matrix, path: pd.DataFrame(matrix).to_csv(path, index=False),
    "named columns": lambda matrix, path: labelled(matrix).to_csv(path, index=False),
    "Parquet": lambda matrix, path: pd.DataFrame(matrix).rename(columns=str).to_parquet(path),
}

SURE = {
    "npy": save_npy,
    "npz": lambda matrix, path: np.savez(path, A=matrix),
    "labelled Parquet": lambda matrix, path: labelled(matrix).to_parquet(path),
    "R": lambda matrix, path: (
        pd.DataFrame(matrix.astype(int))
        .rename(index=lambda n: n + 1, columns=lambda n: f"X{n + 1}")
        .to_csv(path)
    ),
    "R's names": lambda matrix, path: (
        pd.DataFrame(matrix).rename(index="New {}".format, columns="New.{}".format).to_csv(path)
    ),
    "R's numbers": lambda matrix, path: (
        pd.DataFrame(matrix).rename(index="7{}".format, columns="X7{}".format).to_csv(path)
    ),
}


@pytest.mark.parametrize("size", [3, 4, 5, 230])
@pytest.mark.parametrize("form", [*BARE, *SURE])
def test_a_matrix_is_read_as_one_or_asked_about(tmp_path, form, size):
    (BARE | SURE)[form](matrix := weights(size), path := tmp_path / "matrix.npz")
    options = {}
    if form in BARE and size < 5:
        with pytest.raises(InputError, match="set matrix to true or false"):
            read_graph(path)
        options = {"matrix": True}
    assert read_graph(path, **options).to_scipy().toarray().tolist() == matrix.tolist()


def test_saying_that_a_matrix_has_no_header(write):
    assert read_graph(write("0 1 0 0 1\n" * 5), header=False).link_count == 10
    with pytest.raises(InputError, match="line 1: under '1', the weight is nan"):
        read_graph(write("0 nan 0 0 1\n" * 5))


def test_a_matrix_with_labels_on_one_side(tmp_path):
    table = labelled(weights(6))
    table.to_csv(tmp_path / "rows.csv", header=False)
    table.to_excel(tmp_path / "rows.xlsx", header=False, startrow=1, startcol=2)
    table.to_excel(tmp_path / "columns.xlsx", index=False, startrow=2, startcol=1)
    for path in tmp_path.iterdir():
        graph = read_graph(path)
        assert table.equals(pd.DataFrame(graph.links.toarray(), graph.labels, graph.labels))


@pytest.mark.parametrize("damage", ["what,1,0,0,1", "0,y,0,0,1", "1,1,,,", ""])
def test_a_damaged_matrix_is_not_taken_for_a_list(write, damage):
    path = write(damage + "\n" + "0,1,0,0,1\n" * 4)
    with pytest.raises(InputError, match="looks like a matrix"):
        read_graph(path)
    if damage == "1,1,,,":
        assert read_graph(path, matrix=True).link_count == 10


def test_a_complete_graphs_adjacency_list_is_no_matrix(tmp_path):
    networkx.write_adjlist(networkx.complete_graph(6, networkx.DiGraph), path := tmp_path / "k.adj")
    assert (read_graph(path).links.toarray() == 1 - np.eye(6)).all()
    np.savetxt(path, np.eye(6), "%d")
    assert (read_graph(path).links.toarray() == np.eye(6)).all()


def test_a_square_list_of_links_stays_a_list(write):
    assert read_graph(write("1 2 5\n2 3 1\n3 1 2\n")).to_scipy().data.tolist() == [5, 1, 2]
    assert read_graph(write("1 2 0\n2 3 1\n3 1 2\n"), matrix=False).link_count == 2
    with pytest.raises(InputError, match="as many rows"):
        read_graph(write("1 2\n2 3\n3 1\n1 3\n"), matrix=True)


def test_matrices_of_truths_and_pivots(tmp_path):
    table, path = labelled(weights(6)), tmp_path / "matrix.csv"
    for labels in (True, False):
        (table > 0).to_csv(path, index=labels)
        assert (read_graph(path).links.toarray() == (table > 0)).all(axis=None)
    edges = table.rename_axis(index="source", columns="target").stack().reset_index(name="w")
    edges.pivot_table(["w"], "source", "target").to_csv(path)
    assert read_graph(path).links.toarray().tolist() == table.to_numpy().tolist()
    table.stack().to_csv(path)
    assert read_graph(path).links.toarray().tolist() == table.to_numpy().tolist()
    table.replace(0, np.nan).to_csv(path, na_rep="NA")
    assert read_graph(path).links.toarray().tolist() == table.to_numpy().tolist()


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (",CD4+,B,NK\nCD4-,1,0,2\nB,0,3,1\nNK,4,0,5\n", "CD4- B NK CD4+"),
        ("source,1,2,3,4\n1,0,1,0,0\n2,0,0,1,0\n3,0,0,0,1\n4,1,0,0,0\n5,1,1,0,0\n", "1 2 3 4 5"),
        ("source,$2,$3,$4\n$1,5,0,2\n$2,0,1,0\n$4,5,1,0\n", "$1 $2 $4 $3"),
        ("from,b,c,d\na,,,\nb,,1,2\nc,1,,2\nd,1,1,\n", "a b c d"),
        (",X1,X2,X3\nIn,1,0,0\nX1,0,1,0\nX2,0,0,1\nX3,1,0,0\n", "In X1 X2 X3"),
    ],
)
def test_a_matrix_whose_rows_and_columns_differ(write, text, labels):
    assert read_graph(write(text)).labels.tolist() == labels.split()
