import numpy as np
import pytest
from helpers.go_games import GAME, title_games
from sgfmill.common import move_from_vertex

from googlematrix.builders import go
from googlematrix.core import InputError


@pytest.mark.parametrize("network", [1, 2, 3])
def test_a_plaquette_is_found_as_often_as_the_network_counts_it(network):
    games = title_games()[:50].filter(side="white")
    options = {"network": network, "moves": (10, 150)}
    frequency = go.build(games, **options).attributes["frequency"]
    for label, count in frequency.nlargest(100)[::20].items():
        found = go.find_plaquette(games, label, **options)
        assert len(found) == count
        assert set(found["colour"]) == {"white"}


def test_the_board_shows_the_plaquette_at_each_point_found():
    games = title_games()[:30]
    found = go.find_plaquette(games, "XO./.*./~~~")
    assert len(found) > 10
    for move in found.itertuples():
        board = np.pad(go.board_before(games, move.game, move.move)[::-1], 1, constant_values=3)
        row, column = move_from_vertex(move.point, 19)
        letters = np.array(list(".XO~" if move.colour == "black" else ".OX~"))
        seen = letters[board[row : row + 3, column : column + 3]]
        seen[1, 1] = "*"
        assert go.plaquette_label("/".join(map("".join, seen))) == go.plaquette_label("XO./.*./~~~")


def test_setup_stones_have_no_number_and_are_never_found():
    found = go.find_plaquette(go.parse_games(GAME * 2), ".../.*./...")
    assert found["move"].tolist() == [1, 2, 3, 4, 5] * 2
    assert found["point"].tolist() == ["Q16", "R14", "D4", "O17", "S16"] * 2
    assert go.find_plaquette(go.parse_games(GAME), "XXX/X*X/XXX").empty


def test_any_rotation_or_reflection_names_a_plaquette():
    turned = ["O/.X./..*../.../.", "./.../..*XO/.../.", "./.../OX*../.../."]
    assert len(set(map(go.plaquette_label, turned))) == 1
    assert go.plaquette_label("XO./.*./...") == go.plaquette_label(".OX/.*./...")
    assert go.plaquette_label("XO./.*./...") != go.plaquette_label("OX./.*./...")


@pytest.mark.parametrize("text", ["", "D4", ".../.../...", "~../.*./...", ".x./.*./..."])
def test_what_is_no_plaquette_is_refused(text):
    with pytest.raises(InputError, match="no plaquette"):
        go.plaquette_label(text)
