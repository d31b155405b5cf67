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

from ...core import InputError
from ..io.files import File, FilePath
from ..io.opening import EDGE_BYTES, check_complete, check_size, decompressed, read_whole
from ..io.streams import damage_named, open_stream, progress_bar

LARGEST_MEMBER = 256 * 2**20
_DEEPEST_NESTING = 4  # An archive can be made to hold itself.
_PIECE = 2**20
_TAR_MAGIC = slice(257, 262)  # Here a tar file's first header says "ustar".
_TAR_NAME = re.compile(r"(?i)\.(tar(\.\w+)?|tgz)$")
# A name that starts with "._" is metadata that macOS adds, not a game.
# KataGo writes .sgfs, with one game on each line.
_GAME = re.compile(r"(?i)(^|/)(?!\._)[^/]*\.(sgfs?|mgt)$")
_PACKED = re.compile(
    r"(?i)(^|/)(?!\._)[^/]*\.(zip|tar|tgz|tbz2?|txz|(tar|sgfs?|mgt)\.(gz|bz2|xz|zst))$"
)


def members(path: FilePath, files: list[File], progress: bool) -> Iterator[tuple[str, bytes]]:
    """Each game file's name and content. When done, it adds the input's record to `files`."""
    name = os.fspath(path)
    if os.path.isdir(name):
        yield from _folder_members(name, files, progress)
        return
    with open_stream(name, progress) as (stream, source), damage_named(source.label):
        yield from _stream_members(name, os.path.basename(source.label), stream, depth=0)
        files.append(source.finished())


def _stream_members(
    name: str, short_name: str, stream: IO[bytes], depth: int
) -> Iterator[tuple[str, bytes]]:
    """The games in a decompressed stream, which lies inside `depth` archives."""
    buffered = io.BufferedReader(cast(Any, stream), 2**16)
    head = buffered.peek(tarfile.BLOCKSIZE)
    if head[_TAR_MAGIC] == b"ustar" or _TAR_NAME.search(name):
        entries = _tar_entries(name, buffered)
    elif head.startswith(b"PK\x03\x04"):
        entries = _zip_entries(name, buffered)
    else:
        yield short_name, read_whole(name, buffered, LARGEST_MEMBER)
        return
    for entry, content in entries:
        if _GAME.search(entry):
            yield f"{short_name}/{entry}", content
        else:
            yield from _inner_members(f"{name}: {entry}", f"{short_name}/{entry}", content, depth)
    while buffered.read(_PIECE):  # The hash and the checksum need the whole file.
        pass


def _inner_members(
    name: str, short_name: str, content: bytes, depth: int
) -> Iterator[tuple[str, bytes]]:
    """The games in an archive or a compressed file that an archive holds."""
    if depth == _DEEPEST_NESTING:
        raise InputError(f"{name}: archives are nested more than {depth} deep; unpack them first")
    with damage_named(name), decompressed(name, io.BufferedReader(io.BytesIO(content))) as stream:
        yield from _stream_members(name, short_name, stream, depth + 1)
    check_complete(name, content[:EDGE_BYTES], content[-EDGE_BYTES:])


def _may_hold_games(name: str) -> bool:
    return bool(_GAME.search(name) or _PACKED.search(name))


def _folder_members(name: str, files: list[File], progress: bool) -> Iterator[tuple[str, bytes]]:
    """The folder is recorded as one input, whose hash is that of its files' hashes."""
    paths = sorted(
        path for path in Path(name).rglob("*") if _may_hold_games(path.name) and path.is_file()
    )
    inside: list[File] = []
    with progress_bar(Path(name).name, len(paths), "file", progress) as bar:
        for path in paths:
            yield from members(path, inside, progress=False)
            bar.update()
    hashes = "".join(file.sha256 for file in inside)
    files.append(File(os.path.abspath(name), b"", hashlib.sha256(hashes.encode()).hexdigest()))


def _tar_entries(name: str, stream: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            check_size(f"{name}: {entry.name}", entry.size, LARGEST_MEMBER)
            if entry.isfile() and _may_hold_games(entry.name):
                member = archive.extractfile(entry)
                if member:
                    yield entry.name, member.read()


def _zip_entries(name: str, stream: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    # A zip file's index is at its end, so one that comes through a pipe is held in memory.
    seekable = (
        name if os.path.isfile(name) else io.BytesIO(read_whole(name, stream, LARGEST_MEMBER))
    )
    with zipfile.ZipFile(seekable) as archive:
        for entry in archive.infolist():
            # The stream keeps pace, for the progress bar.
            stream.read(min(entry.compress_size, _PIECE))
            if _may_hold_games(entry.filename):
                check_size(f"{name}: {entry.filename}", entry.file_size, LARGEST_MEMBER)
                yield entry.filename, archive.read(entry)
