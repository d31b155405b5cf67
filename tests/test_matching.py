"""Users' labels and columns are matched by one rule, in graphs and in plots."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from reference import links_of

from googlematrix.builders import read_graph
from googlematrix.core import Graph, InputError, cheirank, coordinates, pagerank, spectrum
from googlematrix.report import (
    plot_eigenvectors,
    plot_map,
    plot_matrix,
    plot_rank_plane,
    plot_reduced,
)

TEXT = Graph.from_edges(["3", "1", "2", "4", "1"], ["1", "2", "4", "3", "4"])
KINDS = pd.Series({1: "a", 2: "b", 3: "c", 4: "a"}, name="kind")


@pytest.fixture
def ax():
    return Figure().subplots()


def drawn_groups(ax):
    return {each.get_label(): len(each.get_offsets()) for each in ax.collections}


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


@pytest.mark.parametrize(
    ("columns", "weights"),
    [
        ({"source": "ab", "target": "bc", "Year": [2020, 2021], "TradeValue": [3, 4]}, (3, 4)),
        ({"bodyId_post": "bc", "bodyId_pre": "ab", "roi": "xy", "weight": [3, 4]}, (3, 4)),
        ({"exporter": "ab", "importer": "bc", "tonnes": ["3", "4"]}, (3, 4)),
        ({"id": [8, 9], "from": "ab", "to": "bc", "seen": [True, False], "time": [5, 6]}, (1, 1)),
    ],
)
def test_a_table_and_its_file_give_the_same_links(write, columns, weights):
    table = pd.DataFrame({name: list(cells) for name, cells in columns.items()})
    expected = {("a", "b"): weights[0], ("b", "c"): weights[1]}
    assert links_of(Graph.from_pandas(table)) == expected
    assert links_of(read_graph(write(table.to_csv(index=False)))) == expected


def test_an_ambiguous_weight_is_refused_in_both(write):
    table = pd.DataFrame({"source": ["a"], "target": ["b"], "tonnes": [3], "dollars": [4]})
    with pytest.raises(InputError, match="set weight to one of"):
        Graph.from_pandas(table)
    with pytest.raises(InputError, match="set weight to one of"):
        read_graph(write(table.to_csv(index=False)))
    for weight, expected in (("dollars", 4), (None, 1), (False, 1)):
        assert links_of(Graph.from_pandas(table, weight=weight)) == {("a", "b"): expected}


def test_the_rank_plane_matches_groups_and_rankings(ax):
    plot_rank_plane(pagerank(TEXT), cheirank(TEXT).scores.rename(index=int), groups=KINDS, ax=ax)
    assert drawn_groups(ax) == {"a": 2, "b": 1, "c": 1}
    with pytest.raises(InputError, match="groups: none of its labels"):
        plot_rank_plane(pagerank(TEXT), cheirank(TEXT), groups={"x": "a"}, ax=ax)


def test_the_map_matches_groups_and_links(ax):
    plot_map(coordinates(TEXT), groups=KINDS, links=pd.DataFrame({"from": [1], "to": [2]}), ax=ax)
    assert drawn_groups(ax) == {"a": 2, "b": 1, "c": 1}
    assert len(ax.lines) == 1


def test_images_match_a_ranking_by_the_same_rule(ax):
    scores = pagerank(TEXT).scores
    for ranking in (scores, scores.rename(index=int).sort_index()):
        plot_matrix(TEXT, ranking, ax=ax)
        plot_eigenvectors(spectrum(TEXT), ranking, ax=ax)
    images = [image.get_array().tolist() for image in ax.images]
    assert images[:2] == images[2:]


def test_groups_are_drawn_on_a_large_plane(ax):
    scores = pd.Series(np.random.default_rng(0).random(6000), name="pagerank")
    groups = pd.Series("many", scores.index).mask(
        scores.index.isin(scores.nlargest(3).index), "few"
    )
    plot_rank_plane(scores, scores, groups=groups, labelled=0, ax=ax)
    few, many = ax.collections
    assert sorted(few.get_offsets().tolist()) == [[1, 1], [2, 2], [3, 3]]
    assert few.get_zorder() > many.get_zorder()


def test_a_block_of_a_reduced_matrix_has_its_own_names(ax):
    plot_reduced(pd.DataFrame(np.ones((2, 3)), ["a", "b"], ["x", "y", "z"]), ax=ax)
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["x", "y", "z"]
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["a", "b"]
