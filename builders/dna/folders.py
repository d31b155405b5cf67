"""The networks of records or windows as a folder of files, and as a table of summaries."""

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ...core import Graph, InputError
from ..io.stored import save_graph

_UNSAFE = re.compile(r"[^A-Za-z0-9._-]|^[.-]")  # A leading dot hides, and a dash is an option.
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_LONGEST_STEM = 120  # File systems allow 255 bytes, and Windows little more for a whole path.


def summaries(named: Iterable[tuple[str, Graph]]) -> pd.DataFrame:
    """A row for each network: where it is from, and what was counted."""
    return pd.DataFrame([_summary(name, graph) for name, graph in named])


def save_networks(named: Iterable[tuple[str, Graph]], folder: Path) -> pd.DataFrame:
    """Store each network in a new or empty folder, and return `summaries` with the files' names.

    If any network fails, the folder stays empty.
    """
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            f"{folder}: name a new or empty folder, so that no old network is mixed in"
        )
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    taken: set[str] = set()
    with tempfile.TemporaryDirectory(prefix=".part", dir=folder) as drafts:
        for name, graph in named:
            file = _file_name(name, taken)
            save_graph(graph, Path(drafts, file))
            rows.append(_summary(name, graph) | {"network": file})
        for row in rows:
            Path(drafts, row["network"]).replace(folder / row["network"])
    return pd.DataFrame(rows)


def _summary(name: str, graph: Graph) -> dict[str, Any]:
    record = graph.provenance
    return {"name": name, **record["part"], **record["summary"], "links": graph.link_count}


def _file_name(name: str, taken: set[str]) -> str:
    """A name that is safe on every system, and is added to `taken`. Some systems ignore case."""
    wanted = _UNSAFE.sub("_", name)[:_LONGEST_STEM]
    if _WINDOWS_DEVICE.match(wanted):
        wanted = f"_{wanted}"
    stem = wanted
    while stem.lower() in taken:
        stem = f"{stem[:_LONGEST_STEM]}_{len(taken) + 1}" if stem == wanted else f"{stem}_"
    taken.add(stem.lower())
    return f"{stem}.npz"
