from helpers.go_games import GAME

from googlematrix.builders import read_graph
from googlematrix.studies import go as study


def test_the_command_and_the_study(command, write, tmp_path):
    assert command("build", "go", write(GAME), "--network", 2, "-o", tmp_path / "n.npz")[0] == 0
    assert read_graph(tmp_path / "n.npz").node_count == 2051
    report = study.run(write(GAME))
    assert [claim.verdict for claim in report.claims[:3]] == ["reproduced"] * 3
    assert "needs data" in report.tally
