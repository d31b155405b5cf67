"""Tells the files that an earlier report wrote from the user's own, which are never replaced."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from ..core import InputError
from ..core.outputs import write_together

RECORD = "provenance.json"


def file_hash(path: Path) -> str:
    """The SHA-256 of a file."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def has_hash(path: Path, digest: str | None) -> bool:
    """Whether `path` is a file with that SHA-256."""
    return bool(digest) and path.is_file() and file_hash(path) == digest


def replace_report(folder: Path, files: Mapping[str, bytes], inputs: list[dict[str, Any]]) -> None:
    """Write a report's files, and remove what an earlier report left. Inputs are never touched."""

    def is_input(path: Path) -> bool:
        named = (each for each in inputs if each["name"].casefold() == path.name.casefold())
        return any(has_hash(path, each["sha256"]) for each in named)

    for name in files:
        if is_input(folder / name):
            raise InputError(f"{folder / name} is an input; write the report to another folder")
    check_folder(folder, files)
    earlier = earlier_outputs(folder)
    stale = [path for path in earlier if path.name not in files and not is_input(path)]
    folder.mkdir(parents=True, exist_ok=True)
    write_together({folder / name: data for name, data in files.items()})
    for path in stale:
        path.unlink(missing_ok=True)


def earlier_outputs(folder: Path) -> list[Path]:
    """The files in `folder` that a report wrote, and that nobody has changed since."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if "googlematrix" not in record["versions"]:
            return []
        hashes = dict(record["outputs"])
    except (OSError, ValueError, KeyError, TypeError):  # There is no record of ours.
        return []
    unchanged = [path for path in folder.iterdir() if has_hash(path, hashes.get(path.name))]
    return [*unchanged, folder / RECORD]


def check_folder(folder: Path, patterns: Iterable[str]) -> None:
    """Refuse a folder that cannot be written, or where a user's file has one of these names.

    In a pattern, `*` stands for any text.
    """
    nearest = next(place for place in (folder, *folder.parents) if os.path.lexists(place))
    if not nearest.is_dir():
        raise InputError(f"{nearest} is not a folder; write the report to another place")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} cannot be written to; write the report to another folder")
    if nearest != folder:
        return
    names = os.listdir(folder)
    taken: set[Path] = set()
    for pattern in patterns:
        if "*" in pattern:
            taken.update(folder / name for name in names if fnmatch(name, pattern))
        elif os.path.lexists(folder / pattern):  # The file system knows whether case matters.
            taken.add(folder / pattern)
    at_risk = sorted(taken.difference(earlier_outputs(folder)))
    if at_risk:
        raise InputError(
            f"the report could replace {', '.join(map(str, at_risk))}, which you made or changed; "
            "move or rename what you want to keep, or write the report to another folder"
        )
