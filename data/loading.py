"""From a dataset's name, or a file's, to a network."""

import inspect
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from .. import builders
from ..builders import connectome, read_graph, save_graph
from ..builders.files import FilePath
from ..builders.table import TableKeywords
from ..core import Graph, InputError
from .datasets import FOLDER, Dataset, declared, describe
from .kept import kept_path

Input = FilePath | Dataset


def resolve(given: Input) -> Dataset:
    """A dataset by name, unless a file has that name; a file becomes a dataset with no builder."""
    if isinstance(given, Dataset):
        return given
    if isinstance(given, str) and not os.path.isfile(given) and given in (known := declared()):
        return known[given]
    return Dataset(
        os.fspath(given),
        "",
        (os.path.abspath(given) if "://" in str(given) else os.fspath(given),),
        (None,),
    )


def inputs_for(builder: str | None, given: Input | Sequence[Input]) -> list[Dataset]:
    """`resolve` each input, and refuse a dataset of another domain."""
    found = [
        resolve(each)
        for each in ([given] if isinstance(given, str | os.PathLike | Dataset) else given)
    ]
    for dataset in found:
        if builder and dataset.builder not in ("", builder):
            raise InputError(
                f"{dataset.name} is a dataset for the builder {dataset.builder}, not {builder}"
            )
    return found


def files_of(dataset: Dataset) -> list[Any]:
    return dataset.fetch() if dataset.builder else list(dataset.paths)


def network(given: Input, **options: Any) -> Graph:
    """`load` a dataset, or `read_graph` a file."""
    dataset = resolve(given)
    return load(dataset, **options) if dataset.builder else read_graph(dataset.paths[0], **options)


def build_together(builder: str, given: Sequence[Input], **options: Any) -> Graph:
    """One network from several files or datasets of one domain."""
    datasets = inputs_for(builder, given)
    if len(datasets) == 1 and datasets[0].builder:
        return load(datasets[0], **options)
    files = [file for dataset in datasets for file in files_of(dataset)]
    return getattr(builders, builder).build(files, **shared_options(datasets) | options)


def shared_options(datasets: Sequence[Dataset]) -> dict[str, Any]:
    """The declared options of datasets that make one network, which must agree."""
    for other in datasets[1:]:
        if other.options != datasets[0].options:
            raise InputError(
                f"{datasets[0].name} and {other.name} have different options, so cannot be joined"
            )
    for dataset in datasets:
        if dataset.builder:
            _builder(dataset, dict(dataset.options))
    return dict(datasets[0].options) if datasets else {}


def load(name: str | Dataset, **options: Any) -> Graph:
    """Build a named dataset. `options` go to its builder, over the declared ones.

    A large dataset's network is kept, under a hash of its files, its options and the builders'
    code.
    """
    dataset = name if isinstance(name, Dataset) else describe(name)
    options, files = {**dataset.options, **options}, dataset.fetch()
    build = _builder(dataset, options)
    kept = kept_path(dataset.builder, files, options)
    graph = None
    if kept:
        with suppress(OSError, InputError):
            graph = read_graph(kept)
    if graph is None:
        graph = build(files[0] if len(files) == 1 else files, **options)
        if kept:
            with suppress(OSError):  # a cache that cannot be written only costs time
                kept.parent.mkdir(parents=True, exist_ok=True)
                save_graph(graph, kept)
    return graph.with_provenance(graph.provenance | dataset.credit)


def _builder(dataset: Dataset, options: dict[str, Any]) -> Callable[..., Graph]:
    build = read_graph if dataset.builder == "graph" else getattr(builders, dataset.builder).build
    known = list(inspect.signature(build).parameters)[1:]
    known = [name for name in known if name != "table"] + list(TableKeywords.__annotations__) * (
        "table" in known
    )
    for option in options.keys() - known:
        raise InputError(
            f"{dataset.name}: the builder {dataset.builder} has no option {option!r}; it"
            f" has {', '.join(known)}"
        )
    return build


def wiring(given: Input, **options: Any) -> connectome.Wiring:
    """A connectome, with its synapses and gap junctions still apart."""
    (dataset,) = inputs_for("connectome", given)
    reading = {
        k: v for k, v in dataset.options.items() if k in (*TableKeywords.__annotations__, "sex")
    }
    found = connectome.read_wiring(files_of(dataset), **reading | options)
    return replace(found, provenance=found.provenance | (dataset.credit if dataset.builder else {}))


def worm_neurons() -> pd.DataFrame:
    """The neurons of both sexes of C. elegans, by name, with their `class` and finer `type`."""
    return pd.read_csv(FOLDER / "worms" / "neurons.csv", index_col="cell", keep_default_na=False)
