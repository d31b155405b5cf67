import pytest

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
