"""The wheel check notices any source or data file that an installation lacks."""

import subprocess

import pytest
from helpers.checkout import MAY_IMPORT, ROOT, copy_source


@pytest.mark.parametrize(
    "lost",
    [
        "core/graphs/graph.py",
        "builders/go/__init__.pyi",
        "data/worms/neurons.csv",
        "report/page.html",
        *(f"{folder}/py.typed" for folder in MAY_IMPORT),
    ],
)
def test_a_file_that_was_not_installed_is_named(tmp_path, lost):
    installed = copy_source(tmp_path)
    check = ["bash", ROOT / ".ci/check-installed", ROOT, installed]
    assert subprocess.run(check).returncode == 0

    (installed / lost).unlink()
    done = subprocess.run(check, capture_output=True, text=True)
    assert done.returncode == 1
    assert (installed / lost).name in done.stdout
