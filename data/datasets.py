"""Datasets by name, declared in TOML. See docs/datasets.md."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..builders.io.files import FilePath
from ..core import InputError
from .downloads import checked, download, download_path, is_address

FOLDER = Path(__file__).parent
BUILDERS = ("graph", "connectome", "dna", "go")
_KEYS = {
    "builder": str,
    "paths": list,
    "sha256": list,
    "options": dict,
    "description": str,
    "citation": str,
    "species": str,
}
_registered: list[Path] = []


@dataclass(frozen=True)
class Dataset:
    """One table of a TOML file. `paths` are addresses, or paths on this machine."""

    name: str
    builder: str
    paths: tuple[str, ...]
    sha256: tuple[str | None, ...]
    options: Mapping[str, Any] = field(default_factory=dict)
    description: str = ""
    citation: str = ""
    species: str = ""

    @property
    def is_file(self) -> bool:
        """Whether this only stands for a file that was named in a dataset's place."""
        return not self.builder

    @property
    def credit(self) -> dict[str, str]:
        named = {"dataset": self.name, "citation": self.citation}
        return {key: text for key, text in named.items() if text and not self.is_file}

    @property
    def is_here(self) -> bool:
        """Whether all its files are on this machine."""
        return all((download_path(p) if is_address(p) else Path(p)).exists() for p in self.paths)

    def fetch(self) -> list[Path]:
        """Its files, downloaded where needed and checked against their hashes."""
        pairs = zip(self.paths, self.sha256, strict=True)
        return [(download if is_address(path) else checked)(path, digest) for path, digest in pairs]


def register(path: FilePath) -> list[str]:
    """Make the datasets of a TOML file known by name, and return those names."""
    declared = read_declarations(path)
    _registered.append(Path(path).absolute())
    return list(declared)


def declared() -> dict[str, Dataset]:
    """The bundled datasets; those in ./datasets.toml and GOOGLEMATRIX_DATASETS; the registered."""
    own = [path for path in [Path("datasets.toml")] if path.is_file()]
    listed = filter(None, os.environ.get("GOOGLEMATRIX_DATASETS", "").split(os.pathsep))
    bundled = read_declarations(FOLDER / "datasets.toml")
    found = dict(bundled)
    for path in (*own, *listed, *_registered):
        for name, dataset in read_declarations(path).items():
            # The studies' claims rest on the bundled names meaning the bundled data.
            if bundled.get(name, dataset) != dataset:
                raise InputError(f"{path}: {name!r} is a bundled dataset's name; choose another")
            found[name] = dataset
    return found


def names() -> list[str]:
    """The names that `load` takes."""
    return list(declared())


def describe(name: str) -> Dataset:
    """A dataset's description, files and citation."""
    if name not in (known := declared()):
        raise InputError(f"there is no dataset {name!r}{near_name(name)}")
    return known[name]


def near_name(name: str) -> str:
    """A hint to end a message with, or nothing."""
    from difflib import get_close_matches

    return "".join(f"; did you mean {near!r}?" for near in get_close_matches(name, names(), 1))


def read_declarations(path: FilePath) -> dict[str, Dataset]:
    try:
        entries = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not TOML in UTF-8 ({error})") from None
    return {name: _dataset(path, name, entry) for name, entry in entries.items()}


def _dataset(file: FilePath, name: str, entry: Any) -> Dataset:
    def fault(cause: str) -> InputError:
        return InputError(f"{file}, [{name}]: {cause}")

    if not isinstance(entry, dict):
        raise fault("a dataset is a table, which opens with its [name]")
    entry = {key.lower(): value for key, value in entry.items()}
    for key, value in entry.items():
        if key not in _KEYS:
            raise fault(f"there is no key {key!r}; there are {', '.join(_KEYS)}")
        if _KEYS[key] is list and isinstance(value, str):
            entry[key] = value = [value]
        texts = not isinstance(value, list) or all(isinstance(item, str) for item in value)
        if not (isinstance(value, _KEYS[key]) and texts):
            raise fault(f"{key} must be {'a table' if key == 'options' else 'text'}, not {value!r}")
    builder, paths = entry.pop("builder", "graph").strip().lower(), entry.pop("paths", [])
    hashes = [digest.strip().lower() or None for digest in entry.pop("sha256", [""] * len(paths))]
    if builder not in BUILDERS:
        raise fault(f"builder must be one of {', '.join(BUILDERS)}, not {builder!r}")
    if not paths or len(hashes) != len(paths) or (builder == "graph" and len(paths) > 1):
        raise fault(
            "it needs paths (one, for the builder graph), and either no sha256 or one a path"
        )
    if not all(path.isprintable() for path in paths):
        raise fault("a path holds a control character; write Windows paths in 'single quotes'")
    folder = Path(file).absolute().parent

    def placed(path: str) -> str:
        return (
            path if is_address(path) else str(folder / Path(path.replace("\\", "/")).expanduser())
        )

    if isinstance(entry.get("options", {}).get("names"), str):
        entry["options"]["names"] = placed(entry["options"]["names"])
    return Dataset(
        name, builder, tuple(placed(path.strip()) for path in paths), tuple(hashes), **entry
    )
