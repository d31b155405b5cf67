"""Measures the time and the memory of a job."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from scipy.sparse import csr_array, save_npz

COMMAND = [sys.executable, "-m", "googlematrix.cli"]


def best_time(
    run: Callable[[Any], Any], prepare: Callable[[], Any] = lambda: None, repeats: int = 3
) -> tuple[float, Any]:
    """The shortest of several runs, each on a freshly prepared input, and the last result."""
    times = []
    result = None
    for _ in range(repeats):
        given = prepare()
        start = time.perf_counter()
        result = run(given)
        times.append(time.perf_counter() - start)
    return min(times), result


def time_process(command: list, repeats: int = 3) -> tuple[float, str]:
    """The shortest of several runs of a whole process, and what it printed."""
    seconds, done = best_time(
        lambda _: subprocess.run(command, check=True, capture_output=True, text=True),
        repeats=repeats,
    )
    return seconds, done.stdout


def gigabytes(byte_count: int) -> str:
    return f"{byte_count / 1e9:.2f} GB"


def peak_memory(setup: str, job: str) -> tuple[int, int]:
    """Resident bytes after `setup`, and the peak during `job`, in a new process (Linux)."""
    script = f"""
import re
def resident(field):
    return 1024 * int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
{setup}
open("/proc/self/clear_refs", "w").write("5")
before = resident("VmRSS")
{job}
print(before, resident("VmHWM"))
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parent)
    before, peak = output.split()[-2:]
    return int(before), int(peak)


def peak_memory_on(matrix: csr_array, job: str) -> tuple[int, int]:
    """`peak_memory` of loading the matrix, building `graph` from it, and `job`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "matrix.npz")
        save_npz(path, matrix, compressed=False)
        return peak_memory(
            "from scipy.sparse import load_npz\n"
            "from googlematrix import core\n"
            "core.pagerank(core.Graph.from_edges([0, 1], [1, 0]))",
            f"graph = core.Graph.from_scipy(load_npz({str(path)!r}))\n{job}",
        )
