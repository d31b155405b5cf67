"""From a dataset's name, or a file's, to a network."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from .. import builders
from ..builders import connectome, read_graph, save_graph
from ..builders.io.files import FilePath, short_names
from ..builders.tables.node_tables import read_scores_or_graph
from ..builders.tables.options import TableKeywords
from ..core import Graph, InputError
from .datasets import FOLDER, Dataset, declared, describe, near_name
from .kept import kept_path

Input = FilePath | Dataset


def resolve(given: Input) -> Dataset:
    """A dataset by name, unless a file has that name; a file becomes a dataset with no builder."""
    if isinstance(given, Dataset):
        return given
    if isinstance(given, str) and not os.path.isfile(given) and given in (known := declared()):
        return known[given]
    return Dataset(os.fspath(given), "", (os.fspath(given),), (None,))


def inputs_for(builder: str | None, given: Input | Sequence[Input]) -> list[Dataset]:
    """`resolve` each input, and refuse a dataset of another domain."""
    if isinstance(given, Graph) or hasattr(given, "edges") or hasattr(given, "columns"):
        raise TypeError(f"expected files or datasets' names, not a {type(given).__name__}")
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
    return list(dataset.paths) if dataset.is_file else dataset.fetch()


def network(given: Input, **options: Any) -> Graph:
    """`load` a dataset, or `read_graph` a file."""
    if not (dataset := resolve(given)).is_file:
        return load(dataset, **options)
    if (
        not os.path.exists(dataset.name)
        and "." not in dataset.name
        and (hint := near_name(dataset.name))
    ):
        raise InputError(f"there is no file or dataset {dataset.name!r}{hint}")
    return read_graph(dataset.name, **options)


def scores_or_network(given: Input, measure: str, **options: Any) -> pd.Series | Graph:
    """`network`; but of a table of nodes, its column `measure`."""
    if (dataset := resolve(given)).is_file and os.path.exists(dataset.name):
        return read_scores_or_graph(dataset.name, measure, **options)
    return network(dataset, **options)


def named_networks(given: Input | Graph | Sequence[Input], **options: Any) -> dict[str, Graph]:
    """The network of each input, by a short name."""
    if isinstance(given, Graph):
        return {"your network": given}
    datasets = inputs_for(None, given)
    names = short_names(dataset.name for dataset in datasets)
    return {name: network(each, **options) for name, each in zip(names, datasets, strict=True)}


def one_network(given: Input | Graph | Sequence[Input], **options: Any) -> tuple[str, Graph]:
    if len(found := named_networks(given, **options)) != 1:
        raise InputError(f"this study takes one network, not {len(found)}")
    return found.popitem()


def build_together(builder: str, given: Sequence[Input], **options: Any) -> Graph:
    """One network from several files or datasets of one domain."""
    datasets = inputs_for(builder, given)
    if len(datasets) == 1 and not datasets[0].is_file:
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
        check_options(dataset, dataset.options)
    return dict(datasets[0].options) if datasets else {}


def load(name: str | Dataset, **options: Any) -> Graph:
    """Build a named dataset. `options` go to its builder, over the declared ones.

    A large dataset's network is kept, under a hash of its files, options and builders' code.
    """
    dataset = name if isinstance(name, Dataset) else describe(name)
    options, files = {**dataset.options, **options}, dataset.fetch()
    check_options(dataset, options)
    kept = kept_path(dataset.builder, files, options)
    graph = None
    if kept:
        with suppress(OSError, InputError):
            graph = read_graph(kept)
    if graph is None:
        graph = _builder(dataset)(files[0] if len(files) == 1 else files, **options)
        if kept:
            with suppress(OSError):  # a cache that cannot be written only costs time
                kept.parent.mkdir(parents=True, exist_ok=True)
                save_graph(graph, kept)
    return graph.with_provenance(graph.provenance | dataset.credit)


def _builder(dataset: Dataset) -> Callable[..., Graph]:
    return read_graph if dataset.builder == "graph" else getattr(builders, dataset.builder).build


def check_options(dataset: Dataset, options: Mapping[str, Any]) -> None:
    if not options:
        return
    known = list(inspect.signature(_builder(dataset)).parameters)[1:]
    if known[-1] == "table":
        known[-1:] = TableKeywords.__annotations__
    if unknown := [option for option in options if option not in known]:
        raise InputError(
            f"{dataset.name}: the builder {dataset.builder} has no option {unknown[0]!r}; it"
            f" has {', '.join(known)}"
        )


def wiring(given: Input, **options: Any) -> connectome.Wiring:
    """A connectome, with its synapses and gap junctions still apart."""
    (dataset,) = inputs_for("connectome", given)
    check_options(dataset, dataset.options)
    reading = {
        k: v for k, v in dataset.options.items() if k in (*TableKeywords.__annotations__, "sex")
    }
    found = connectome.read_wiring(files_of(dataset), **reading | options)
    return replace(found, provenance=found.provenance | dataset.credit)


def worm_neurons() -> pd.DataFrame:
    """The neurons of both sexes of C. elegans, by name, with their `class` and finer `type`."""
    return pd.read_csv(FOLDER / "worms" / "neurons.csv", index_col="cell", keep_default_na=False)
