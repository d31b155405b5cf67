import numpy as np
import pytest
from sgfmill import boards, common

from googlematrix.builders import go
from googlematrix.builders.go.positions import board_before, point_name
from googlematrix.core import InputError


def as_array(board):
    stones = np.zeros((board.side, board.side), int)
    for colour, (row, column) in board.list_occupied_points():
        stones[board.side - 1 - row, column] = " bw".index(colour)
    return stones


@pytest.mark.parametrize("size", [5, 9])
def test_every_position_of_a_random_game_is_sgfmills(size):
    random = np.random.default_rng(size)
    board = boards.Board(size)
    expected = [as_array(board)]
    text = f"(;SZ[{size}]"
    for colour in "bw" * 100:
        row, column = random.choice(np.argwhere(expected[-1] == 0)).tolist()
        board.play(size - 1 - row, column, colour)
        expected.append(as_array(board))
        text += f";{colour.upper()}[{chr(97 + column)}{chr(97 + row)}]"
    games = go.parse_games(f"(;SZ[{size}];B[aa]){text})", board_size=size)
    for move, stones in enumerate(expected, 1):
        np.testing.assert_array_equal(board_before(games, 1, move), stones)
    np.testing.assert_array_equal(board_before(games, 1), expected[-1])


def test_setup_stones_are_placed_and_removed():
    games = go.parse_games("(;AB[aa][ba]AW[ca];W[ea];AE[aa]AW[da];B[fa];AB[ga])")
    assert board_before(games, 0, 1)[0, :7].tolist() == [1, 1, 2, 0, 0, 0, 0]
    assert board_before(games, 0, 2)[0, :7].tolist() == [0, 1, 2, 2, 2, 0, 0]
    assert board_before(games, 0)[0, :7].tolist() == [0, 1, 2, 2, 2, 1, 1]


@pytest.mark.parametrize(("game", "move"), [(1, 1), (-1, 1), (0, 0), (0, 3)])
def test_a_missing_game_or_move_is_refused(game, move):
    with pytest.raises(InputError):
        board_before(go.parse_games("(;B[aa])"), game, move)


def test_points_are_named_as_by_sgfmill():
    for row, column in np.ndindex(25, 25):
        assert point_name(row, column, 25) == common.format_vertex((24 - row, column))
