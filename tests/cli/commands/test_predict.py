import pytest

from googlematrix.cli.commands import predict

GAME = "(;B[pd];W[dp];B[pp])"


def test_a_stored_model_draws_a_position(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.sgf").write_text(GAME * 12)
    status, out, err = command("train", "games.sgf", "-o", "model.npz", "--test-games", "2")
    assert status == 0
    assert "trained on 10 games" in err
    assert "without_links" in out

    asking = ("predict", "games.sgf", "--model", "model.npz")
    options = ("--game", "3", "--move", "2", "--format", "csv", "--plot", "board.svg")
    status, out, err = command(*asking, *options)
    assert status == 0
    assert out.startswith("point,chance\nD4,")
    assert len(out.splitlines()) == 361
    assert "Move 2: White to play" in err
    rows = {line.split()[0]: line.split()[1:] for line in err.splitlines()}
    assert (rows["16"][15], rows["4"][3]) == ("X", "a")
    assert (tmp_path / "board.svg").stat().st_size

    for arguments, message in [
        (asking, "choose one with --game"),
        ((*asking, "--game", "13"), "at most 12"),
        ((*asking, "--game", "1", "--move", "5"), "no move 5"),
        ((*asking, "--game", "1", "--format", "csv", "-o", "model.npz"), "replace the input"),
        (("train", "games.sgf", "-o", "model.npz", "--test-games", "12"), "must be below"),
    ]:
        status, _, err = command(*arguments)
        assert status != 0
        assert message in err


@pytest.mark.parametrize(("ending", "mover"), [("", "White"), (";W[]", "Black")])
def test_without_a_model_one_is_trained(ending, mover, command, tmp_path, monkeypatch):
    (tmp_path / "bundled.sgf").write_text(GAME * 10)
    (tmp_path / "game.sgf").write_text(f"(;B[pd]{ending})")
    monkeypatch.setattr(predict, "_BUNDLED_GAMES", str(tmp_path / "bundled.sgf"))
    status, out, err = command("predict", tmp_path / "game.sgf", "--top", "3")
    assert status == 0
    assert f"Move 2: {mover} to play" in err
    assert "chance" in out
