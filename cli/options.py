"""Options that several commands share."""

import inspect
import operator
from collections.abc import Callable
from functools import reduce, wraps
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option, echo

Network = Annotated[
    str, Argument(metavar="FILE", help="An edge list, matrix or .npz, or a dataset's name.")
]
Out = Annotated[Path, Option("--out", metavar="DIR", help="The folder for the report.")]
Alpha = Annotated[float, Option(help="The chance of following a link.")]
Synapses = Annotated[
    Literal["both", "chemical", "gap"] | None, Option(help="The kinds of link to keep.")
]
Weights = Annotated[
    Literal["counts", "presence"] | None, Option(help="The file's weights, or 0 or 1 a kind.")
]
Direction = Annotated[
    Literal["signal", "reversed"] | None, Option(help="Pre to post, or post to pre.")
]
Sex = Annotated[Literal["hermaphrodite", "male"] | None, Option(help="In Cook's workbook.")]


def _walk_length(text: str) -> float | str:
    return text if text == "auto" else float(text)


WalkLength = Annotated[
    Any,
    Option("--k", "-k", parser=_walk_length, metavar="K|auto", help="The walk's mean length."),
]


def table(
    source: Annotated[
        str | None, Option(help="The sources' column: a name, or a number from 1.")
    ] = None,
    target: Annotated[str | None, Option(help="The targets' column.")] = None,
    weight: Annotated[str | None, Option(help="The weights' column.")] = None,
    no_weight: Annotated[bool, Option("--no-weight", help="Every row weighs 1.")] = False,
    kind: Annotated[str | None, Option(help="The column of link types.")] = None,
    no_kind: Annotated[bool, Option("--no-kind", help="Ignore link types.")] = False,
    header: Annotated[bool | None, Option(help="Whether the first row is a header.")] = None,
    sheet: Annotated[str | None, Option(help="A workbook's sheet.")] = None,
    separator: Annotated[str | None, Option(help="One character, 'tab' or 'space'.")] = None,
    comment: Annotated[str | None, Option(help="What opens a comment line; '' for none.")] = None,
    decimal: Annotated[str | None, Option(help="The decimal mark: '.' or ','.")] = None,
    encoding: Annotated[str | None, Option(help="If not UTF-8, such as cp1252.")] = None,
    merge_spellings: Annotated[
        bool | None, Option(help="Whether VD02 and vd2 are one node.")
    ] = None,
) -> dict[str, Any]:
    """The keywords of the table reader that were given."""

    def column(text: str | None) -> str | int | None:
        return int(text) if text and text.isdecimal() else text

    typed = {
        "source": column(source),
        "target": column(target),
        "weight": False if no_weight else column(weight),
        "kind": False if no_kind else column(kind),
        "header": header,
        "sheet": sheet,
        "separator": {"tab": "\t", r"\t": "\t", "space": " "}.get(separator or "", separator),
        "comment": comment,
        "decimal": decimal,
        "encoding": encoding,
        "merge_spellings": merge_spellings,
    }
    return given(**typed)


def graph_file(
    directed: Annotated[
        bool | None,
        Option("--directed/--undirected", help="Each row is one link, or a link both ways."),
    ] = None,
    names: Annotated[Path | None, Option(help="A file of node names.")] = None,
    adjacency: Annotated[
        bool | None, Option(help="Whether a row is a node and all its targets.")
    ] = None,
) -> dict[str, Any]:
    return given(directed=directed, names=names and str(names), adjacency=adjacency)


def given(**values: Any) -> dict[str, Any]:
    """Only what was typed, so that a dataset's own options hold otherwise."""
    return {name: value for name, value in values.items() if value is not None}


def words(
    word_length: Annotated[
        int | None, Option("--word-length", "-m", help="m; 6 by default.")
    ] = None,
    offsets: Annotated[
        Literal["every", "frame"] | None,
        Option(help="Count at every offset (the default), or in one frame."),
    ] = None,
    both_strands: Annotated[
        bool | None, Option("--both-strands", help="Count the reverse strand too.")
    ] = None,
    skip_masked: Annotated[
        bool | None, Option("--skip-masked", help="Skip lower-case bases.")
    ] = None,
) -> dict[str, Any]:
    return given(
        word_length=word_length, offsets=offsets, both_strands=both_strands, skip_masked=skip_masked
    )


