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


def kept_path(builder: str, files: list[Path], options: dict[str, Any]) -> Path | None:
    read = [*files, *([Path(options["names"])] if options.get("names") else [])]
    read = [
        file
        for path in read
        for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
        if not file.is_dir()
    ]
    if (
        not all(file.is_file() for file in read)
        or sum(file.stat().st_size for file in read) < _SMALLEST_TO_KEEP
    ):
        return None
    try:
        recipe = json.dumps(
            [builder, {k: v for k, v in sorted(options.items()) if k not in _NOT_IN_THE_RESULT}]
        )
    except TypeError:  # an option such as a table of cells
        return None
    key = [recipe, _code_hash(), *(f"{file.name} {file_hash(file)}" for file in read)]
    return (
        cache_folder() / "networks" / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.npz"
    )


@cache
def _code_hash() -> str:
    folders = (Path(package.__path__[0]) for package in (builders, core))
    return "".join(file_hash(file) for folder in folders for file in sorted(folder.rglob("*.py")))
