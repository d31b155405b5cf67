import json
from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers.checkout import STORED_FILES
from helpers.go_games import title_games

from googlematrix.builders import go
from googlematrix.builders.go.positions import point_name
from googlematrix.builders.go.prediction import training
from googlematrix.core import InputError

# Black has just taken at C18. For White, B18 is ko, and A19 and A1 are suicide.
#   . X O .
#   X . X O
#   . X O .
KO = "(;AB[ba][ab][bc][ar][bs]AW[ca][bb][db][cc];B[cb]"


@cache
def model():
    return go.train(title_games()[-110:-10])


def scores(text, **options):
    return model().scores(go.parse_games(text), **options)


def test_only_legal_moves_have_a_chance():
    found = scores(KO + ")")
    assert (len(found), found.sum()) == (361 - 9 - 3, pytest.approx(1))
    assert not {"B18", "A1", "A19"} & set(found.index)
    assert found.is_monotonic_decreasing


@pytest.mark.parametrize("passing", ["[]", "[tt]"])
def test_a_final_pass_gives_the_turn_away_and_lifts_the_ko(passing):
    assert {"B18", "A1", "A19"} <= set(scores(f"{KO};W{passing})").index)
    after_two = scores(f"{KO};W{passing};B{passing})").index
    assert "B18" in after_two
    assert "A1" not in after_two


def test_after_a_pass_there_is_no_move_to_answer():
    opening = "(;B[pd];W[dp];B[pp];W[dd];B[jj];W[jk]"
    beside = ["J10", "L10", "J9", "L9"]
    passed = scores(opening + ";B[];W[])")
    assert passed[beside].sum() < scores(opening + ")")[beside].sum() / 2
    # A pass that was dropped from the middle of a game counts as a final one does.
    assert scores(opening + ";B[];W[cc])", move=7).equals(scores(opening + ";B[])"))


@pytest.mark.parametrize(
    ("text", "turn"),
    [
        (";B[pd];W[dd]", ""),
        (";B[pd];W[];B[dd]", ""),
        ("C[x];B[pd];W[dd];B[pp];W[]", "B"),
        (";B[pd];W[pass]C[x];C[y]", "B"),
        (";B[pd];PL[W]", ""),
        (";B[pd];PL[B]", "B"),
        ("AB[pd]PL[W]", "W"),
        ("PL[W];W[pd]", ""),
    ],
)
def test_the_turn_is_read_and_stored(text, turn, tmp_path):
    go.parse_games(f"(;{text})").save(tmp_path / "games.npz")
    assert go.read_games(tmp_path / "games.npz").facts["turn"].tolist() == [turn]


def test_setup_after_the_last_move_counts():
    found = scores("(;B[pd];W[dd];AB[dp]AE[pd])").index
    assert "D4" not in found
    assert "Q16" in found
    assert "A19" not in scores("(;AB[ab][ba]PL[W])").index
    assert "A19" in scores("(;AB[ab][ba])").index
    with pytest.raises(InputError, match="without liberties"):
        scores("(;B[pd];AB[ab][ba]AW[aa])")


def test_a_board_without_a_legal_move_has_no_scores():
    small = go.train(go.parse_games("(;SZ[5];B[cc])", board_size=5))
    full = go.parse_games("(;SZ[5]AB[aa:ee];AE[aa][ee]PL[W])", board_size=5)
    assert small.scores(full).empty


def test_the_opposite_corner_is_likely_after_the_first_move():
    found = scores("(;B[pd])")
    assert "D4" in found.index[:3]
    assert found["D16"] == pytest.approx(found["Q4"])


def test_known_chances_are_recovered():
    answers = np.random.default_rng(0).choice(["dp", "jj", "qf"], 1000, p=[0.6, 0.3, 0.1])
    games = go.parse_games("".join(f"(;B[pd];W[{answer}])" for answer in answers))
    found = go.train(games).scores(games[0], move=2)
    approach = found["R14"] + found["O17"]  # They are mirror images.
    assert [found["D4"], found["K10"], approach] == pytest.approx([0.6, 0.3, 0.1], abs=0.07)


def test_the_evaluation_is_that_of_the_scores():
    game = title_games()[-1]
    ranks = []
    chances = []
    for move, (_, column, row) in enumerate(game.actions.tolist(), 1):
        found = model().scores(game, move=move)
        chance = found[point_name(row - 97, column - 97, 19)]
        ranks.append(((found > chance).sum(), (found == chance).sum()))
        chances.append(chance)
    ahead, tied = np.transpose(ranks)
    expected = [np.clip((top - ahead) / tied, 0, 1).mean() for top in (1, 10)]
    table = model().evaluate(game).table
    assert table["with_links"].tolist() == pytest.approx([*expected, np.log(chances).mean()])
    assert table["low"].isna().all()


