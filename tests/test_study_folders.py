"""A study never replaces a file that the user made or changed."""

import ast
import json
from fnmatch import fnmatch
from pathlib import Path

import pandas as pd
import pytest

from googlematrix.cli.commands.study import STUDIES
from googlematrix.core import InputError
from googlematrix.report import Report
from googlematrix.studies.outputs import OUTPUTS

SUFFIXES = {"table": ".csv", "figure": ".png", "panels": ".png", "attach": None}


def report(value=1):
    made = Report("A title")
    made.table("rankings", pd.DataFrame({"a": [value]}), "")
    return made


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["rankings.csv", "report.html", "provenance.json"])
@pytest.mark.parametrize("after_a_report", [False, True])
def test_write_refuses_a_users_file_and_changes_nothing(tmp_path, name, after_a_report):
    if after_a_report:
        report().write(tmp_path)
    (tmp_path / name).write_text('{"mine": 1}')
    before = contents(tmp_path)
    with pytest.raises(InputError, match=name):
        report(2).write(tmp_path)
    assert contents(tmp_path) == before


def test_a_report_of_release_0_2_0_is_replaced(tmp_path):
    (tmp_path / "rankings.csv").write_bytes(b"abc")
    digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    record = {"versions": {"googlematrix": "0.2.0"}, "outputs": {"rankings.csv": digest}}
    (tmp_path / "provenance.json").write_text(json.dumps(record))
    report(2).write(tmp_path)
    assert (tmp_path / "rankings.csv").read_text() == "a\n2\n"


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


def names_in_the_source(module, seen):
    """The files that a module of `studies`, or one that it imports, can add to a report."""
    seen.add(module)
    source = Path(__file__).parent.parent / "studies" / f"{module}.py"
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level == 1:
            for other in [node.module] if node.module else [each.name for each in node.names]:
                if other not in seen:
                    yield from names_in_the_source(other, seen)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in SUFFIXES:
            if not node.args or not isinstance(node.args[0], ast.Constant | ast.JoinedStr):
                continue
            parts = getattr(node.args[0], "values", [node.args[0]])
            stem = "".join(p.value if isinstance(p, ast.Constant) else "*" for p in parts)
            yield stem + (SUFFIXES[node.func.attr] or node.args[1].value)


@pytest.mark.parametrize("study", STUDIES)
def test_every_file_of_a_study_is_declared(study):
    names = set(names_in_the_source(study, set()))
    assert names
    declared = OUTPUTS[study]
    assert {name for name in names if not any(fnmatch(name, each) for each in declared)} == set()
