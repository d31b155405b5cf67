import gzip
import io
import tarfile
import zipfile

import pytest

from googlematrix.builders.go.archives import members
from googlematrix.core import InputError

GAME = b"(;SZ[19];B[dd];W[pp])"


def zipped(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(entries):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in entries.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_archives_and_compressed_games_inside_an_archive_are_read(write, pack):
    entries = {
        "a.sgf.gz": gzip.compress(GAME),
        "b.zip": zipped({"b.sgf": GAME}),
        "c.tgz": tarred({"c.sgf": GAME}),
        "__MACOSX/._c.tgz": b"metadata",
    }
    found = dict(members(write(pack(entries), "all"), [], False))
    assert found == dict.fromkeys(["all/a.sgf.gz", "all/b.zip/b.sgf", "all/c.tgz/c.sgf"], GAME)


def test_a_damaged_inner_file_is_named(write):
    path = write(zipped({"a.sgf.gz": gzip.compress(GAME)[:-9]}), "all.zip")
    with pytest.raises(InputError, match=r"a\.sgf\.gz"):
        list(members(path, [], False))


def test_endless_nesting_is_refused(write):
    content = zipped({"a.sgf": GAME})
    for _ in range(5):
        content = zipped({"inner.zip": content})
    with pytest.raises(InputError, match="nested"):
        list(members(write(content, "all.zip"), [], False))
