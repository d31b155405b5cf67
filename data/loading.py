"""From a dataset's name, or a file's, to a network."""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from .. import builders
from ..builders import connectome, read_graph, save_graph
from ..builders.dna.direct import refuse_table_options, split_words
from ..builders.dna.recognition import format_on_disk
from ..builders.io.files import FilePath, short_names
from ..builders.preparation import Preparation, split_preparation
from ..builders.tables.node_tables import read_scores_or_graph
from ..builders.tables.options import TABLE_OPTIONS
from ..core import Graph, InputError
from .datasets import FOLDER, Dataset, describe, look_up, near_name
from .kept import kept_path

Input = FilePath | Dataset


def resolve(given: Input) -> Dataset:
    """Look a dataset up, unless a file has that name. A file becomes a dataset with no builder."""
    if isinstance(given, Dataset):
        return given
    if isinstance(given, str) and not os.path.isfile(given):
        dataset = look_up(given)
        if dataset:
            return dataset
    return Dataset(os.fspath(given), "", (os.fspath(given),), (None,))


def inputs_for(builder: str | None, given: Input | Sequence[Input]) -> list[Dataset]:
    """`resolve` each input, and refuse a dataset of another domain."""
    if isinstance(given, Graph) or hasattr(given, "edges") or hasattr(given, "columns"):
        raise TypeError(f"expected files or datasets' names, not a {type(given).__name__}")
    if isinstance(given, str | os.PathLike | Dataset):
        given = [given]
    found = [resolve(each) for each in given]
    for dataset in found:
        if builder and dataset.builder not in ("", builder):
            raise InputError(
                f"{dataset.name} is a dataset for the builder {dataset.builder}, not {builder}"
            )
    return found


def files_of(dataset: Dataset) -> list[Any]:
    return list(dataset.paths) if dataset.is_file else dataset.fetch()


def network(given: Input, **options: Any) -> Graph:
    """Get a network from either a dataset's name or a file.

    Parameters
    ----------
    given
        A dataset or its name, for `load`, or a file, for `read_graph`, which also takes
        sequences. If a file has the name of a dataset, the file is read.
    **options
        Keywords for `load` or `read_graph`.

    Returns
    -------
    Graph
        The network.

    Raises
    ------
    InputError
        If the input cannot be read as a network.

    Examples
    --------
    >>> network("varshney-2011").node_count
    279
    """
    dataset = resolve(given)
    if not dataset.is_file:
        return load(dataset, **options)
    may_be_misspelt_name = "." not in dataset.name and not os.path.exists(dataset.name)
    hint = near_name(dataset.name) if may_be_misspelt_name else ""
    if hint:
        raise InputError(f"there is no file or dataset {dataset.name!r}{hint}")
    return read_graph(dataset.name, **options)


def scores_or_network(given: Input, measure: str, **options: Any) -> pd.Series | Graph:
    """Read the column `measure` of a table of nodes, or any other input as a network."""
    dataset = resolve(given)
    if dataset.is_file and os.path.exists(dataset.name) and not format_on_disk(dataset.name):
        found = read_scores_or_graph(dataset.name, measure, **options)
        if isinstance(found, pd.Series) and options.keys() & {"group_by", "min_weight"}:
            raise InputError(f"{dataset.name}: a table of scores has no links to drop or to merge")
        return found
    return network(dataset, **options)


def named_networks(given: Input | Graph | Sequence[Input], **options: Any) -> dict[str, Graph]:
    """Get the network of each input, under a short name."""
    if isinstance(given, Graph):
        preparation, _ = split_preparation(options)
        return {"your network": preparation.apply(given)}
    datasets = inputs_for(None, given)
    names = short_names(dataset.name for dataset in datasets)
    return {name: network(each, **options) for name, each in zip(names, datasets, strict=True)}


def one_network(given: Input | Graph | Sequence[Input], **options: Any) -> tuple[str, Graph]:
    """Get the name and the network of a study's only input."""
    found = named_networks(given, **options)
    if len(found) != 1:
        raise InputError(f"this study takes one network, not {len(found)}")
    return found.popitem()


def build_together(builder: str, given: Sequence[Input], **options: Any) -> Graph:
    """Build one network from several files or datasets of one domain."""
    datasets = inputs_for(builder, given)
    if len(datasets) == 1 and not datasets[0].is_file:
        return load(datasets[0], **options)
    files = [file for dataset in datasets for file in files_of(dataset)]
    preparation, options = _split_for(builder, shared_options(datasets) | options)
    graph = getattr(builders, builder).build(files, **options)
    return preparation.apply(graph)


