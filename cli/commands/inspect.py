"""The command `googlematrix inspect`."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from typer import echo

from ..options import Network, reads

_SHOWN_ROWS = 5
_SHOWN_CELLS = 8


@reads
def inspect(network: Network, reading: dict[str, Any]) -> None:
    """Show how a file is read and why, its first links, and the options that would change that."""
    from ...builders.dna.recognition import format_on_disk, sequence_format
    from ...builders.io.files import read_file
    from ...builders.read import graph_of_file, read_with_links
    from ...builders.tables.options import TABLE_OPTIONS, table_options
    from ...core import InputError
    from ...data import network as load

    is_dataset = network != "-" and not os.path.exists(network)
    if is_dataset or format_on_disk(network):
        _show_graph(load(network, **reading))
        return
    file = read_file(network)
    if sequence_format(file.content):
        _show_graph(graph_of_file(file, **reading))
        return
    table = {name: value for name, value in reading.items() if name in TABLE_OPTIONS}
    options = table_options(table)
    try:
        graph, links = read_with_links(file, options, reading.get("directed"))
    except InputError as error:
        _show_cells(file, options)
        _show_choices(getattr(error, "choices", ()), file, reading, with_refusals=True)
        raise
    has_later_steps = reading.keys() - {*table, "directed"}
    _show_graph(graph_of_file(file, **reading) if has_later_steps else graph)
    if links is not None:
        choices = list(links.alternatives)
        if "weight" in links.columns:
            choices.append(("the same, with the weight 1 for each row", {"weight": False}))
        if not links.undirected:
            choices.append(("the same, with each link both ways", {"directed": False}))
        _show_choices(choices, file, reading, with_refusals=False)


def _section(title: str, lines: Sequence[str]) -> None:
    from ...core.wording import printable

    if lines:
        echo("\n".join([f"{title}:", *(f"  {printable(line)}" for line in lines)]))


def _size(graph: Any) -> str:
    from ...core.wording import counted

    return f"{counted(graph.node_count, 'node')}, {counted(graph.link_count, 'link')}"


def _first_links(graph: Any) -> list[str]:
    """The first links, without making a table of them all."""
    links = graph.links
    shown = range(min(graph.link_count, _SHOWN_ROWS))
    sources = graph.labels[links.indptr.searchsorted(shown, side="right") - 1]
    targets = graph.labels[links.indices[: len(shown)]]
    return [f"{sources[at]} -> {targets[at]} ({links.data[at]:g})" for at in shown]


def _show_graph(graph: Any) -> None:
    from ...builders.preparation import attribute_match

    record = graph.provenance
    notes = record.get("reading", {})
    columns = record.get("options", {}).get("columns", {})
    _section("Network", [_size(graph), f"Made by the reader {record.get('builder', 'unknown')!r}."])
    _section("Evidence", notes.get("evidence", []))
    _section("Columns", [f"{role}: {column!r}" for role, column in columns.items()])
    _section("Attributes of the nodes", [str(name) for name in graph.attributes.columns])
    if match := attribute_match(graph):
        _section("Table of attributes", [match])
    _section("Set aside", notes.get("set_aside", []))
    _section("First links, with their weights", _first_links(graph))


def _show_cells(file: Any, options: Any) -> None:
    """Show how a table that is refused was split into cells, if it can be split at all."""
    from ...builders.formats.named import named_format
    from ...builders.io.stored import is_stored
    from ...builders.tables.table import open_grid
    from ...core import InputError

    if is_stored(file) or named_format(file):
        return
    with suppress(InputError):  # the error that is reported next says why
        grid = open_grid(file, options)
        lines = [
            f"{grid.unit} {line}, {len(cells)} cells: {cells[:_SHOWN_CELLS]}"
            for line, cells in grid.sample[:_SHOWN_ROWS]
        ]
        _section(
            f"First rows, split at {grid.separator!r}" if grid.separator else "First rows", lines
        )


def _show_choices(
    choices: Sequence[Any], file: Any, reading: dict[str, Any], *, with_refusals: bool
) -> None:
    """Try each choice, so as to show what it would give."""
    from ...builders.read import graph_of_file
    from ...core import InputError

    lines = []
    for form, settings in choices:
        try:
            graph = graph_of_file(file, **reading | settings)
            outcome = "; ".join([_size(graph), *_first_links(graph)[:2]])
        except InputError as error:
            if not with_refusals:
                continue
            outcome = f"refused: {error}"
        lines += [f"{_flags(settings)}: {form}", f"    {outcome}"]
    _section("Options that would change the reading", lines)


def _flags(settings: Mapping[str, Any]) -> str:
    """The settings as they are typed on the command line."""
    words = []
    for name, value in settings.items():
        if value is False:
            words.append("--undirected" if name == "directed" else f"--no-{name}")
        else:
            words.append(f"--{name}" if value is True else f"--{name} {value}")
    return " ".join(words)
