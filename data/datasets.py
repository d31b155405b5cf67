"""Datasets by name."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from ..builders import connectome
from ..core import Graph
from ..core.checks import check_choice

_FOLDER = Path(__file__).parent
_BUILDERS = {"connectome": connectome.build}


@dataclass(frozen=True)
class Dataset:
    name: str
    description: str
    builder: str
    paths: tuple[Path, ...]
    citation: str

    @property
    def credit(self) -> dict[str, str]:
        return {"dataset": self.name, "citation": self.citation}


@cache
def _declared() -> dict[str, Dataset]:
    entries = tomllib.loads((_FOLDER / "datasets.toml").read_text(encoding="utf-8"))
    return {
        name: Dataset(name, **entry | {"paths": tuple(_FOLDER / path for path in entry["paths"])})
        for name, entry in entries.items()
    }


def names() -> list[str]:
    """The names that `load` takes."""
    return list(_declared())


def describe(name: str) -> Dataset:
    """A dataset's description, files and citation."""
    check_choice("the dataset", name, names())
    return _declared()[name]


def locate(name: str) -> str | Path:
    """The file of that name if there is one, or else the file of the dataset of that name."""
    return describe(name).paths[0] if name in names() and not Path(name).is_file() else name


def load(name: str, **options: Any) -> Graph:
    """Build a named dataset. `options` go to its builder, such as `connectome.build`."""
    dataset = describe(name)
    graph = _BUILDERS[dataset.builder](*dataset.paths, **options)
    return graph.with_provenance(graph.provenance | dataset.credit)


def wiring(name: str) -> connectome.Wiring:
    """A named connectome, with its synapses and gap junctions still apart."""
    dataset = describe(name)
    found = connectome.read_wiring(*dataset.paths)
    return replace(found, provenance=found.provenance | dataset.credit)


def worm_neurons() -> pd.DataFrame:
    """The neurons of both sexes of C. elegans, by name, with their `class` and finer `type`."""
    return pd.read_csv(_FOLDER / "worms" / "neurons.csv", index_col="cell", keep_default_na=False)
