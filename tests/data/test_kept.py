import pytest
from helpers.checkout import copy_source, printed_by

from googlematrix import data
from googlematrix.data.downloads import cache_folder


@pytest.mark.parametrize("kept_bytes", [0, 1, 3, 300])
def test_a_damaged_network_is_built_again(write, monkeypatch, kept_bytes):
    monkeypatch.setattr("googlematrix.data.kept._SMALLEST_TO_KEEP", 0)
    write("a b\nb c\n")
    data.register(write('[mine]\npaths = "input.txt"', "datasets.toml"))
    data.load("mine")
    [file] = cache_folder().rglob("*.npz")
    file.write_bytes(file.read_bytes()[:kept_bytes])
    assert list(data.load("mine").labels) == ["a", "b", "c"]


def test_a_network_is_kept_elsewhere_when_code_in_a_subpackage_changes(tmp_path, write):
    package = copy_source(tmp_path)
    write("a b\n" * 2**19)  # large enough to be kept
    script = "from pathlib import Path\n"
    script += "from copied.data.kept import kept_path\n"
    script += "print(kept_path('graph', [Path('input.txt')], {}).name)"

    names = {printed_by(script, tmp_path), printed_by(script, tmp_path)}
    assert len(names) == 1
    for changed in ("core/graphs/graph.py", "builders/go/replay.py"):
        with (package / changed).open("a") as source:
            source.write("# changed\n")
        names.add(printed_by(script, tmp_path))
    assert len(names) == 3
