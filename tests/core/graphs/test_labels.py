"""Users' labels and columns are matched by one rule, in graphs and in plots."""

import numpy as np
import pandas as pd
import pytest
from helpers.labelled_graphs import KINDS, TEXT
from helpers.reference import links_of

from googlematrix.core import Graph, InputError, pagerank


@pytest.mark.parametrize(
    "table",
    [
        KINDS,
        KINDS.to_frame(),
        {"kind": KINDS},
        {"kind": KINDS.to_dict()},
        KINDS.set_axis([1.0, 2.0, 3.0, 4.0]),
        KINDS.set_axis([1, "2", 3, "4"]),
        KINDS.set_axis(pd.CategoricalIndex(KINDS.index)),
        pd.concat([KINDS, pd.Series({np.nan: "x"}, name="kind")]),
    ],
)
def test_whole_numbers_match_their_text(table):
    assert TEXT.with_attributes(table).attributes["kind"].tolist() == ["c", "a", "b", "a"]


def test_the_rule_holds_both_ways_and_wherever_nodes_are_named():
    numbered = Graph.from_edges([3, 1], [1, 2]).with_attributes(KINDS.rename(index=str))
    assert numbered.attributes["kind"].to_dict() == {3: "c", 1: "a", 2: "b"}
    assert TEXT.subgraph([4, 1]).labels.tolist() == ["4", "1"]
    assert pagerank(TEXT, teleport={2: 1}).scores.equals(pagerank(TEXT, teleport={"2": 1}).scores)
    matrix = pd.DataFrame([[5, 0], [0, 0]], [1, 2], ["2", "1"])
    assert links_of(Graph.from_scipy(matrix)) == {(1, 2): 5}


def test_different_labels_stay_different():
    assert Graph.from_edges([7], ["7"]).positions(["7", 7]).tolist() == [1, 0]
    for label, wanted in (("007", 7), ("1", True), (str(2**60), float(2**60))):
        with pytest.raises(InputError, match="no node"):
            Graph.from_edges([label], ["x"]).positions([wanted])


def test_a_poor_match_is_told():
    with pytest.raises(InputError, match="none of its labels is a node"):
        TEXT.with_attributes(KINDS.set_axis(list("wxyz")))
    with pytest.warns(UserWarning, match="only 1 of the 4 nodes"):
        TEXT.with_attributes(KINDS.set_axis([1, 20, 30, 40]))
    with pytest.raises(InputError, match="node 1 is listed twice"):
        TEXT.with_attributes(KINDS.set_axis([1, 1, 2, 3]))
    with pytest.raises(InputError, match=r"set_index\('id'\)"):
        TEXT.with_attributes(KINDS.rename_axis("id").reset_index())
    assert TEXT.with_attributes(KINDS.iloc[:1]).attributes["kind"].count() == 1
