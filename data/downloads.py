"""Downloads, which enter the cache whole and checked or not at all."""

import hashlib
import os
import re
import sys
import time
from functools import partial
from http import HTTPStatus
from http.client import responses
from pathlib import Path
from typing import Any

from ..builders.io.streams import damage_named, open_stream
from ..core import InputError

_LONGEST_NAME = 100  # file systems limit a name's length
_ADDRESS_HASH_DIGITS = 12
_TIMEOUT_SECONDS = 30
_PIECE_BYTES = 2**24
_SECONDS_BEFORE_RETRIES = (1, 3, 9)
_BUSY_STATUSES = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def is_address(path: str) -> bool:
    return re.match(r"https?://", path, re.IGNORECASE) is not None


def cache_folder() -> Path:
    """Return the folder in GOOGLEMATRIX_CACHE, or else the user's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("GOOGLEMATRIX_CACHE") or user_cache_path("googlematrix"))


def download_path(address: str) -> Path:
    """Say where a download is kept. Each address has its own folder, as file names repeat."""
    last_part = address.split("?")[0].rsplit("/", 1)[-1]
    name = re.sub(r"[^\w.-]", "_", last_part)[-_LONGEST_NAME:].lstrip(".")
    folder = hashlib.sha256(address.encode()).hexdigest()[:_ADDRESS_HASH_DIGITS]
    return cache_folder() / "downloads" / folder / (name or "file")


def file_hash(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def checked(path: str, digest: str | None) -> Path:
    """Return a local file's path, after checking its hash if one is declared."""
    found = file_hash(Path(path)) if digest else digest
    if found != digest:
        raise InputError(f"{path}: its SHA-256 is {found}, not the declared {digest}")
    return Path(path)


def download(address: str, digest: str | None) -> Path:
    """Return the path of a file in the cache, after downloading it if it is not there."""
    import pooch
    import requests

    path = download_path(address)
    downloader = partial(_fetch_whole, has_hash=digest is not None)
    pauses = list(_SECONDS_BEFORE_RETRIES)
    while True:
        try:
            pooch.retrieve(address, digest, path.name, path.parent, downloader=downloader)
        except (requests.RequestException, ValueError) as error:
            cause, may_pass = _diagnosis(error)
            if not (may_pass and pauses):
                raise InputError(
                    f"cannot download {address} ({cause}); get it by hand, and put it at {path}"
                ) from error
            time.sleep(pauses.pop(0))
        else:
            return path


def _fetch_whole(address: str, temporary: str, _: Any, has_hash: bool) -> None:
    import pooch

    # A temporary file is private. One made anew has the usual permissions, as a shared cache needs.
    Path(temporary).unlink()
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=_TIMEOUT_SECONDS)
    downloader(address, temporary, None)
    if not has_hash:  # With no hash to go by, an archive must at least unpack to its end.
        with open_stream(temporary, False) as (stream, source), damage_named(address):
            while stream.read(_PIECE_BYTES):
                pass
            source.finished()


def _diagnosis(error: Exception) -> tuple[str, bool]:
    """Say why a download failed, and whether another try may succeed."""
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        error.response.close()  # Pooch leaves a refused download's connection open.
        status = error.response.status_code
        may_pass = status in _BUSY_STATUSES or status >= HTTPStatus.INTERNAL_SERVER_ERROR
        return f"HTTP {status} {responses.get(status, '')}".strip(), may_pass
    if isinstance(error, exceptions.SSLError):
        return "no secure connection could be made", False
    if isinstance(error, exceptions.Timeout):
        return f"the server did not answer in {_TIMEOUT_SECONDS} seconds", True
    if isinstance(error, exceptions.ConnectionError | exceptions.ChunkedEncodingError):
        return "the connection failed or broke off", True
    if isinstance(error, exceptions.RequestException):
        return str(error), False
    if isinstance(error, InputError):
        return "it is damaged or cut short", True
    return "it has another hash than the declared one", False
