import numpy as np
import pytest
from helpers.go_games import title_games

from googlematrix.builders import go
from googlematrix.builders.go.groups import game_identities
from googlematrix.core import InputError

TWO = (
    "(;PB[Ann]PW[Bo]BR[5d]WR[3d]DT[1999]AB[aa];B[pd];W[qd];B[pe];W[dd])"
    "(;PB[Cy]PW[ann]BR[3d]DT[2005];B[dd];W[jj];B[pp])"
)
OPEN = ".../.*./..."


def frequency(games, **options):
    return go.build(games, **options).attributes["frequency"]


def sides(games):
    return games.facts["side"].tolist()


@pytest.mark.parametrize("network", [1, 2])
def test_the_two_sides_add_up_to_the_whole(network):
    games = title_games()[:40]
    black, white = (frequency(games, side=side, network=network) for side in ("black", "white"))
    assert black.sum() == np.count_nonzero(games.actions[:, 0] == ord("B"))
    assert (black + white).equals(frequency(games, network=network))


def test_a_move_links_to_a_later_one_of_its_side_and_keeps_its_number():
    games = go.parse_games(TWO)[0]
    graph = go.build(games, side="black")
    ((source, target),) = np.transpose(graph.to_scipy().nonzero())
    assert graph.labels[[source, target]].tolist() == [OPEN, go.plaquette_label(".XO/.*./...")]
    assert frequency(games, side="black", moves=(2, 3))[graph.labels[target]] == 1


def test_a_players_side_follows_the_player():
    games = go.parse_games(TWO)
    assert sides(games.filter(player="Ann", side="player")) == ["black", "white"]
    assert sides(games.filter(player="Ann", side="opponent")) == ["white", "black"]
    assert sides(games.filter(player=["Bo", "Ann"], side="player")) == ["both", "white"]
    assert games.filter(player="Ann", side="white").facts["black"].tolist() == ["Cy"]
    assert len(games.filter(side="black").filter(side="white")) == 0
    for side in ("player", "red"):
        with pytest.raises(InputError, match="side"):
            games.filter(side=side)


def test_sides_survive_joining_and_storing(tmp_path):
    games = go.parse_games(TWO)
    go.join_games([games.filter(side="white"), games[0]]).save(tmp_path / "games.npz")
    stored = go.read_games(tmp_path / "games.npz")
    assert sides(stored) == ["white", "white", "both"]
    assert frequency(stored).sum() == 2 + 1 + 4


def test_other_boards_are_not_joined():
    with pytest.raises(InputError, match="different sizes"):
        go.join_games([go.parse_games(TWO), go.parse_games("(;SZ[9];B[aa])", board_size=9)])


@pytest.mark.parametrize(
    ("by", "moves"),
    [
        ("player", {"Ann": 3, "Bo": 2, "Cy": 2}),
        ("level", {"3d": 4, "5d": 2}),
        ("colour", {"black": 4, "white": 3}),
        ("year", {"1999": 4, "2005": 3}),
        ("decade", {"1990s": 4, "2000s": 3}),
    ],
)
def test_games_are_split_by_a_fact(by, moves):
    groups = go.split_games(go.parse_games(TWO), by)
    assert {name: frequency(games).sum() for name, games in groups.items()} == moves


def test_a_chosen_side_is_set_against_the_other():
    games = go.parse_games(TWO)
    groups = go.split_games(games.filter(player="Ann", side="player"), "side")
    assert sides(groups["other side"]) == ["white", "black"]
    with pytest.raises(InputError, match="choose one"):
        go.split_games(games, "side")
    with pytest.raises(InputError, match="no game has the player 'Di'"):
        go.split_games(games, "player", only=["Ann", "Di"])


def test_turned_and_shortened_copies_share_an_identity():
    games = title_games()[:3]
    copy = games[[1]]
    columns, rows = copy.actions[:, 1:].T.astype(int)
    turned = np.column_stack([copy.actions[:, 0], ord("a") + ord("s") - rows, columns])
    copy = go.Games(copy.facts, turned[:60].astype(np.uint8), np.array([0, 60]), 19)
    assert game_identities(go.join_games([games, copy])).tolist() == [0, 1, 2, 1]
