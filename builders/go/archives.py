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
from ..io.streams import damage_named, open_stream, progress_bar

LARGEST_MEMBER = 256 * 2**20
_GAME = re.compile(r"(?i)(^|/)(?!\._)[^/]*\.(sgf|mgt)$")
_PACKED = re.compile(r"(?i)\.(zip|tar|tgz|tbz2?|txz|(tar|sgf|mgt)\.(gz|bz2|xz|zst))$")


def members(path: FilePath, files: list[File], progress: bool) -> Iterator[tuple[str, bytes]]:
    """Each game file's name and content. When done, it adds the input's record to `files`."""
    name = os.fspath(path)
    if os.path.isdir(name):
        inner: list[File] = []
        found = sorted(
            p
            for p in Path(name).rglob("*")
            if (_GAME.search(p.name) or _PACKED.search(p.name)) and p.is_file()
        )
        with progress_bar(Path(name).name, len(found), "file", progress) as bar:
            for each in found:
                yield from members(each, inner, False)
                bar.update()
        files.append(
            File(
                os.path.abspath(name),
                b"",
                hashlib.sha256("".join(f.sha256 for f in inner).encode()).hexdigest(),
            )
        )
        return
    with open_stream(name, progress) as (stream, source), damage_named(source.label):
        buffered, short = (
            io.BufferedReader(cast(Any, stream), 2**16),
            os.path.basename(source.label),
        )
        head = buffered.peek(512)
        if head[257:262] == b"ustar" or re.search(r"(?i)\.(tar(\.\w+)?|tgz)$", name):
            with tarfile.open(fileobj=buffered, mode="r|") as archive:
                for entry in archive:
                    _check(f"{name}: {entry.name}", entry.size)
                    if (
                        entry.isfile()
                        and _GAME.search(entry.name)
                        and (member := archive.extractfile(entry))
                    ):
                        yield f"{short}/{entry.name}", member.read()
        elif head.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(
                name if os.path.isfile(name) else io.BytesIO(_read(name, buffered))
            ) as archive:
                for entry in archive.infolist():
                    # The stream keeps pace, for the progress bar.
                    buffered.read(min(entry.compress_size, 2**20))
                    if _GAME.search(entry.filename):
                        _check(f"{name}: {entry.filename}", entry.file_size)
                        yield f"{short}/{entry.filename}", archive.read(entry)
        else:
            yield short, _read(name, buffered)
        while buffered.read(2**20):  # to the end, for the hash and the checksum
            pass
        files.append(source.finished())


def _read(name: str, stream: IO[bytes]) -> bytes:
    content = bytearray()
    while piece := stream.read(2**20):
        content += piece
        _check(name, len(content))
    return bytes(content)


def _check(name: str, size: int) -> None:
    if size > LARGEST_MEMBER:
        raise InputError(
            f"{name} is over the limit of {LARGEST_MEMBER // 2**20} MiB for one file of games"
        )
