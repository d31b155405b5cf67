"""Reads a user's file whole, and records what was read."""

import hashlib
import io
import os
import re
import zipfile
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ...core import InputError
from ...core.compiled.threads import in_background
from .opening import (
    EDGE_BYTES,
    FilePath,
    check_complete,
    check_size,
    damage_named,
    decompressed,
    open_file,
    read_whole,
    refuse_table,
)

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
MOST_BYTES = 4 * 2**30  # a small archive can unpack to more than any memory holds

_ZIP_MAGIC = b"PK\x03\x04"
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
_WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}  # of .xlsx and of .ods
# A suffix opens with a letter, so that the name `run.2.csv` keeps its number.
_SUFFIXES = re.compile(r"(\.[A-Za-z][A-Za-z0-9]*)+$")


@dataclass(frozen=True)
class File:
    """A file's name as the user gave it, its bytes after decompression, and its hash before."""

    name: str
    content: bytes
    digest: Future[str] | str  # a file is hashed while it is parsed

    @property
    def sha256(self) -> str:
        return self.digest if isinstance(self.digest, str) else self.digest.result()

    @property
    def suffixes(self) -> list[str]:
        return Path(self.name.lower()).suffixes

    @property
    def is_workbook(self) -> bool:
        if self.content.startswith(_OLD_EXCEL_MAGIC):
            return True
        return bool(self.members() & _WORKBOOK_MEMBERS)

    def members(self) -> set[str]:
        """List the files in a zip archive. Any other file has none."""
        if not self.content.startswith(_ZIP_MAGIC):
            return set()
        with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
            unpacked_size = sum(member.file_size for member in archive.infolist())
            check_size(self.name, unpacked_size, MOST_BYTES)
            names = archive.namelist()
        return {name for name in names if not name.endswith("/") and "__MACOSX" not in name}


def read_file(path: FilePath) -> File:
    """Read a file, a pipe or `-`: plain, gzip, bzip2, xz, zstd, or alone in a zip archive."""
    with open_file(path) as opened:
        check_size(opened.name, opened.size or 0, MOST_BYTES)
        stored = opened.raw.read()
    digest = in_background(lambda: hashlib.sha256(stored).hexdigest())
    check_complete(opened.name, stored[:EDGE_BYTES], stored[-EDGE_BYTES:])
    with damage_named(opened.name):
        return _unzipped(File(opened.name, _content(opened.name, stored), digest))


def _content(name: str, stored: bytes) -> bytes:
    """Decompress a file. One that is not compressed is not copied."""
    raw = io.BytesIO(stored)
    with decompressed(name, raw) as stream:
        return stored if stream is raw else read_whole(name, stream, MOST_BYTES)


def _unzipped(file: File) -> File:
    """Take the one file out of a zip archive. Workbooks and NumPy's archives stay whole."""
    members = file.members()
    if not members or file.is_workbook or all(member.endswith(".npy") for member in members):
        return file
    if len(members) > 1:
        raise InputError(
            f"{file.name}: the archive holds {len(members)} files; unpack the one to read"
        )
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        return File(file.name, archive.read(members.pop()), file.digest)


def as_paths(paths: FilePath | Iterable[FilePath]) -> list[FilePath]:
    """Make a list of one path or of several."""
    refuse_table(paths)
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def short_names(paths: Iterable[FilePath]) -> list[str]:
    """Name each file without its folder and suffixes, unless they are what tells files apart."""
    files = [Path(path) for path in paths]
    bare = [_SUFFIXES.sub("", file.name) or file.name for file in files]
    # Folders that all the files share are left out, so that names do not depend on where they lie.
    shared = os.path.commonpath([file.absolute() for file in files]) if files else ""
    relative = [file.absolute().relative_to(shared).as_posix() for file in files]
    for names in (bare, [file.name for file in files], relative):
        if len(set(names)) == len(names):
            return names
    return [f"{name} ({number})" for number, name in enumerate(bare, 1)]


def provenance(builder: str, files: Iterable[File], options: dict[str, Any]) -> dict[str, Any]:
    """Record how a graph was built. Folders are left out, as their names may be private."""
    return {
        "builder": builder,
        "version": version("googlematrix"),
        "inputs": [{"name": Path(file.name).name, "sha256": file.sha256} for file in files],
        "options": options,
    }
