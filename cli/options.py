"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from .groups import with_groups
from .networks import Reading
from .parts import output_of_parts
from .table_options import table

Network = Annotated[
    str,
    Argument(
        metavar="FILE", help="A network file, the name of a dataset, or - for standard input."
    ),
]
Out = Annotated[Path, Option("--out", metavar="DIR", help="The folder for the report.")]
Alpha = Annotated[
    float, Option(help="The damping factor: the chance of following a link, and not jumping.")
]
Synapses = Annotated[
    Literal["both", "chemical", "gap"] | None,
    Option(help="Keep chemical synapses, gap junctions, or both."),
]
Weights = Annotated[
    Literal["counts", "presence"] | None,
    Option(help="Use the file's counts, or count each kind of synapse as 0 or 1."),
]
Direction = Annotated[
    Literal["signal", "reversed"] | None,
    Option(help="Let links follow the signal (pre to post), or run against it."),
]
Sex = Annotated[
    Literal["hermaphrodite", "male"] | None,
    Option(help="Which animal to read from Cook's workbook."),
]


def _walk_length(text: str) -> float | str:
    return text if text == "auto" else float(text)


WalkLength = Annotated[
    Any,
    Option(
        "--k",
        "-k",
        parser=_walk_length,
        metavar="K|auto",
        help="The walk's mean length, or auto to choose it from the network.",
    ),
]


def graph_file(
    directed: Annotated[
        bool | None,
        Option(
            "--directed/--undirected",
            help="Take each row as one link, or as a link both ways. By default the file decides.",
        ),
    ] = None,
    names: Annotated[
        Path | None, Option(help="A file that gives a name to each node's id.")
    ] = None,
) -> dict[str, Any]:
    """Collect the options of `read_graph` that are not about the table itself."""
    return given(directed=directed, names=str(names) if names else None)


def annotations(
    attributes: Annotated[
        Path | None,
        Option(
            metavar="TABLE",
            help="A table with a row for each node. Its other columns become attributes.",
        ),
    ] = None,
    group_by: Annotated[
        str | None,
        Option(
            metavar="ATTRIBUTE",
            help="Merge the nodes that share this attribute, and use the network of the groups."
            " Instead, rank, balance, study dna and study go sum the nodes' scores by group.",
        ),
    ] = None,
) -> dict[str, Any]:
    """Collect the options that describe the nodes and group them."""
    return given(attributes=str(attributes) if attributes else None, group_by=group_by)


def weak_links(
    min_weight: Annotated[
        float | None,
        Option(min=0, help="Drop the links that weigh less than this, before any grouping."),
    ] = None,
) -> dict[str, Any]:
    """Collect the option that drops weak links."""
    return given(min_weight=min_weight)


def colours(
    colour_by: Annotated[
        str | None,
        Option(metavar="ATTRIBUTE", help="Colour the nodes in the figures by this attribute."),
    ] = None,
) -> dict[str, Any]:
    """Collect the option that colours a study's figures."""
    return given(colour_by=colour_by)


def listed_attributes(
    show_attributes: Annotated[
        bool,
        Option(
            "--show-attributes",
            help="Add the network's own attributes to a table of nodes, as --attributes does.",
        ),
    ] = False,
) -> bool:
    """Tell whether a table of nodes is to list the attributes that the network came with."""
    return show_attributes


def given(**values: Any) -> dict[str, Any]:
    """Keep only what was typed, so that a dataset's own options hold otherwise."""
    return {name: value for name, value in values.items() if value is not None}


def words(
    word_length: Annotated[
        int | None,
        Option("--word-length", "-m", help="The number of letters in a word of DNA; 6 by default."),
    ] = None,
    offsets: Annotated[
        Literal["every", "frame"] | None,
        Option(help="Count words at every offset (the default), or in one reading frame."),
    ] = None,
    both_strands: Annotated[
        bool | None, Option("--both-strands/--one-strand", help="Count the reverse strand too.")
    ] = None,
    skip_masked: Annotated[
        bool | None,
        Option("--skip-masked", help="Skip masked bases, which are written in lower case."),
    ] = None,
) -> dict[str, Any]:
    """Collect the options that say how the words of DNA are counted."""
    return given(
        word_length=word_length, offsets=offsets, both_strands=both_strands, skip_masked=skip_masked
    )


def games(
    distance: Annotated[
        int | None, Option(help="How many points away a linked move may be; 4 by default.")
    ] = None,
    link: Annotated[
        Literal["nearby", "next"] | None,
        Option(help="Link each move to the first later move nearby, or to the next move."),
    ] = None,
    board_size: Annotated[
        int | None, Option(help="Keep games on a board of this size; 19 by default.")
    ] = None,
    moves: Annotated[
        tuple[int, int] | None,
        Option(metavar="FIRST LAST", help="Use only this range of each game's moves."),
    ] = None,
    min_level: Annotated[
        str | None,
        Option(help="Keep games whose players are both at least this level, such as 5d."),
    ] = None,
    max_level: Annotated[
        str | None, Option(help="Keep games whose players are both at most this level.")
    ] = None,
    player: Annotated[str | None, Option(help="Keep games in which this person played.")] = None,
    side: Annotated[
        Literal["black", "white", "player", "opponent"] | None,
        Option(help="Count only the moves of one colour, of the --player, or of the opponents."),
    ] = None,
    since: Annotated[
        str | None, Option(help="Keep games played from this year or date on.")
    ] = None,
    until: Annotated[str | None, Option(help="Keep games played up to this year or date.")] = None,
    handicap: Annotated[
        int | None, Option(help="Keep games with this many handicap stones; 0 keeps even games.")
    ] = None,
    encoding: Annotated[
        str | None,
        Option(help="The encoding of games that declare none, such as gbk; UTF-8 by default."),
    ] = None,
    strict: Annotated[
        bool | None, Option("--strict", help="Stop at a game that cannot be used.")
    ] = None,
) -> dict[str, Any]:
    """Collect the options that choose games of Go, and link their moves."""
    return given(**locals())


def cluster(
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Send the work to the Dask scheduler at this address."),
    ] = None,
) -> dict[str, Any]:
    """Connect to a cluster, if one was named."""
    if not scheduler:
        return {}
    from ..builders.io.clusters import dask_executor

    return {"executor": dask_executor(scheduler)}


PREPARING = [annotations, weak_links]
READING = [*PREPARING, graph_file, table, words]

reads = with_groups(reading=READING)
reads_and_colours = with_groups(reading=[colours, *READING])


def reads_and_shows(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `reading`, for `load`, and `show`, which prints a table.

    If attributes were asked for, `show` adds those of the loaded networks to a table of nodes.
    """

    @wraps(command)
    def run(show: Any, reading: dict[str, Any], listed: bool, **own: Any) -> None:
        loading = Reading(reading, lists_attributes=listed or "attributes" in reading)

        def show_annotated(result: Any, *limit: Any, **keywords: Any) -> None:
            show(loading.annotated(result), *limit, **keywords)

        command(show=show_annotated, reading=loading, **own)

    return with_groups(show=output_of_parts, listed=listed_attributes, reading=READING)(run)
