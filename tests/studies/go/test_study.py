from helpers.go_games import GAME

from googlematrix.builders import read_graph
from googlematrix.studies import go as study


def test_the_command_and_the_study(command, write, tmp_path):
    assert command("build", "go", write(GAME), "--network", 2, "-o", tmp_path / "n.npz")[0] == 0
    assert read_graph(tmp_path / "n.npz").node_count == 2051
    report = study.run(write(GAME))
    classes, *others = report.claims
    assert (classes.computed, classes.verdict) == ("1,107; 2,051; 193,995", "reproduced")
    assert classes.control.startswith("fails")
    assert {claim.verdict for claim in others} == {"needs data"}
    assert report.discoveries == []
    assert report.cover in report.figures
