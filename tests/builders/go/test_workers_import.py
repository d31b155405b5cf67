"""Each process that parses SGF imports the workers' module first, so that must stay light."""

import subprocess
import sys

HEAVY = {"numpy", "scipy", "pandas", "pyarrow", "numba", "matplotlib", "googlematrix.core"}

WORKER = """
import sys
from googlematrix.builders.go.workers import read_batch

[[record]] = read_batch([b"(;B[pd];W[qf])"], 19)
assert record.actions == b"BpdWqf"
print(*sys.modules)
"""


def test_a_worker_parses_games_without_importing_anything_heavy(tmp_path):
    output = subprocess.check_output([sys.executable, "-c", WORKER], cwd=tmp_path, text=True)
    modules = set(output.split())
    assert "sgfmill" in modules
    assert modules & HEAVY == set()
