from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from googlematrix.core import InputError
from googlematrix.report import plot_decay, plot_history
from googlematrix.report.plots.style import new_figure

RANKS = pd.DataFrame({"then": [1, 2, 3, 4, 5], "now": [90, 91, 92, 93, 1]}, list("abcde"))


@pytest.fixture
def ax():
    return new_figure((1, 1), (6, 4))[1]


def test_lines_that_end_together_get_labels_apart_and_in_order(ax):
    plot_history(RANKS, named="abce", ax=ax)
    assert [text.get_text() for text in ax.texts] == list("eabc")
    assert np.diff([text.get_position()[1] for text in ax.texts]).max() < -0.05
    assert len(ax.lines) == 5


def test_drawn_labels_do_not_overlap_or_leave_the_figure(ax):
    drawn = []
    plot_history(RANKS, draw_label=lambda square, node: drawn.append(node), ax=ax)
    ax.figure.draw_without_rendering()
    boxes = [square.get_window_extent() for square in ax.child_axes]
    assert drawn == list("eabcd")
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert all(ax.figure.bbox.contains(*box.max) for box in boxes)


def test_an_unknown_node_is_refused(ax):
    with pytest.raises(InputError, match="no node 'z'"):
        plot_history(RANKS, named=["z"], ax=ax)


def test_many_decay_curves_are_parted_and_the_legend_says_so_below(ax):
    plot_decay(dict.fromkeys("abcde", pd.Series([0.5, 0.3, 0.2])), ax=ax)
    ax.figure.draw_without_rendering()
    assert [line.get_ydata()[0] for line in ax.lines] == [0.5 / 4**step for step in range(5)]
    assert ax.get_legend().get_texts()[2].get_text() == "c ÷ 16"
    assert ax.get_legend().get_window_extent().y1 < ax.xaxis.label.get_window_extent().y0
