"""Compiles the hot loops with Numba, and keeps them on disk."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba as _numba
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

numba: Any = _numba  # its stubs lack `_nrt`


@cache
def _digest_of_inlined_code() -> str:
    sources = [path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))]
    shared = [source for source in sources if b"@inlined" in source or b"@intrinsic" in source]
    return f"{zlib.crc32(b''.join(shared)):08x}"


class _QuickCache(FunctionCache):
    """Loads a kernel without first importing all of Numba's compiler, which a miss does anyway.

    The cache only saves time: if it cannot be read or written, the kernel is compiled and runs.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        try:
            return self._load_overload(sig, target_context)
        except Exception:  # a damaged file can raise nearly anything as it is loaded
            self._forget()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            self._save_overload(sig, data)
        except Exception:  # a full disk, or an index that is damaged and cannot be removed
            # The index is written first, and may now name a file of older code.
            self._forget()

    def _forget(self) -> None:
        with suppress(OSError):
            Path(self._cache_file._index_path).unlink()


def kernel(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    """Compile `function` on first use, cache it on disk, and let it run without the GIL."""
    # Numba's cache watches only the function's own file; the name makes it watch inlined code too.
    function.__qualname__ += "_" + _digest_of_inlined_code()
    compiled = numba.njit(function, nogil=True, error_model="numpy", **options)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable
        compiled._cache = _QuickCache(function)
    return compiled


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function`, which must not allocate, into each kernel that calls it."""
    # Without the runtime, array arguments are not reference-counted, atomically, at every call.
    return numba.njit(function, forceinline=True, error_model="numpy", _nrt=False)
