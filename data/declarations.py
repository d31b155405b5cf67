"""Reads and checks the TOML files that declare datasets. See docs/datasets.md."""

import tomllib
from pathlib import Path
from typing import Any

from ..builders.io.files import FilePath
from ..core import InputError
from .downloads import is_address

BUILDERS = ("graph", "connectome", "dna", "go")
_KEYS = {
    "builder": str,
    "paths": list,
    "sha256": list,
    "options": dict,
    "description": str,
    "citation": str,
    "species": str,
}


def read_entries(path: FilePath) -> dict[str, Any]:
    """Read a file's entries by name, without checking them."""
    try:
        return tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not TOML in UTF-8 ({error})") from None


def _checked_keys(entry: Any) -> dict[str, Any]:
    """Check each value's type. Keys may have any letter case, and one text stands for a list."""
    if not isinstance(entry, dict):
        raise InputError("a dataset is a table, which opens with its [name]")
    values = {}
    for written_key, value in entry.items():
        key = written_key.lower()
        if key not in _KEYS:
            raise InputError(f"there is no key {key!r}; there are {', '.join(_KEYS)}")
        if _KEYS[key] is list and isinstance(value, str):
            value = [value]
        is_valid = isinstance(value, _KEYS[key])
        if is_valid and isinstance(value, list):
            is_valid = all(isinstance(item, str) for item in value)
        if not is_valid:
            expected = "a table" if key == "options" else "text"
            raise InputError(f"{key} must be {expected}, not {value!r}")
        values[key] = value
    return values


def dataset_fields(written: Any, folder: Path) -> dict[str, Any]:
    """Check one entry of a file in `folder`, and return the fields of its `Dataset`."""
    entry = _checked_keys(written)
    builder = entry.pop("builder", "graph").strip().lower()
    paths = entry.pop("paths", [])
    hashes = entry.pop("sha256", [""] * len(paths))
    if builder not in BUILDERS:
        raise InputError(f"builder must be one of {', '.join(BUILDERS)}, not {builder!r}")
    if not paths:
        raise InputError("it needs paths, which say where its files are")
    if builder == "graph" and len(paths) > 1:
        raise InputError("it needs paths to name one file, as the builder graph reads only one")
    if len(hashes) != len(paths):
        raise InputError("give one sha256 for each path, or none")
    if not all(path.isprintable() for path in paths):
        raise InputError("a path holds a control character; write Windows paths in 'single quotes'")
    options = entry.get("options", {})
    if isinstance(options.get("names"), str):
        options["names"] = _located(options["names"], folder)
    return entry | {
        "builder": builder,
        "paths": tuple(_located(path.strip(), folder) for path in paths),
        "sha256": tuple(digest.strip().lower() or None for digest in hashes),
    }


def _located(path: str, folder: Path) -> str:
    """Take a relative path from the folder of the file that declares it."""
    if is_address(path):
        return path
    try:
        return str(folder / Path(path.replace("\\", "/")).expanduser())
    except RuntimeError:
        raise InputError(f"the home folder in {path!r} is unknown") from None