def networks_of_parts(
    given: Sequence[Input],
    *,
    window: int | None,
    step: int | None,
    keep_empty: bool = False,
    **options: Any,
) -> Iterator[tuple[str, Graph]]:
    """Yield the name and the network of each record or window of some files or datasets of DNA."""
    from ..builders.dna.parts import networks

    datasets = inputs_for("dna", given)
    files = [file for dataset in datasets for file in files_of(dataset)]
    preparation, options = split_preparation(shared_options(datasets) | options)
    words, others = split_words(options)
    refuse_table_options(datasets[0].name, others)
    for name, graph in networks(files, window=window, step=step, keep_empty=keep_empty, **words):
        yield name, preparation.apply(graph)


def _split_for(builder: str, options: Mapping[str, Any]) -> tuple[Preparation, dict[str, Any]]:
    """Part the steps that follow the building of a network from the builder's own options."""
    preparation, own = split_preparation(options)
    if builder == "connectome" and preparation.min_weight is not None:
        # Only the builder still knows the counts, if the weights are to be presence.
        own["min_weight"] = preparation.min_weight
        preparation = replace(preparation, min_weight=None)
    return preparation, own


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
    """Build the network of a named dataset, downloading its files if need be.

    A large network is kept in the cache, and reused while its files, its options and the
    code that built it stay the same.

    Parameters
    ----------
    name
        One of `names()`, or a `Dataset`.
    **options
        Keywords for the dataset's builder. They override those that the dataset declares.
        Every dataset also takes `attributes`, `min_weight` and `group_by`, as `read_graph` does.

    Returns
    -------
    Graph
        The network, with the dataset's name and citation in its provenance.

    Raises
    ------
    InputError
        If the dataset or an option is unknown, or a file cannot be fetched or has another hash.

    Examples
    --------
    >>> worm = load("varshney-2011", synapses="chemical")
    >>> worm.node_count, worm.provenance["dataset"]
    (279, 'varshney-2011')
    """
    dataset = name if isinstance(name, Dataset) else describe(name)
    preparation, options = _split_for(dataset.builder, {**dataset.options, **options})
    files = dataset.fetch()
    check_options(dataset, options)
    graph = preparation.apply(_kept_or_built(dataset, files, options))
    return graph.with_provenance(graph.provenance | dataset.credit)


def _kept_or_built(dataset: Dataset, files: list[Path], options: dict[str, Any]) -> Graph:
    kept = kept_path(dataset.builder, files, options)
    if kept:
        with suppress(OSError, InputError):  # it is not there yet, or it is damaged
            return read_graph(kept)
    graph = _builder(dataset)(files[0] if len(files) == 1 else files, **options)
    if kept:
        with suppress(OSError):  # a cache that cannot be written only costs time
            kept.parent.mkdir(parents=True, exist_ok=True)
            save_graph(graph, kept)
    return graph


def _builder(dataset: Dataset) -> Callable[..., Graph]:
    return read_graph if dataset.builder == "graph" else getattr(builders, dataset.builder).build


def check_options(dataset: Dataset, options: Mapping[str, Any]) -> None:
    """Refuse an option that the dataset's builder does not take."""
    if not options:
        return
    known = list(inspect.signature(_builder(dataset)).parameters)[1:]
    if "table" in known:  # `**table` stands for all the options of the table reader
        known.remove("table")
        known += TABLE_OPTIONS
    if unknown := [option for option in options if option not in known]:
        raise InputError(
            f"{dataset.name}: the builder {dataset.builder} has no option {unknown[0]!r}; it"
            f" has {', '.join(known)}"
        )


def wiring(given: Input, **options: Any) -> connectome.Wiring:
    """Read a connectome, and keep its chemical synapses and gap junctions apart.

    Parameters
    ----------
    given
        A dataset, its name, or a file.
    **options
        Keywords for `connectome.read_wiring`.

    Returns
    -------
    Wiring
        The two matrices. Its method `to_graph` makes a network of them.

    Raises
    ------
    InputError
        If the input is not a connectome.

    Examples
    --------
    >>> wiring("varshney-2011").chemical.shape
    (279, 279)
    """
    (dataset,) = inputs_for("connectome", given)
    check_options(dataset, dataset.options)
    reading = {
        name: value for name, value in dataset.options.items() if name in (*TABLE_OPTIONS, "sex")
    }
    found = connectome.read_wiring(files_of(dataset), **reading | options)
    return replace(found, provenance=found.provenance | dataset.credit)


def worm_neurons() -> pd.DataFrame:
    """List the neurons of both sexes of C. elegans.

    Returns
    -------
    DataFrame
        One row for each neuron, indexed by name, with its `class` and its finer `type`.

    Examples
    --------
    >>> "AVAL" in worm_neurons().index
    True
    """
    return pd.read_csv(FOLDER / "worms" / "neurons.csv", index_col="cell", keep_default_na=False)