def test_unseen_games_are_predicted_and_calibrated():
    evaluation = model().evaluate(title_games()[-10:])
    table = evaluation.table
    assert table.loc["top_1", "with_links"] > 0.27
    assert table.loc["top_10", "with_links"] > 0.65
    assert ((table["low"] < table["gain"]) & (table["gain"] < table["high"])).all()
    assert evaluation.calibration_error < 0.06
    bands = evaluation.reliability
    for column in ("predicted", "played"):
        assert bands["moves"] @ bands[column] == pytest.approx(evaluation.move_count)


def test_groups_change_only_the_model_with_links(tmp_path):
    games = title_games()[:8]
    labels = go.build(games, network=2).labels
    grouped = go.train(games[1:], groups=pd.Series(np.arange(len(labels)) % 3, labels))
    grouped.save(tmp_path / "model.npz")
    table = go.load_model(tmp_path / "model.npz").evaluate(games[0]).table
    plain = go.train(games[1:]).evaluate(games[0]).table
    assert table["without_links"].equals(plain["without_links"])
    assert not table["with_links"].equals(plain["with_links"])


def test_only_a_chosen_side_is_learnt_and_judged():
    games = go.parse_games("(;B[pd];W[jj];B[dp])" * 10)
    assert model().evaluate(games.filter(side="white")).move_count == 10
    assert go.train(games).scores(games[0], move=2).idxmax() == "K10"
    assert go.train(games.filter(side="black")).scores(games[0], move=2).idxmax() != "K10"


def test_a_seed_gives_one_model_on_any_number_of_threads(monkeypatch):
    games = title_games()[:21]

    def trained(threads, seed):
        monkeypatch.setattr(training, "thread_count", lambda work: threads)
        return go.train(games, seed=seed).scores(games[0], move=50)

    alone = trained(1, seed=1)
    assert alone.equals(trained(3, seed=1))
    assert not alone.equals(trained(1, seed=2))


def test_bad_arguments_are_refused():
    game = go.parse_games("(;B[pd])")
    for job, message in [
        (lambda: model().scores(title_games()[:2]), "give one game"),
        (lambda: model().scores(game, move=3), "at most 2"),
        (lambda: model().scores(game, move=0), "at least 1"),
        (lambda: model().scores(go.parse_games("(;SZ[9];B[aa])", board_size=9)), "board of 19"),
        (lambda: model().evaluate(game[:0]), "no legal move"),
        (lambda: model().evaluate(go.parse_games("(;AB[aa])")), "no legal move"),
        (lambda: go.train(game[:0]), "no move"),
        (lambda: go.train(game, groups={"x": 1}), "no class"),
    ]:
        with pytest.raises(InputError, match=message):
            job()
    with pytest.raises(TypeError, match="read_games"):
        go.train("games.sgf")


def test_a_stored_model_gives_the_same_scores_and_a_damaged_one_is_refused(tmp_path):
    path = tmp_path / "model.npz"
    model().save(path)
    game = title_games()[0]
    assert go.load_model(path).scores(game, move=80).equals(model().scores(game, move=80))

    content = path.read_bytes()
    with np.load(path) as stored:
        arrays = dict(stored)
    header = json.loads(arrays["header"].tobytes()) | {"version": 2}
    for change, message in [
        ({"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}, "newer"),
        ({"plain": arrays["plain"][1:]}, "damaged"),
        ({"keyed": arrays["keyed"] * np.nan}, "damaged"),
        ({"groups": np.arange(3)}, "damaged"),
        ({"keys": np.array([{}], object)}, "damaged"),
    ]:
        np.savez(path, **arrays | change)
        with pytest.raises(InputError, match=message):
            go.load_model(path)
    for damaged in (content[:-100], content[:9000] + b"damage" + content[9006:], b"", b"(;B[pd])"):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=r"model\.npz: "):
            go.load_model(path)
    game.save(path)
    with pytest.raises(InputError, match="not a stored model"):
        go.load_model(path)


def test_a_model_of_the_first_version_keeps_its_scores():
    """This fails if a feature or a hash changes, and then the format needs a new version."""
    stored = go.load_model(STORED_FILES / "move-model-version-1.npz")
    found = stored.scores(go.parse_games("(;B[pd];W[qf];B[nc])"))
    assert found["S16"] == pytest.approx(0.663983, abs=1e-5)
