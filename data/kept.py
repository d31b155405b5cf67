"""Where a built network is kept: under a hash of all that went into it."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from .. import builders, core
from .downloads import cache_folder, file_hash

_NOT_IN_THE_RESULT = ("progress", "executor")
_SMALLEST_TO_KEEP = 2**20  # below this many bytes, building costs less than loading
_NAME_DIGITS = 32


def kept_path(builder: str, files: list[Path], options: dict[str, Any]) -> Path | None:
    """Say where the network is kept, or return None if it should be built every time."""
    inputs = _files_read(files, options)
    if not all(file.is_file() for file in inputs):  # a pipe can be read only once
        return None
    if sum(file.stat().st_size for file in inputs) < _SMALLEST_TO_KEEP:
        return None
    relevant = {name: options[name] for name in sorted(options) if name not in _NOT_IN_THE_RESULT}
    try:
        recipe = json.dumps([builder, relevant])
    except TypeError:  # an option such as a table of cells
        return None
    key = [recipe, _code_hash(), *(f"{file.name} {file_hash(file)}" for file in inputs)]
    name = hashlib.sha256(repr(key).encode()).hexdigest()[:_NAME_DIGITS]
    return cache_folder() / "networks" / f"{name}.npz"


def _files_read(files: list[Path], options: dict[str, Any]) -> list[Path]:
    """List what the builder may read: the files, all that is in the folders, and the names."""
    paths = list(files)
    if options.get("names"):
        paths.append(Path(options["names"]))
    found = []
    for path in paths:
        found += sorted(path.rglob("*")) if path.is_dir() else [path]
    return [file for file in found if not file.is_dir()]


@cache
def _code_hash() -> str:
    """Hash the code that builds networks, so that none is reused once that code has changed."""
    folders = (Path(package.__path__[0]) for package in (builders, core))
    return "".join(file_hash(file) for folder in folders for file in sorted(folder.rglob("*.py")))
