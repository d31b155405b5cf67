"""Compiles the hot loops with Numba, and keeps them on disk.

This file uses private parts of Numba, which is why the project bounds Numba's version.
docs/contributing.md says what each of them buys.
"""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba as _numba
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

numba: Any = _numba  # Numba's type stubs lack the option `_nrt`.


@cache
def _digest_of_inlined_code() -> str:
    """A checksum of every file in `core` whose code can be compiled into another's kernels."""
    core = Path(__file__).parents[1]
    sources = [path.read_bytes() for path in sorted(core.rglob("*.py"))]
    shared = [source for source in sources if b"@inlined" in source or b"@intrinsic" in source]
    return f"{zlib.crc32(b''.join(shared)):08x}"


class _ForgivingCache(FunctionCache):
    """A cache that only saves time: if it cannot be read or written, the kernel still runs.

    With Numba's own cache, one truncated file stops every later run until somebody deletes it.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba's own method first imports all of its compiler, which only a miss needs.
        rtsys.initialize(target_context)
        try:
            return self._load_overload(sig, target_context)
        except Exception:  # A damaged file can raise nearly anything as it is loaded.
            self._forget()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            self._save_overload(sig, data)
        except Exception:  # The disk is full, or the index is damaged and cannot be removed.
            # The index is written first, and may now name a file of older code.
            self._forget()

    def _forget(self) -> None:
        """Remove the index of this kernel's files, so that none of them is loaded again."""
        with suppress(OSError):
            Path(self._cache_file._index_path).unlink()


def kernel(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    """Compile `function` on first use, cache it on disk, and let it run without the GIL."""
    # Numba's cache watches only the function's own file; the name makes it watch inlined code too.
    function.__qualname__ += "_" + _digest_of_inlined_code()
    compiled = numba.njit(function, nogil=True, error_model="numpy", **options)
    # Numba raises RuntimeError if neither the package's folder nor the user's cache is writable.
    with suppress(RuntimeError):
        compiled._cache = _ForgivingCache(function)
    return compiled


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function`, which must not allocate, into each kernel that calls it."""
    # Without the runtime, array arguments are not reference-counted, atomically, at every call.
    return numba.njit(function, forceinline=True, error_model="numpy", _nrt=False)
