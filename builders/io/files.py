"""Opens users' files, and records what was read."""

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
from typing import Any, BinaryIO

from ...core import InputError
from ...core.compiled.threads import in_background

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
FilePath = str | os.PathLike[str]

MOST_BYTES = 4 * 2**30
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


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
        return self.content.startswith(_OLD_EXCEL) or bool(
            self.members() & {"[Content_Types].xml", "mimetype"}
        )

    def members(self) -> set[str]:
        """The files in it, if it is a zip archive."""
        if not self.content.startswith(_ZIP):
            return set()
        with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
            _check_size(self.name, sum(member.file_size for member in archive.infolist()))
            names = archive.namelist()
        return {name for name in names if not name.endswith("/") and "__MACOSX" not in name}


def read_file(path: FilePath) -> File:
    """Read a file, a pipe or `-`: plain, gzip, bzip2, xz, zstd, or alone in a zip archive."""
    from xopen import xopen

    _refuse_table(path)
    name = "standard input" if path == "-" else os.fspath(path)
    with open(0 if path == "-" else name, "rb", closefd=path != "-") as stream:
        _check_size(name, os.fstat(stream.fileno()).st_size)
        raw = stream.read()
    digest = in_background(lambda: hashlib.sha256(raw).hexdigest())
    try:
        with xopen(packed := io.BytesIO(raw), "rb", threads=0) as stream:
            file = File(name, raw if stream is packed else _drain(name, stream), digest)
        members = file.members()
        if not members or file.is_workbook or all(each.endswith(".npy") for each in members):
            return file
        if len(members) > 1:
            raise InputError(
                f"{name}: the archive holds {len(members)} files; unpack the one to read"
            )
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            return File(name, archive.read(members.pop()), digest)
    except InputError:
        raise
    except Exception as error:  # each decompressor has error classes of its own
        raise InputError(f"{name}: the archive is damaged or cut short ({error})") from error


def _drain(name: str, stream: BinaryIO) -> bytes:
    content = io.BytesIO()
    while piece := stream.read(2**24):
        content.write(piece)
        _check_size(name, content.tell())
    return content.getvalue()


def _check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"{name}: the content is over the limit of {MOST_BYTES / 2**30:g} GiB")


def as_paths(paths: FilePath | Iterable[FilePath]) -> list[FilePath]:
    """One path or several, as a list."""
    _refuse_table(paths)
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _refuse_table(given: object) -> None:
    if hasattr(given, "columns"):
        raise TypeError("expected a path, not a table; for that, see Graph.from_pandas")


def short_names(paths: Iterable[FilePath]) -> list[str]:
    """A distinct name for each file: without folder and suffixes, where that tells them apart."""
    files = [Path(path) for path in paths]
    bare = [re.sub(r"(\.[A-Za-z][A-Za-z0-9]*)+$", "", file.name) or file.name for file in files]
    for names in (bare, [file.name for file in files], [str(file) for file in files]):
        if len(set(names)) == len(names):
            return names
    return [f"{name} ({number})" for number, name in enumerate(bare, 1)]


def provenance(builder: str, files: Iterable[File], options: dict[str, Any]) -> dict[str, Any]:
    """What a built graph remembers. Folders are left out: they are private and do not travel."""
    return {
        "builder": builder,
        "version": version("googlematrix"),
        "inputs": [{"name": Path(file.name).name, "sha256": file.sha256} for file in files],
        "options": options,
    }
