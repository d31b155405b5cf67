import json

import pandas as pd
import pytest
from helpers.folders import contents

from googlematrix.core import InputError
from googlematrix.report import Claim, Report


def report(value=1):
    made = Report("A title")
    made.table("rankings", pd.DataFrame({"a": [value]}), "")
    return made


def test_a_new_report_removes_only_the_old_ones_untouched_files(tmp_path):
    old = Report("old")
    old.add_claims([Claim.equal("sum", 2, 1 + 1)])
    old.table("edited", pd.DataFrame({"a": [1]}), "")
    old.write(tmp_path)
    (tmp_path / "edited.csv").write_text("mine")
    Report("new").write(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        "edited.csv",
        "provenance.json",
        "report.html",
    }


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
