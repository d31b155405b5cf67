"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from .groups import with_groups
from .output import output

Network = Annotated[
    str, Argument(metavar="FILE", help="An edge list, matrix or .npz, a dataset's name, or -.")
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
    matrix: Annotated[
        bool | None, Option(help="Whether the table is a matrix, and not a list of links.")
    ] = None,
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

    if (weight and no_weight) or (kind and no_kind):
        raise BadParameter("a column cannot be both chosen and switched off")
    typed = {
        "source": column(source),
        "target": column(target),
        "weight": False if no_weight else column(weight),
        "kind": False if no_kind else column(kind),
        "header": header,
        "matrix": matrix,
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
        bool | None, Option("--both-strands/--one-strand", help="Count the reverse strand too.")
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
    from ..builders.io.clusters import dask_executor

    return {"executor": dask_executor(scheduler)}


reads = with_groups(reading=[graph_file, table])
reads_and_shows = with_groups(show=output, reading=[graph_file, table])
