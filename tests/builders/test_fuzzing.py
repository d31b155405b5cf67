import os
import subprocess
import sys

from helpers.checkout import ROOT


def test_fuzzing_with_bounds_checks(tmp_path):
    settings = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, ROOT / "tests/helpers/fuzz.py", "150"], env=settings, timeout=300
    )
    assert done.returncode == 0
