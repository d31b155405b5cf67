"""A cache only saves time, and no call leaves the process changed."""

import errno
import importlib.util
import sys
from threading import Event, Thread

import numpy as np
import pytest
from numba.core.caching import IndexDataCacheFile
from threadpoolctl import threadpool_info

from googlematrix import data
from googlematrix.core.compiled.blas import single_threaded_blas
from googlematrix.core.compiled.jit import kernel
from googlematrix.core.compiled.simd import load, maximum, store
from googlematrix.data.downloads import cache_folder


@pytest.fixture
def new_kernel(tmp_path, monkeypatch):
    """Makes a kernel afresh, as a new process would, with its cache under `tmp_path`."""
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    source = tmp_path / "adding.py"

    def new_kernel(constant="1"):
        text = f"def add(x):\n    return x + {constant}\n"
        if not source.exists() or source.read_text() != text:
            source.write_text(text)
        specification = importlib.util.spec_from_file_location("adding", source)
        module = importlib.util.module_from_spec(specification)
        specification.loader.exec_module(module)
        monkeypatch.setitem(sys.modules, "adding", module)
        return kernel(module.add)

    return new_kernel


@pytest.mark.parametrize("kept_bytes", [0, 30])
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_kernel_is_compiled_and_kept_again(new_kernel, tmp_path, suffix, kept_bytes):
    assert new_kernel()(1) == 2
    [file] = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:kept_bytes])
    assert new_kernel()(1) == 2
    mended = new_kernel()
    assert mended(1) == 2
    assert mended.stats.cache_hits


def test_a_failed_write_is_harmless_and_revives_no_older_code(new_kernel, monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    assert new_kernel()(1) == 2
    monkeypatch.setattr(IndexDataCacheFile, "_save_data", full_disk)
    assert new_kernel("1000")(1) == 1001
    assert new_kernel("1000")(1) == 1001


@pytest.mark.parametrize("kept_bytes", [0, 1, 3, 300])
def test_a_damaged_network_is_built_again(write, monkeypatch, kept_bytes):
    monkeypatch.setattr("googlematrix.data.kept._SMALLEST_TO_KEEP", 0)
    write("a b\nb c\n")
    data.register(write('[mine]\npaths = "input.txt"', "datasets.toml"))
    data.load("mine")
    [file] = cache_folder().rglob("*.npz")
    file.write_bytes(file.read_bytes()[:kept_bytes])
    assert list(data.load("mine").labels) == ["a", "b", "c"]


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_overlapping_blas_limits_end_with_the_last():
    entered = Event()
    may_leave = Event()

    def hold():
        with single_threaded_blas():
            entered.set()
            may_leave.wait()

    before = blas_threads()
    if before <= {1}:
        pytest.skip("BLAS has only one thread here")
    other = Thread(target=hold, daemon=True)
    with single_threaded_blas():
        other.start()
        entered.wait()
    while_held = blas_threads()
    may_leave.set()
    other.join()
    assert while_held == {1}
    assert blas_threads() == before


def test_the_maximum_of_lanes_keeps_nan():
    def larger(rows, width):
        store(rows, 2, maximum(load(rows, 0, width), load(rows, 1, width)))

    rows = np.array([[1, 4, np.nan, 5], [2, 3, 6, np.nan], [0, 0, 0, 0]])
    kernel(larger)(rows, (0,) * 4)
    np.testing.assert_array_equal(rows[2], [2, 4, np.nan, np.nan])
