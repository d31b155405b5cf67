"""Compiles kernels that inline code from the other files of the Go builder."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ....core.compiled.jit import kernel

_FOLDER = Path(__file__).parent
_INLINED_FILES = ("../plaquettes.py", "../replay.py", "shapes.py", "tactics.py", "features.py")


def board_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Like `kernel`, but compiled again when any file whose code it inlines has changed."""
    sources = b"".join((_FOLDER / name).read_bytes() for name in _INLINED_FILES)
    function.__qualname__ += f"_{zlib.crc32(sources):08x}"
    return kernel(function)
