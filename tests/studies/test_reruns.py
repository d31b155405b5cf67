"""A study is repeated from its folder alone."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest
from helpers.folders import contents

from googlematrix import data
from googlematrix.cli.commands.study import STUDIES
from googlematrix.core import InputError
from googlematrix.report import Report
from googlematrix.studies import opinion, overview
from googlematrix.studies.calls import CallReader, recorded
from googlematrix.studies.reruns import rerun

LINKS = "from,to\n" + "".join(f"n{i},n{(i * j + 1) % 12}\n" for i in range(12) for j in (1, 5))


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A folder with an input, which is also the working folder."""
    folder = tmp_path / "private-name"
    folder.mkdir()
    (folder / "links.csv").write_text(LINKS)
    monkeypatch.chdir(folder)
    return folder


@recorded
def quick_study(inputs=(), *, alpha=0.85, **options):
    return Report("Nothing is computed")


def call_in(folder):
    return json.loads(Path(folder, "provenance.json").read_text())["call"]


def edit_record(folder, **changes):
    path = Path(folder, "provenance.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize("study", STUDIES)
def test_every_study_records_its_call(study):
    assert import_module(f"googlematrix.studies.{study}").run.is_study


def test_a_command_is_repeated_after_a_move_and_notices_a_changed_input(
    project, command, monkeypatch
):
    options = ["--starts", 1, "--seed", 3, "--undirected", "--figures", "pdf"]
    assert command("study", "opinion", "links.csv", "--out", "first", *options)[0] == 0
    assert "private-name" not in Path("first/provenance.json").read_text()
    monkeypatch.chdir(project.parent)
    moved = Path(shutil.move(project, "moved"))

    status, out, _ = command("rerun", moved / "first", "--out", moved / "second")
    assert (status, "changed" in out) == (0, False)
    assert "opinion: inputs are the same\nopinion: results are the same" in out
    for path in (moved / "first").iterdir():
        assert path.read_bytes() == (moved / "second" / path.name).read_bytes()

    (moved / "links.csv").write_text(LINKS + "n0,x\nx,y\ny,n3\n")
    before = contents(moved / "first")
    out = command("rerun", moved / "first")[1]
    assert "inputs changed: links.csv" in out
    assert "results changed: " in out
    assert contents(moved / "first") == before

    (moved / "links.csv").unlink()
    status, _, error = command("rerun", moved / "first")
    assert (status, "links.csv is missing" in error) == (1, True)


def test_an_index_is_repeated_with_a_dataset_that_is_no_longer_declared(project):
    Path("datasets.toml").write_text('[mine]\npaths = "links.csv"')
    report = opinion.run("mine", starts=1)
    report.write("all/opinion", index=overview.WAY_BACK)
    overview.run({"opinion": report}).write("all", page="index.html")
    Path("datasets.toml").unlink()
    [again] = rerun("all", out="other")
    assert (again.changed_inputs, again.changed_results) == ([], [])
    assert Path("other/index.html").read_bytes() == Path("all/index.html").read_bytes()
    assert again.changed_figures == []
    assert overview.WAY_BACK in Path("other/opinion/report.html").read_text()
    [alone] = rerun("all/opinion", out="alone")
    assert alone.changed_figures == []
    assert overview.WAY_BACK not in Path("alone/report.html").read_text()


def test_options_of_every_kind_come_back(project):
    Path("weight").write_text("a file that only shares a column's name")
    plain = {"moves": (1, 50), "weight": "weight", "columns": [1, "a"], "limit": None}
    with ThreadPoolExecutor() as executor:
        files = project.glob("*.csv")
        quick_study(files, species={"HS": "links.csv"}, executor=executor, **plain).write("out")
    call = call_in("out")
    reader = CallReader(Path("out"))
    links = str(project / "links.csv")
    assert reader.value(call["inputs"]) == [links]
    options = {name: reader.value(value) for name, value in call["options"].items()}
    assert options == {"alpha": 0.85, "species": {"HS": links}, **plain}


def test_a_bundled_dataset_is_recorded_by_name(project):
    quick_study("varshney-2011").write("out")
    assert call_in("out")["inputs"] == [{"dataset": "varshney-2011"}]


@pytest.mark.parametrize(
    ("inputs", "options", "cause"),
    [
        (data.example("figure-3"), {}, "a Graph in memory"),
        ("-", {}, "standard input"),
        ("links.csv", {"attributes": pd.DataFrame()}, "a DataFrame in memory"),
    ],
)
def test_what_was_never_a_file_is_named(project, inputs, options, cause):
    quick_study(inputs, **options).write("out")
    edit_record("out", call=call_in("out") | {"study": "opinion"})
    with pytest.raises(InputError, match=cause):
        rerun("out")


def test_a_folder_without_a_study_is_explained(project):
    with pytest.raises(InputError, match="there is no"):
        rerun("out")
    Report("Mine").write("out")
    with pytest.raises(InputError, match="made by hand"):
        rerun("out")
    Path("out/provenance.json").write_text('{"versions": {"googlematrix": "0.2.0"}}')
    with pytest.raises(InputError, match=r"googlematrix 0\.2\.0"):
        rerun("out")
    Path("out/provenance.json").write_text("{")
    with pytest.raises(InputError, match="not the record of a study"):
        rerun("out")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"study": "os"}, "no study 'os'"),
        ({"study": "overview"}, "no study 'overview'"),
        ({"study": "all", "parts": ["../elsewhere"]}, "not the name of a folder"),
        ({"options": {"executor": "mine"}}, "may not name a cluster"),
        ({"options": {"scheduler": "mine"}}, "scheduler"),
        ({"options": {"seed": "three"}}, "seed|do not suit"),
        ({"options": {"seed": {"code": "1"}}}, "unknown keys"),
        ({"inputs": 3}, "not the record of a study"),
    ],
)
def test_an_edited_record_may_only_name_a_study_and_its_options(project, changes, cause):
    quick_study("links.csv").write("out")
    edit_record("out", call=call_in("out") | {"study": "opinion", "options": {}} | changes)
    with pytest.raises(InputError, match=cause):
        rerun("out")
