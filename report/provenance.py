"""What a report was made from, as it is written to `provenance.json`."""

import hashlib
import json
import os
import platform
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

_PACKAGES = ("googlematrix", "numpy", "scipy", "pandas", "numba", "pyarrow", "matplotlib")


@dataclass
class Provenance:
    """The record that grows with a report. Only a study fills in `call`, to be run again."""

    parameters: dict[str, Any]
    seeds: dict[str, int]
    inputs: list[dict[str, Any]] = field(default_factory=list)
    networks: dict[str, Any] = field(default_factory=dict)
    call: dict[str, Any] | None = None

    def as_json(
        self, title: str, figures: str, index: str, files: Mapping[str, bytes], folder: Path
    ) -> bytes:
        """Make the record of a report whose other files are about to be written to `folder`."""
        record = {
            "title": title,
            "call": self.call,
            "figures": figures,
            "index": index,
            "inputs": self.inputs,
            "networks": self.networks,
            "parameters": self.parameters,
            "seeds": self.seeds,
            "versions": versions(),
            "outputs": {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
        }
        return json.dumps(record, indent=2, default=partial(_plain, folder=folder)).encode() + b"\n"


def versions() -> dict[str, str]:
    """The versions of Python and of the packages that results depend on."""
    packages = {package: version(package) for package in _PACKAGES}
    return {"python": platform.python_version(), **packages}


def _plain(value: Any, folder: Path) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Path) and value.is_absolute():
        return _seen_from(folder, value)
    return str(value)


def _seen_from(folder: Path, path: Path) -> str:
    """The way from the folder to the path. It hides the folders above both, and moves with them."""
    try:
        return Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:  # On Windows, no way leads from one drive to another.
        return path.as_posix()
