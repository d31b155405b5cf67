"""What a notebook shows of graphs and results."""

import re

import numpy as np
import pytest

from googlematrix import core
from googlematrix.core import Graph

MARKUP = "<script>&"
LABELS = [MARKUP, "b", "c", "d"]
GRAPH = Graph.from_edges([*LABELS, MARKUP, "b"], [*LABELS[1:], MARKUP, "c", "b"])
RESULTS = {
    "graph": lambda: GRAPH.with_attributes({MARKUP: dict.fromkeys(LABELS, MARKUP)}),
    "ranking": lambda: core.pagerank(GRAPH),
    "structure": lambda: core.structure(GRAPH),
    "reduced matrix": lambda: core.reduced_matrix(GRAPH, LABELS[:2]),
    "history": lambda: core.rank_history({"first": GRAPH, "second": GRAPH.reversed()}),
    "comparison": lambda: core.compare({MARKUP: core.pagerank(GRAPH), "b": core.cheirank(GRAPH)}),
    "coordinates": lambda: core.coordinates(GRAPH),
    "map": lambda: core.coordinates(GRAPH).pca(),
    "lengths": lambda: core.link_lengths(GRAPH),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_a_table_in_which_labels_stay_text(name):
    shown = RESULTS[name]()._repr_html_()
    assert "<table" in shown
    assert "&lt;script&gt;&amp;" in shown
    assert "<script" not in shown


def test_a_large_ranking_is_cut_to_its_leaders():
    star = Graph.from_edges(np.arange(1000), np.full(1000, 1000))
    shown = core.pagerank(star)._repr_html_()
    rows = re.findall(r"<th>(\d+)</th>", shown)
    assert (len(rows), rows[0]) == (10, "1000")
    assert "of 1,001 rows" in shown
    assert "<svg" not in star._repr_html_()


def test_a_small_graph_has_an_arrow_for_each_link_between_two_nodes():
    assert GRAPH._repr_html_().count("marker-end") == 5


def test_the_eigenvalues_of_a_ring_are_sketched_on_the_unit_circle():
    shown = core.spectrum(Graph.from_edges(range(4), [1, 2, 3, 0]))._repr_html_()
    dots = {(float(x), float(y)) for x, y in re.findall(r'cx="(.*?)" cy="(.*?)"', shown)}
    assert dots == {(100, 0), (0, 100), (-100, 0), (0, -100)}