def games(
    distance: Annotated[
        int | None, Option(help="How far a following move may be; 4 by default.")
    ] = None,
    link: Annotated[
        Literal["nearby", "next"] | None, Option(help="The first later move nearby, or the next.")
    ] = None,
    board_size: Annotated[int | None, Option(help="19 by default.")] = None,
    moves: Annotated[
        tuple[int, int] | None, Option(metavar="FIRST LAST", help="Only these moves.")
    ] = None,
    min_level: Annotated[str | None, Option(help="Of both players, such as 5d.")] = None,
    max_level: str | None = None,
    player: Annotated[str | None, Option(help="Either player's name.")] = None,
    since: Annotated[str | None, Option(help="A year or a date.")] = None,
    until: str | None = None,
    handicap: Annotated[int | None, Option(help="This many stones; 0 for even games.")] = None,
    strict: Annotated[
        bool | None, Option("--strict", help="Stop at a game that cannot be used.")
    ] = None,
) -> dict[str, Any]:
    return given(**locals())


def cluster(
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Work on this Dask scheduler's workers.")
    ] = None,
) -> dict[str, Any]:
    if not scheduler:
        return {}
    from ..builders.clusters import dask_executor

    return {"executor": dask_executor(scheduler)}


def output(
    format: Annotated[
        Literal["table", "csv", "json"] | None, Option(help="By default a table, or CSV with -o.")
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write to this file.")] = None,
) -> Callable[..., None]:
    """A function that prints a table. `most` rows are shown to people, and all to programs."""

    suffix = output.suffix.lower() if output else None
    if not format and suffix not in (None, "", ".csv", ".json", ".txt"):
        raise BadParameter(f"cannot write {suffix}; name it .csv or .json, or set --format")

    def show(result: Any, most: int | None = None) -> None:
        import sys

        from ..report import tables

        chosen = format or {None: "table", ".json": "json"}.get(suffix, "csv")
        if chosen == "table":
            content = tables.as_text(result.iloc[:most]).encode()
        else:
            content = tables.csv_bytes(result) if chosen == "csv" else tables.json_bytes(result)
        if output:
            tables.write_bytes(content, output)
        else:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()

    return show


def describe(name: object, graph: Any) -> None:
    """Say on standard error how a file was understood."""
    from ..report.tables import printable

    columns = graph.provenance.get("options", {}).get("columns", {})
    facts = columns | graph.provenance.get("summary", {})
    roles = "".join(
        f"; {name}: {value!r}" for name, value in facts.items() if isinstance(value, str | int)
    )
    echo(
        printable(f"{name}: {graph.node_count:,} nodes, {graph.link_count:,} links{roles}"),
        err=True,
    )


def load(name: str, reading: dict[str, Any]) -> Any:
    from ..data import network

    describe(name, graph := network(name, **reading))
    return graph


def node_labels(graph: Any, typed: list[str]) -> Any:
    """The labels that were typed, also where a stored network's labels are not text."""
    from ..core.labels import find_labels

    return graph.labels[find_labels(graph.labels.astype("str"), typed)]


def with_groups(**groups: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command each group's options; the group's result arrives under the group's name.

    A list of groups arrives as one merged dictionary.
    """
    parts = {name: each if isinstance(each, list) else [each] for name, each in groups.items()}
    members = {part: inspect.signature(part).parameters for each in parts.values() for part in each}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**given: Any) -> None:
            for name, each in parts.items():
                results = [
                    part(**{option: given.pop(option) for option in members[part]}) for part in each
                ]
                given[name] = reduce(operator.or_, results)
            command(**given)

        own = inspect.signature(command).parameters
        parameters = [parameter for name, parameter in own.items() if name not in groups]
        parameters += [parameter for group in members.values() for parameter in group.values()]
        keywords = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
        vars(run)["__signature__"] = inspect.Signature(keywords)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in keywords}
        return run

    return decorate


reads = with_groups(reading=[graph_file, table])
reads_and_shows = with_groups(show=output, reading=[graph_file, table])
