"""The benchmarks and scripts are too slow for the tests, but they must keep importing."""

import runpy

import pytest
from helpers.checkout import ROOT

TOOLS = sorted([*ROOT.glob("benchmarks/*.py"), *ROOT.glob("scripts/*.py")])


@pytest.mark.parametrize("path", TOOLS, ids=lambda path: path.name)
def test_a_benchmark_or_script_imports_without_running(path, monkeypatch, capsys):
    monkeypatch.syspath_prepend(path.parent)
    assert runpy.run_path(str(path))["__doc__"]
    assert capsys.readouterr().out == ""
