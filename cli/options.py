"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from .groups import with_groups
from .output import output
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


def given(**values: Any) -> dict[str, Any]:
    """Keep only what was typed, so that a dataset's own options hold otherwise."""
    return {name: value for name, value in values.items() if value is not None}


def words(
    word_length: Annotated[
        int | None,
        Option("--word-length", "-m", help="The number of letters in a word; 6 by default."),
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


reads = with_groups(reading=[graph_file, table])
reads_and_shows = with_groups(show=output, reading=[graph_file, table])
