"""Files as NumPy, pandas, NetworkX and R write them."""

import networkx
import numpy as np
import pandas as pd
import pytest

from googlematrix.builders import read_graph
from googlematrix.core import InputError

LINKS = pd.DataFrame({"source": [1, 1, 2, 3], "target": [2, 3, 3, 1], "weight": [3, 4, 1, 2]})


def as_networkx():
    return networkx.from_pandas_edgelist(LINKS, edge_attr=True, create_using=networkx.DiGraph)


LISTS = {
    "counts": lambda path: (
        LINKS.loc[LINKS.index.repeat(LINKS["weight"])].groupby(["source", "target"]).size()
    ).to_csv(path),
    "a year": lambda path: LINKS.rename(columns={"weight": 2019}).to_csv(path, index=False),
    "merged cells": lambda path: LINKS.set_index(["source", "target"]).to_excel(path),
    "dollars": lambda path: LINKS.assign(weight=LINKS["weight"].map("${:.2f}".format)).to_csv(path),
    "per cent": lambda path: LINKS.assign(weight=LINKS["weight"].map("{:.0%}".format)).to_csv(path),
    "multi-line": lambda path: networkx.write_multiline_adjlist(as_networkx(), path),
}


@pytest.mark.parametrize("form", LISTS)
def test_lists_of_links(tmp_path, form):
    LISTS[form](path := tmp_path / "links.xlsx")
    found = read_graph(path).to_pandas().astype(int)
    assert found.to_numpy().tolist() == LINKS.to_numpy().tolist()


def test_options_as_pandas_takes_them_are_refused_by_name(tmp_path):
    LINKS.to_excel(path := tmp_path / "links.xlsx")
    with pytest.raises(InputError, match="header must be one of None, True, False, not 0"):
        read_graph(path, header=0)
    with pytest.raises(InputError, match="set sheet to one of"):
        read_graph(path, sheet=0)
    with pytest.raises(TypeError, match=r"no option 'sep'.*separator"):
        read_graph(path, sep=",")


def test_ids_saved_as_floats(tmp_path):
    np.savetxt(path := tmp_path / "links.txt", [[1, 20], [20, 300], [300, 0], [1, 0]])
    assert read_graph(path).labels.tolist() == ["1", "20", "300", "0"]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("A;B;C;D\nB;F\nC;B;D\nD;A;B;C\n", 9),
        ("".join(" ".join(str((n + k) % 30) for k in range(6)) + "\n" for n in range(30)), 150),
    ],
)
def test_a_possible_adjacency_list_is_asked_about(write, text, links):
    with pytest.raises(InputError, match="set adjacency"):
        read_graph(write(text), weight=False)
    assert read_graph(write(text), adjacency=True).link_count == links


def test_a_format_that_only_looks_like_a_list(write):
    path = write("A B\nB C\n", "net.lgl")
    with pytest.raises(InputError, match="LGL format"):
        read_graph(path)
    assert read_graph(path, source=1, target=2).labels.tolist() == list("ABC")


def test_choosing_a_column_says_that_it_is_a_list(write):
    path = write("u1,u2,weight,year,month\n" + "".join(f"{n},9,2,2020,1\n" for n in range(5)))
    assert read_graph(path, weight="weight").links.data.tolist() == [2] * 5
