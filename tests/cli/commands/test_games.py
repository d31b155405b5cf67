import io

import pandas as pd
import pytest
from helpers.go_games import GAME, title_games

from googlematrix.builders import go, read_graph
from googlematrix.cli.networks import node_labels


@pytest.fixture
def periods(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    games = title_games()
    games[:25].save("old.npz")
    games[-25:].save("new.npz")
    return ["--group", "old=old.npz", "--group", "new=new.npz"]


def test_a_joined_side_is_what_a_network_is_built_from(command, write, tmp_path):
    game = write(GAME, "a.sgf")
    stored = tmp_path / "games.npz"
    command("games", "join", game, game, "--player", "ann", "--side", "player", "-o", stored)
    command("build", "go", stored, "-o", tmp_path / "network.npz")
    graph = read_graph(tmp_path / "network.npz")
    assert graph.attributes["frequency"].sum() == 4
    for typed in ("XO./.*./...", "..X/.*O/..."):
        assert node_labels(graph, [typed]).tolist() == [go.plaquette_label("XO./.*./...")]


def test_classify_prints_what_python_finds(command, periods, tmp_path):
    out = command("games", "classify", *periods, "--format", "csv", "--plot", "groups.svg")[1]
    found = go.classify({name: go.read_games(f"{name}.npz") for name in ("old", "new")})
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(out), index_col=0), found.accuracy)
    assert "new : others" in (tmp_path / "groups.svg").read_text()
    out = command("games", "classify", *periods, "--unknown", "new.npz", "--format", "csv")[1]
    assert out.splitlines()[1] == "new.npz,both,25,new"


def test_each_side_of_unknown_games_is_judged_if_the_groups_are_sides(command, periods):
    words = ["--split-by", "colour", "--unknown", "new.npz", "--format", "csv"]
    out = command("games", "classify", "old.npz", *words)[1]
    assert out.splitlines()[1:] == ["new.npz,black,25,black", "new.npz,white,25,white"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["old.npz"], "--split-by"),
        (["--group", "old.npz"], "people=kgs.zip"),
        (["old.npz", "--split-by", "year"], "needs 10"),
        (["--group", "a=old.npz", "--format", "csv", "-o", "old.npz"], "replace the input"),
    ],
)
def test_unclear_groups_are_refused(command, periods, words, cause):
    status, _, err = command("games", "classify", *words)
    assert status != 0
    assert cause in err


@pytest.mark.parametrize("copies", [1, 4])
def test_find_lists_and_draws_the_moves(command, write, tmp_path, copies):
    game = write(GAME * copies, "a.sgf")
    words = ["--side", "black", "--format", "csv", "--plot", tmp_path / "boards.svg"]
    out = command("games", "find", ".../.*./...", game, *words)[1]
    assert pd.read_csv(io.StringIO(out))["point"].tolist() == ["R14", "O17"] * copies
    assert (tmp_path / "boards.svg").read_text().count("move 2, black at R14") == copies


def test_the_study_tells_the_named_groups_apart(command, periods, tmp_path):
    status, out, err = command("study", "go", *periods, "--moves", 1, 30, "--out", "report")
    assert status == 0, err
    assert "old (25 games), new (25 games)" in out
    assert set(pd.read_csv(tmp_path / "report" / "telling-moves.csv")["group"]) == {"old", "new"}
