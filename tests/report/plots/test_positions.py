import numpy as np
import pytest

from googlematrix.core import InputError
from googlematrix.report.plots.positions import plot_position
from googlematrix.report.plots.style import new_figure


def test_stones_and_marks_stand_at_their_coordinates():
    board = np.zeros((19, 19), int)
    board[3, 15] = 1
    board[18, 0] = 2
    figure, ax = new_figure((1, 1), (5, 5))
    plot_position(board, marks={"J2": 0.4, (0, 1): "$a$"}, ax=ax)
    figure.canvas.draw()
    discs = [each.get_offsets().tolist() for each in ax.collections[-4:]]
    assert discs == [[[15, 3]], [[0, 18]], [[8, 17]], [[1, 0]]]
    assert ax.get_xticklabels()[15].get_text() + ax.get_yticklabels()[3].get_text() == "Q16"
    assert ax.yaxis_inverted()


@pytest.mark.parametrize(
    ("board", "marks"),
    [
        (np.zeros((9, 8)), None),
        (np.full((9, 9), 3), None),
        (np.zeros((9, 9)), {"I3": "a"}),
        (np.zeros((9, 9)), {"A10": "a"}),
        (np.zeros((9, 9)), {"A1": 1.5}),
    ],
)
def test_a_bad_board_or_mark_is_refused(board, marks):
    with pytest.raises(InputError):
        plot_position(board, marks=marks)
