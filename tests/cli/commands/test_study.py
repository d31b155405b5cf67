"""A study never replaces a file that the user made or changed."""

import pytest
from helpers.folders import contents


@pytest.mark.parametrize(
    ("study", "file"),
    [
        ("connectome", "rankings.csv"),
        ("go", "rankings-I.csv"),
        ("all", "opinion/elite.csv"),
        ("all", "index.html"),
    ],
)
def test_the_command_refuses_before_it_computes(command, tmp_path, study, file):
    path = tmp_path / file
    path.parent.mkdir(exist_ok=True)
    path.write_text("mine")
    status, _, err = command("study", study, "--out", tmp_path)
    assert status == 1
    assert str(path) in err
    assert "Running" not in err
    assert contents(tmp_path) == {path: b"mine"}


def test_a_file_in_place_of_the_folder_is_refused_before_computing(command, write):
    status, _, err = command("study", "connectome", "--out", write("mine") / "report")
    assert status == 1
    assert "is not a folder" in err
    assert "Running" not in err


def test_other_files_stay_and_a_study_can_be_run_again(command, write, tmp_path):
    edges = write("a,b\nb,c\nc,a\n", "edges.csv")
    other = write("mine", "species.csv")  # only another study writes this name
    for _ in range(2):
        assert command("study", "opinion", edges, "--starts", 1, "--out", tmp_path)[0] == 0
    assert other.read_text() == "mine"
