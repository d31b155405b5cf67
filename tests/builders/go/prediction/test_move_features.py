import numpy as np
import pytest
from helpers.go_games import title_games
from sgfmill.boards import Board

from googlematrix.builders import go
from googlematrix.builders.go.plaquettes import plaquettes
from googlematrix.builders.go.prediction import features
from googlematrix.builders.go.prediction.survey import LEGAL, PLAYED, SAMPLED, survey

NO_GROUPS = np.empty(0, np.int64)


def surveyed(actions, listing, size=19, seed=0):
    return survey(np.ascontiguousarray(actions), size, NO_GROUPS, listing, seed)


@pytest.mark.parametrize("seed", range(3))
def test_the_legal_moves_are_those_of_sgfmill(seed):
    """Random play on a small board is full of captures, kos and suicides."""
    rng = np.random.default_rng(seed)
    board = Board(5)
    ko = None
    text = "(;SZ[5]"
    expected = []
    for colour in "bw" * 60:
        legal = []
        for row, column in board.board_points:
            if board.get(row, column) is None and (row, column) != ko:
                trial = board.copy()
                trial.play(row, column, colour)
                if trial.get(row, column):
                    legal.append(5 * row + column)
        if not legal:
            break
        expected.append(legal)
        row, column = divmod(int(rng.choice(legal)), 5)
        ko = board.play(row, column, colour)
        text += f";{colour.upper()}[{'abcde'[column]}{'abcde'[row]}]"
    found = surveyed(go.parse_games(text + ")", board_size=5).actions, LEGAL, size=5)
    assert [part.tolist() for part in np.split(found.points, found.starts[1:-1])] == expected


def test_features_ignore_rotations_reflections_and_colours():
    actions = title_games()[0].actions
    turned = actions[:, [0, 2, 1]]
    turned[:, 0] = np.where(actions[:, 0] == ord("B"), ord("W"), ord("B"))
    mirrored = actions.copy()
    mirrored[:, 1] = ord("s") - actions[:, 1] + ord("a")
    values = surveyed(actions, PLAYED).values
    assert np.array_equal(surveyed(turned, PLAYED).values, values)
    assert np.array_equal(surveyed(mirrored, PLAYED).values, values)


def test_the_classes_are_the_networks_and_plain_features_keep_to_their_rows():
    game = title_games()[1]
    found = surveyed(game.actions, LEGAL)
    classes = plaquettes(2).class_of[game.replayed.codes[1]]
    assert np.array_equal(found.values[found.played, 0], classes)
    plain = found.values[:, : features.PLAIN_COUNT]
    assert (plain // features.VALUES_PER_FEATURE == np.arange(features.PLAIN_COUNT)).all()


def test_shapes_after_captures_are_those_of_the_same_stones_set_up():
    game = title_games()[2]
    board = go.board_before(game, 0, game.move_count)
    assert np.count_nonzero(board) < game.move_count - 1
    stones = [(b"ebw"[board[y, x]], 97 + x, 97 + y) for y, x in np.argwhere(board)]
    set_up = np.vstack([np.array(stones, np.uint8), game.actions[-1:]])
    shapes = slice(features.SQUARE, features.FIRST_ANSWER)
    expected = surveyed(set_up, PLAYED).values[-1, shapes]
    assert np.array_equal(surveyed(game.actions, PLAYED).values[-1, shapes], expected)


def test_a_sample_weighed_by_its_chances_counts_the_legal_moves():
    actions = title_games()[0].actions
    sample = surveyed(actions, SAMPLED, seed=5)
    others = np.delete(sample.chances, sample.played)
    legal_count = len(surveyed(actions, LEGAL).points)
    assert (1 / others).sum() == pytest.approx(legal_count - len(sample.played), rel=0.06)
