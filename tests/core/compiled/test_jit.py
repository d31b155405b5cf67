"""A cache only saves time, and no call leaves the process changed."""

import errno
import importlib.util
import sys

import pytest
from helpers.checkout import copy_source, printed_by
from numba.core.caching import IndexDataCacheFile

from googlematrix.core.compiled.jit import kernel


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


INLINED_SOURCE = """
from ..compiled.jit import inlined

@inlined
def constant():
    return {}
"""
KERNEL_SOURCE = """
from ..compiled.jit import kernel
from ..graphs.constant import constant

@kernel
def caller():
    return constant()
"""


def test_a_kernel_is_compiled_again_when_inlined_code_in_a_subpackage_changes(tmp_path):
    core = copy_source(tmp_path) / "core"
    (core / "rankings/caller.py").write_text(KERNEL_SOURCE)
    script = "from copied.core.rankings.caller import caller\n"
    script += "print(caller(), 'kept' if caller.stats.cache_hits else 'compiled')"

    (core / "graphs/constant.py").write_text(INLINED_SOURCE.format(1))
    assert printed_by(script, tmp_path) == "1 compiled\n"
    assert printed_by(script, tmp_path) == "1 kept\n"
    (core / "graphs/constant.py").write_text(INLINED_SOURCE.format(2))
    assert printed_by(script, tmp_path) == "2 compiled\n"
