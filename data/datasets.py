"""Datasets by name, declared in TOML. See docs/datasets.md."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..builders.io.files import FilePath
from ..core import InputError
from .declarations import dataset_fields, read_entries
from .downloads import checked, download, download_path, is_address

FOLDER = Path(__file__).parent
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
        The names that the file declares. A wrong entry is left out, with a warning.

    Raises
    ------
    InputError
        If the file is not TOML.

    Examples
    --------
    >>> _ = Path("mine.toml").write_text('[mine]\\npaths = "links.csv"')
    >>> register("mine.toml")
    ['mine']
    """
    found = _read_own(path, _read(FOLDER / "datasets.toml"))
    _registered.append(Path(path).absolute())
    return list(_sound(found))


def declared() -> dict[str, Dataset]:
    """Gather the datasets that can be used, and warn of each wrong entry."""
    return _sound(_gathered())


def look_up(name: str) -> Dataset | None:
    """Find a dataset, if there is one. Only a fault in its own entry is an error."""
    found = _gathered().get(name)
    if isinstance(found, InputError):
        raise found
    return found


def names() -> list[str]:
    """List the known datasets: the bundled ones, and your own.

    Returns
    -------
    list of str
        The names that `load` takes. A wrong entry is left out, with a warning.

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
        If there is no such dataset, or its entry is wrong.

    Examples
    --------
    >>> describe("human-x").builder
    'dna'
    """
    dataset = look_up(name)
    if dataset is None:
        raise InputError(f"there is no dataset {name!r}{near_name(name)}")
    return dataset


def near_name(name: str) -> str:
    """Suggest the most similar name, as the end of a message, or return nothing."""
    from difflib import get_close_matches

    similar = get_close_matches(name, list(_gathered()), n=1)
    return f"; did you mean {similar[0]!r}?" if similar else ""


def _gathered() -> dict[str, Dataset | InputError]:
    """Read the entries: bundled, in ./datasets.toml, in GOOGLEMATRIX_DATASETS, and registered."""
    own = ["datasets.toml"] if os.path.isfile("datasets.toml") else []
    listed = filter(None, os.environ.get("GOOGLEMATRIX_DATASETS", "").split(os.pathsep))
    bundled = _read(FOLDER / "datasets.toml")
    found = dict(bundled)
    for path in (*own, *listed, *_registered):
        try:
            found |= _read_own(path, bundled)
        except (InputError, OSError) as error:
            warnings.warn(f"a file of datasets is left out: {error}", stacklevel=1)
    return found


def _read(path: FilePath) -> dict[str, Dataset | InputError]:
    """Read one file. A wrong entry becomes its error, which is raised when it is asked for."""
    folder = Path(path).absolute().parent
    found: dict[str, Dataset | InputError] = {}
    for name, entry in read_entries(path).items():
        try:
            found[name] = Dataset(name, **dataset_fields(entry, folder))
        except InputError as error:
            found[name] = InputError(f"{path}, [{name}]: {error}")
    return found


def _read_own(
    path: FilePath, bundled: Mapping[str, Dataset | InputError]
) -> dict[str, Dataset | InputError]:
    found = _read(path)
    for name, dataset in found.items():
        # The studies' claims rest on the bundled names meaning the bundled data.
        if bundled.get(name, dataset) != dataset:
            found[name] = InputError(
                f"{path}: {name!r} is a bundled dataset's name; choose another"
            )
    return found


def _sound(entries: Mapping[str, Dataset | InputError]) -> dict[str, Dataset]:
    for entry in entries.values():
        if isinstance(entry, InputError):
            warnings.warn(f"a dataset is left out: {entry}", stacklevel=1)
    return {name: entry for name, entry in entries.items() if isinstance(entry, Dataset)}
