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
    """A named set of files, with the way to build a network from them.

    Attributes
    ----------
    name
        The name that `load` and the commands take.
    builder
        What reads the files: `"graph"`, `"connectome"`, `"dna"` or `"go"`.
    paths
        Web addresses, or paths on this machine.
    sha256
        The hash that each file must have, or None where any content will do.
    options
        Keywords for the builder.
    description
        What the data is, in one line.
    citation
        Whom to credit.
    species
        Which of the talk's species a genome is, such as `"HS"`.

    Examples
    --------
    >>> worm = describe("varshney-2011")
    >>> worm.builder, worm.is_here
    ('connectome', True)
    """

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
        """The name and the citation, as they go into a network's provenance."""
        named = {"dataset": self.name, "citation": self.citation}
        return {key: text for key, text in named.items() if text and not self.is_file}

    @property
    def is_here(self) -> bool:
        """Whether all its files are on this machine."""
        files = (download_path(path) if is_address(path) else Path(path) for path in self.paths)
        return all(file.exists() for file in files)

    def fetch(self) -> list[Path]:
        """Download the files that are missing, check their hashes, and return their paths."""
        return [
            download(path, digest) if is_address(path) else checked(path, digest)
            for path, digest in zip(self.paths, self.sha256, strict=True)
        ]


def register(path: FilePath) -> list[str]:
    """Make the datasets of a TOML file known by name, until Python exits.

    Parameters
    ----------
    path
        The file of declarations. See docs/datasets.md.

    Returns
    -------
    list of str
        The names that the file declares.

    Raises
    ------
    InputError
        If the file is not TOML, or a declaration is wrong.

    Examples
    --------
    >>> _ = Path("mine.toml").write_text('[mine]\\npaths = "links.csv"')
    >>> register("mine.toml")
    ['mine']
    """
    declared = read_declarations(path)
    _registered.append(Path(path).absolute())
    return list(declared)


def declared() -> dict[str, Dataset]:
    """Gather the datasets: bundled, in ./datasets.toml, in GOOGLEMATRIX_DATASETS, registered."""
    own = ["datasets.toml"] if os.path.isfile("datasets.toml") else []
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
    """List the known datasets: the bundled ones, and your own.

    Returns
    -------
    list of str
        The names that `load` takes.

    Raises
    ------
    InputError
        If one of your files of declarations is wrong.

    Examples
    --------
    >>> "varshney-2011" in names()
    True
    """
    return list(declared())


def describe(name: str) -> Dataset:
    """Look up a dataset, without downloading or building it.

    Parameters
    ----------
    name
        One of `names()`.

    Returns
    -------
    Dataset
        Its description, files, options and citation.

    Raises
    ------
    InputError
        If there is no such dataset.

    Examples
    --------
    >>> describe("human-x").builder
    'dna'
    """
    known = declared()
    if name not in known:
        raise InputError(f"there is no dataset {name!r}{near_name(name)}")
    return known[name]


def near_name(name: str) -> str:
    """Suggest the most similar name, as the end of a message, or return nothing."""
    from difflib import get_close_matches

    similar = get_close_matches(name, names(), n=1)
    return f"; did you mean {similar[0]!r}?" if similar else ""


def read_declarations(path: FilePath) -> dict[str, Dataset]:
    try:
        entries = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not TOML in UTF-8 ({error})") from None
    folder = Path(path).absolute().parent
    datasets = {}
    for name, entry in entries.items():
        try:
            datasets[name] = _dataset(name, _checked_keys(entry), folder)
        except InputError as error:
            raise InputError(f"{path}, [{name}]: {error}") from None
    return datasets


def _checked_keys(entry: Any) -> dict[str, Any]:
    """Check each value's type. Keys may have any letter case, and one text stands for a list."""
    if not isinstance(entry, dict):
        raise InputError("a dataset is a table, which opens with its [name]")
    values = {}
    for written_key, value in entry.items():
        key = written_key.lower()
        if key not in _KEYS:
            raise InputError(f"there is no key {key!r}; there are {', '.join(_KEYS)}")
        if _KEYS[key] is list and isinstance(value, str):
            value = [value]
        is_valid = isinstance(value, _KEYS[key])
        if is_valid and isinstance(value, list):
            is_valid = all(isinstance(item, str) for item in value)
        if not is_valid:
            expected = "a table" if key == "options" else "text"
            raise InputError(f"{key} must be {expected}, not {value!r}")
        values[key] = value
    return values


def _dataset(name: str, entry: dict[str, Any], folder: Path) -> Dataset:
    builder = entry.pop("builder", "graph").strip().lower()
    paths = entry.pop("paths", [])
    hashes = entry.pop("sha256", [""] * len(paths))
    if builder not in BUILDERS:
        raise InputError(f"builder must be one of {', '.join(BUILDERS)}, not {builder!r}")
    if not paths:
        raise InputError("it needs paths, which say where its files are")
    if builder == "graph" and len(paths) > 1:
        raise InputError("it needs paths to name one file, as the builder graph reads only one")
    if len(hashes) != len(paths):
        raise InputError("give one sha256 for each path, or none")
    if not all(path.isprintable() for path in paths):
        raise InputError("a path holds a control character; write Windows paths in 'single quotes'")
    options = entry.get("options", {})
    if isinstance(options.get("names"), str):
        options["names"] = _located(options["names"], folder)
    return Dataset(
        name,
        builder,
        paths=tuple(_located(path.strip(), folder) for path in paths),
        sha256=tuple(digest.strip().lower() or None for digest in hashes),
        **entry,
    )


def _located(path: str, folder: Path) -> str:
    """Take a relative path from the folder of the file that declares it."""
    if is_address(path):
        return path
    return str(folder / Path(path.replace("\\", "/")).expanduser())
