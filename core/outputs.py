"""The one way in which a file is written: whole, or not at all."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

_STANDARD_OUTPUT_AND_ERROR = (1, 2)


@contextmanager
def output_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes become the file at `path` if the block ends without an error.

    A symbolic link is followed, and a file keeps its permissions. A pipe or a device cannot be
    replaced, so it gets the bytes as they come.
    """
    with _draft_of(path) as draft, _opened(draft) as stream:
        yield stream


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Write several files, and replace none of them until all are on the disk."""
    with ExitStack() as drafts:
        for path, content in contents.items():
            draft = drafts.enter_context(_draft_of(path))
            with _opened(draft) as stream:
                stream.write(content)


@contextmanager
def _draft_of(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield the place to write, and move what was written to `path` afterwards."""
    try:
        if _is_stream(path):
            yield Path(path)
        else:
            with _replacing(Path(os.path.realpath(path))) as draft:
                yield draft
    except OSError as error:
        # Of several files written together, only the first to fail is named.
        already_named = hasattr(error, "__notes__")
        if error.errno and not already_named:
            error.filename = os.fspath(path)
            error.add_note("The file could not be written.")
        raise


@contextmanager
def _replacing(target: Path) -> Iterator[Path]:
    """Yield a new file beside `target`, which takes its place if the block ends well."""
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # Each writer has a draft of its own, so that none can publish another's half-written file.
    draft = target.with_name(f".{uuid4().hex}.part")
    try:
        draft.touch(exist_ok=False)
        with suppress(OSError):  # The file is new, or its file system has no permissions.
            shutil.copymode(target, draft)
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _opened(draft: Path) -> Iterator[BinaryIO]:
    """Open the draft, and see that its bytes have reached the disk when the block ends."""
    is_stream = _is_stream(draft)
    # Appending keeps what the shell has already written to a redirected output.
    with draft.open("ab") if is_stream else draft.open("wb") as stream:
        yield stream
        stream.flush()
        if not is_stream:
            os.fsync(stream.fileno())


def _is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether it is a pipe, a device, or a file that the shell has opened as our own output."""
    try:
        found = os.stat(path)
    except FileNotFoundError:
        return False
    for descriptor in _STANDARD_OUTPUT_AND_ERROR:
        with suppress(OSError):  # The descriptor may be closed.
            if os.path.samestat(found, os.fstat(descriptor)):
                return True
    return not stat.S_ISREG(found.st_mode)
