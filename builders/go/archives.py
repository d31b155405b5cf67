"""The SGF files in a file, a folder or an archive, which is not unpacked."""

import hashlib
import io
import os
import re
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, cast

from ..io.files import File, FilePath
from ..io.opening import check_size, read_whole
from ..io.streams import damage_named, open_stream, progress_bar

LARGEST_MEMBER = 256 * 2**20
_PIECE = 2**20
_TAR_MAGIC = slice(257, 262)  # Here a tar file's first header says "ustar".
_TAR_NAME = re.compile(r"(?i)\.(tar(\.\w+)?|tgz)$")
# A name that starts with "._" is metadata that macOS adds, not a game.
# KataGo writes .sgfs, with one game on each line.
_GAME = re.compile(r"(?i)(^|/)(?!\._)[^/]*\.(sgfs?|mgt)$")
_PACKED = re.compile(r"(?i)\.(zip|tar|tgz|tbz2?|txz|(tar|sgfs?|mgt)\.(gz|bz2|xz|zst))$")


def members(path: FilePath, files: list[File], progress: bool) -> Iterator[tuple[str, bytes]]:
    """Each game file's name and content. When done, it adds the input's record to `files`."""
    name = os.fspath(path)
    if os.path.isdir(name):
        yield from _folder_members(name, files, progress)
        return
    with open_stream(name, progress) as (stream, source), damage_named(source.label):
        buffered = io.BufferedReader(cast(Any, stream), 2**16)
        short_name = os.path.basename(source.label)
        head = buffered.peek(tarfile.BLOCKSIZE)
        if head[_TAR_MAGIC] == b"ustar" or _TAR_NAME.search(name):
            yield from _tar_members(name, short_name, buffered)
        elif head.startswith(b"PK\x03\x04"):
            yield from _zip_members(name, short_name, buffered)
        else:
            yield short_name, read_whole(name, buffered, LARGEST_MEMBER)
        while buffered.read(_PIECE):  # The hash and the checksum need the whole file.
            pass
        files.append(source.finished())


def _folder_members(name: str, files: list[File], progress: bool) -> Iterator[tuple[str, bytes]]:
    """The folder is recorded as one input, whose hash is that of its files' hashes."""
    paths = sorted(
        path
        for path in Path(name).rglob("*")
        if (_GAME.search(path.name) or _PACKED.search(path.name)) and path.is_file()
    )
    inside: list[File] = []
    with progress_bar(Path(name).name, len(paths), "file", progress) as bar:
        for path in paths:
            yield from members(path, inside, progress=False)
            bar.update()
    hashes = "".join(file.sha256 for file in inside)
    files.append(File(os.path.abspath(name), b"", hashlib.sha256(hashes.encode()).hexdigest()))


def _tar_members(name: str, short_name: str, stream: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            check_size(f"{name}: {entry.name}", entry.size, LARGEST_MEMBER)
            if entry.isfile() and _GAME.search(entry.name):
                member = archive.extractfile(entry)
                if member:
                    yield f"{short_name}/{entry.name}", member.read()


def _zip_members(name: str, short_name: str, stream: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    # A zip file's index is at its end, so one that comes through a pipe is held in memory.
    seekable = (
        name if os.path.isfile(name) else io.BytesIO(read_whole(name, stream, LARGEST_MEMBER))
    )
    with zipfile.ZipFile(seekable) as archive:
        for entry in archive.infolist():
            # The stream keeps pace, for the progress bar.
            stream.read(min(entry.compress_size, _PIECE))
            if _GAME.search(entry.filename):
                check_size(f"{name}: {entry.filename}", entry.file_size, LARGEST_MEMBER)
                yield f"{short_name}/{entry.filename}", archive.read(entry)
