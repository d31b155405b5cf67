"""Downloads, which enter the cache whole and checked or not at all."""

import hashlib
import os
import re
import sys
from pathlib import Path
from typing import Any

from ..builders.io.streams import damage_named, open_stream
from ..core import InputError


def is_address(path: str) -> bool:
    return re.match(r"https?://", path, re.IGNORECASE) is not None


def cache_folder() -> Path:
    """GOOGLEMATRIX_CACHE, or else the user's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("GOOGLEMATRIX_CACHE") or user_cache_path("googlematrix"))


def download_path(address: str) -> Path:
    name = re.sub(r"[^\w.-]", "_", address.split("?")[0].rsplit("/", 1)[-1])[-100:].lstrip(".")
    return (
        cache_folder()
        / "downloads"
        / hashlib.sha256(address.encode()).hexdigest()[:12]
        / (name or "file")
    )


def file_hash(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def checked(path: str, digest: str | None) -> Path:
    if digest and (found := file_hash(Path(path))) != digest:
        raise InputError(f"{path}: its SHA-256 is {found}, not the declared {digest}")
    return Path(path)


def download(address: str, digest: str | None) -> Path:
    import pooch
    import requests

    path = download_path(address)

    def fetch_whole(url: str, temporary: str, _: Any) -> None:
        pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=30)(url, temporary, None)
        if digest is None:  # with no hash to go by, an archive must at least unpack to its end
            with open_stream(temporary, False) as (stream, source), damage_named(address):
                while stream.read(2**24):
                    pass
                source.finished()

    try:
        pooch.retrieve(address, digest, path.name, path.parent, downloader=fetch_whole)
    except (requests.RequestException, ValueError) as error:
        cause = (
            "it is damaged, or has another hash"
            if isinstance(error, ValueError)
            else type(error).__name__
        )
        raise InputError(
            f"cannot download {address} ({cause}); get it by hand, and put it at {path}"
        ) from error
    return path
