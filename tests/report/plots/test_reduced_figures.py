from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import LogNorm, SymLogNorm
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from googlematrix.core import Graph, InputError, erdos_renyi, reduced_matrix
from googlematrix.report import figure_file, plot_friends, plot_reduced


@pytest.fixture(scope="module")
def reduced():
    names = [f"A rather long name {number}" for number in range(150)]
    graph = Graph.from_scipy(erdos_renyi(150, 900, seed=1).links, names)
    return reduced_matrix(graph, names[:40])


def image_of(*arguments, **options):
    return plot_reduced(*arguments, ax=Figure().subplots(), **options).images[0]


def test_each_part_has_its_symbol_and_a_sum_has_none(reduced):
    assert image_of(reduced).colorbar.ax.get_ylabel() == "$G_R$"
    assert image_of(reduced, "direct").colorbar.ax.get_ylabel() == "$G_{rr}$"
    assert image_of(reduced.indirect).colorbar.ax.get_ylabel() == "$G_{qr}$"
    assert image_of(reduced.direct + reduced.indirect).colorbar.ax.get_ylabel() == "entry"


def test_log_scales_keep_signs_and_zeros(reduced):
    signed = image_of(reduced, "indirect")
    assert isinstance(signed.norm, SymLogNorm)
    assert signed.norm(reduced.indirect.min(axis=None)) < 0.5 == signed.norm(0)
    block = image_of(pd.DataFrame([[0, 9, 1], [0.1, 0.5, 9]], ["b", "c"], ["a", "b", "c"]))
    assert isinstance(block.norm, LogNorm)
    assert block.norm.vmax == 1
    assert block.norm(block.get_array()).mask.tolist() == [[0, 1, 0], [0, 0, 1]]


def test_the_diagonal_can_be_shown_and_the_table_is_not_changed(reduced):
    assert image_of(reduced).get_array().count() == 40 * 39
    assert np.array_equal(
        image_of(reduced, diagonal=True, scale="linear").get_array(), reduced.total
    )


def outline(text):
    """The four corners of a rotated text, in pixels."""
    angle = text.get_rotation()
    text.set_rotation(0)
    box = text.get_window_extent()
    text.set_rotation(angle)
    anchor = (box.x0 if text.get_ha() == "left" else box.x1, (box.y0 + box.y1) / 2)
    turn = Affine2D().rotate_deg_around(*anchor, angle)
    return Path(turn.transform(box.corners()[[0, 1, 3, 2, 0]]))


def test_friends_have_two_styles_and_names_that_fit(reduced, tmp_path):
    friends = reduced.friends(count=2)
    with figure_file(tmp_path / "friends.png") as ax:
        plot_friends(friends, reduced, ax=ax)
    ax.figure.draw_without_rendering()  # The file was drawn at another resolution.
    dashed = [patch for patch in ax.patches if patch.get_linestyle() not in ("-", "solid")]
    assert 0 < len(dashed) == reduced.links_of(friends)["hidden"].sum() < friends.link_count
    outlines = [outline(text) for text in ax.texts]
    assert len(outlines) == 40
    assert not any(a.intersects_path(b) for a, b in combinations(outlines, 2))
    assert all(ax.figure.bbox.contains(*corner) for each in outlines for corner in each.vertices)


def test_one_node_is_drawn_and_too_many_are_refused(reduced):
    alone = reduced_matrix(reduced.graph, reduced.total.index[:1])
    assert len(plot_friends(alone.friends(), alone, ax=Figure().subplots()).texts) == 1
    assert image_of(alone).get_array().count() == 0
    with pytest.raises(InputError, match="at most 100 nodes"):
        plot_friends(reduced.graph, reduced)
