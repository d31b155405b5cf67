"""Tells the files that an earlier report wrote from the user's own, which are never replaced."""

import hashlib
import json
import os
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from ..core import InputError

RECORD = "provenance.json"


def has_hash(path: Path, digest: str | None) -> bool:
    """Whether `path` is a file with that SHA-256."""
    if not (digest and path.is_file()):
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == digest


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
