import numpy as np
import pytest
from helpers.go_games import title_games
from scipy.stats import binomtest, norm

from googlematrix.builders import go
from googlematrix.builders.go import discriminant
from googlematrix.core import InputError


def scattered(count, seed, last=""):
    """Games of ten random moves that touch neither each other nor the edge."""
    rng = np.random.default_rng(seed)
    points = [column + row for column in "dfhjlnp" for row in "dfhjlnp"]
    text = ""
    for _ in range(count):
        moves = zip("BW" * 5, rng.permutation(points), strict=False)
        text += "(" + "".join(f";{colour}[{point}]" for colour, point in moves) + last + ")"
    return go.parse_games(text)


def test_a_planted_habit_is_found_and_named():
    found = go.classify({"plain": scattered(60, 0), "corner": scattered(30, 1, ";B[aa]")})
    assert found.accuracy["accuracy"].min() > 0.95
    assert abs(found.accuracy["shuffled"][1] - 0.5) < 0.12
    best = found.telling_moves.query("group == 'corner'").iloc[0]
    assert best["plaquette"] == go.plaquette_label("~~~/~*./~..")
    assert (best["per_1000"], best["others_per_1000"]) == pytest.approx((1000 / 11, 0))
    assert best["z"] > best["shuffled_z"]
    assert found.predict(scattered(3, 2, ";B[ss]")) == "corner"
    assert found.predict(scattered(3, 2)) == "plain"


def test_copies_do_not_let_like_groups_be_told_apart():
    games = title_games()
    groups = {"even": games[:160:2], "odd": games[1:160:2]}
    tripled = {name: go.join_games([each] * 3) for name, each in groups.items()}
    # A rule that had seen a copy of each game would be right nearly every time.
    assert go.classify(tripled, moves=(1, 60)).accuracy["accuracy"][1] < 0.62


def test_batches_of_normal_scores_follow_the_closed_form():
    rng = np.random.default_rng(0)
    labels = np.repeat([0, 1], [6000, 3000])
    members = labels[:, None] == [0, 1]
    scores = 0.5 * members + rng.normal(size=members.shape)
    folds = discriminant.deal_folds(np.arange(len(labels)), labels, rng)
    for size in (1, 10):
        accuracy = discriminant.batch_accuracy(scores, members, folds, size, rng)
        assert accuracy == pytest.approx(norm.cdf(0.5 * (size / 2) ** 0.5), abs=0.025)


def test_the_interval_is_wilsons():
    expected = binomtest(32, 40).proportion_ci(method="wilson")
    found = discriminant.accuracy_interval(0.8, np.array([20, 20]))
    assert found == pytest.approx(tuple(expected), abs=1e-4)


def test_too_few_groups_or_different_games_are_refused():
    games = scattered(20, 0)
    with pytest.raises(InputError, match="from 2 to 20 groups"):
        go.classify({"a": games})
    with pytest.raises(InputError, match="'b' has 1 different game"):
        go.classify({"a": games, "b": games[[0] * 20]})
    with pytest.raises(InputError, match="'a' has 0 different games"):
        go.classify({"a": games, "b": games}, moves=(50, 60))


def test_the_same_games_in_two_groups_are_told_apart_by_chance_alone():
    games = scattered(20, 0)
    assert go.classify({"a": games, "b": games}).accuracy["accuracy"][1] == pytest.approx(0.5)


@pytest.mark.filterwarnings("ignore:.*(left out|cannot be decoded)")
def test_a_program_is_told_from_its_opponents(real_data):
    games = go.read_games(real_data / "go" / "computer-games.tar.xz")
    groups = go.split_games(games.filter(player="骊龙", side="player"), "side")
    accuracy = go.classify(groups, moves=(1, 100)).accuracy
    assert accuracy["low"][1] > 0.66
    assert accuracy["low"][10] > 0.9
