"""Downloads, which enter the cache whole and checked or not at all."""

import hashlib
import os
import re
import sys
from pathlib import Path
from typing import Any

from ..builders.io.streams import damage_named, open_stream
from ..core import InputError

_LONGEST_NAME = 100  # file systems limit a name's length
_ADDRESS_HASH_DIGITS = 12
_TIMEOUT_SECONDS = 30
_PIECE_BYTES = 2**24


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

    def fetch_whole(url: str, temporary: str, _: Any) -> None:
        downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=_TIMEOUT_SECONDS)
        downloader(url, temporary, None)
        if digest is None:  # with no hash to go by, an archive must at least unpack to its end
            with open_stream(temporary, False) as (stream, source), damage_named(address):
                while stream.read(_PIECE_BYTES):
                    pass
                source.finished()

    try:
        pooch.retrieve(address, digest, path.name, path.parent, downloader=fetch_whole)
    except (requests.RequestException, ValueError) as error:
        cause = type(error).__name__
        if isinstance(error, ValueError):
            cause = "it is damaged, or has another hash"
        raise InputError(
            f"cannot download {address} ({cause}); get it by hand, and put it at {path}"
        ) from error
    return path
