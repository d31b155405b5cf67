from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

from googlematrix.core import Graph, coordinates, erdos_renyi, pagerank
from googlematrix.report import (
    figure_file,
    plot_map,
    plot_matrix,
    plot_rank_plane,
    plot_small_graph,
)
from googlematrix.report.plots.style import label_points

SCORES = pd.Series(np.arange(60) / 100, name="size")


def plane(groups):
    return plot_rank_plane(SCORES, SCORES, groups=groups, labelled=0, ax=Figure().subplots())


def test_numbers_get_a_colour_bar_unless_they_are_few_and_whole():
    ax, bar = plane(SCORES.drop(0)).figure.axes
    assert bar.get_ylabel() == "size"
    assert bar.get_ylim() == pytest.approx((0.01, 0.59))
    assert [len(dots.get_offsets()) for dots in ax.collections] == [1, 59]
    assert len(plane({node: node % 3 for node in range(60)}).get_legend().texts) == 3


def test_the_smallest_groups_are_pooled_in_grey():
    groups = {node: f"pair {node // 2}" if node < 48 else f"lone {node}" for node in range(60)}
    *kept, others = plane(groups).collections
    assert [len(dots.get_offsets()) for dots in kept] == [2] * 24
    assert others.get_label() == "(others)"
    assert others.get_facecolor()[0, :3].tolist() == [0.8] * 3


def test_a_crowded_map_on_pyplots_axes_keeps_every_chosen_label():
    figure, ax = pyplot.subplots(figsize=(2, 2))
    plot_map(coordinates(erdos_renyi(40, 160)), labels=range(40), ax=ax)
    pyplot.close(figure)
    assert [text.get_text() for text in ax.texts] == [str(node) for node in range(40)]


def test_a_label_avoids_a_point():
    ax = Figure().subplots()
    ax.scatter([0, 0.06], [0, 0.04])
    ax.set(xlim=(-1, 1), ylim=(-1, 1))
    label_points(ax, np.zeros((1, 2)), ["a long name"])
    assert not ax.texts[0].get_window_extent().contains(*ax.transData.transform((0.06, 0.04)))


def test_an_arrowhead_stays_outside_a_wide_node(tmp_path):
    graph = Graph.from_edges(["a"], ["a wide node"])
    with figure_file(tmp_path / "graph.png") as ax:
        plot_small_graph(graph, {"a": (0, 0), "a wide node": (1, 1)}, ax=ax)
    ax.figure.draw_without_rendering()
    arrow = ax.transData.transform(ax.patches[0].get_path().vertices[:-1])
    rim = ax.texts[1].get_bbox_patch()
    assert not rim.contains_points(arrow, radius=0).any()


def test_the_users_settings_win(tmp_path):
    with matplotlib.rc_context({"font.size": 17}), figure_file(tmp_path / "a.png") as ax:
        assert ax.set_xlabel("rank").get_fontsize() == 17
        assert not ax.spines["top"].get_visible()


def test_files_for_print_hold_real_text(tmp_path):
    for name in ("a.svg", "a.pdf"):
        with figure_file(tmp_path / name) as ax:
            ax.set_title("Neurons")
    texts = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text")
    assert "Neurons" in [text.text for text in texts]
    assert b"/Type3" not in (tmp_path / "a.pdf").read_bytes()


def test_a_matrix_goes_into_a_pdf_without_warnings_about_fonts(tmp_path, caplog):
    graph = erdos_renyi(10, 30)
    with figure_file(tmp_path / "matrix.pdf") as ax:
        plot_matrix(graph, pagerank(graph), ax=ax)
    assert "timestamp" not in caplog.text
