"""`googlematrix build`: a domain's files to a stored network."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, Typer

from .. import options
from ..groups import with_groups
from ..networks import describe
from ..options import Direction, Sex, Synapses, Weights
from ..output import output as printer
from ..parts import Parts, chosen_parts
from ..startup import postpone_unused_imports

app = Typer(
    no_args_is_help=True, help="Build and store a network of neurons, DNA words or Go moves."
)

_TABLE_SUFFIXES = (".csv", ".tsv", ".json")


def npz_name(path: Path) -> Path:
    if path.suffix.lower() != ".npz":
        raise BadParameter("the name must end in .npz")
    return path


Stored = Annotated[
    Path,
    Option("--output", "-o", metavar="NETWORK.npz", callback=npz_name, help="The file to write."),
]


@app.command()
@with_groups(table=[*options.PREPARING, options.table])
def connectome(
    files: Annotated[list[str], Argument(metavar="INPUT...", help="The parts of one connectome.")],
    output: Stored,
    table: dict[str, Any],
    synapses: Synapses = None,
    weights: Weights = None,
    direction: Direction = None,
    neurons: Annotated[
        str | None,
        Option(
            metavar="FILE|worm",
            help="Keep only the cells in this file, or with 'worm' the neurons of C. elegans.",
        ),
    ] = None,
    loops: Annotated[bool | None, Option(help="Keep links from a cell to itself.")] = None,
    sex: Sex = None,
) -> None:
    """Build a connectome from a list of pre, post, type and weight, or from a labelled matrix.

    By default it has both kinds of synapse, with the file's counts, in the direction of the
    signal, and keeps the links from a cell to itself.
    """
    cells = _cells(neurons)
    choices = {"synapses": synapses, "weights": weights, "direction": direction, "loops": loops}
    _build("connectome", files, output, table | options.given(neurons=cells, sex=sex, **choices))


@app.command()
@with_groups(parts=chosen_parts, settings=[options.words, *options.PREPARING, options.cluster])
def dna(
    files: Annotated[
        list[str],
        Argument(metavar="INPUT...", help="The files of one genome, or - for standard input."),
    ],
    output: Annotated[
        Path,
        Option(
            "--output",
            "-o",
            metavar="NETWORK.npz",
            help="The file to write. For records or windows, a new folder for their networks, or"
            " a .csv, .tsv or .json file for only a summary of each.",
        ),
    ],
    parts: Parts | None,
    settings: dict[str, Any],
) -> None:
    """Build a network of DNA words from FASTA, FASTQ, GenBank, EMBL or 2bit files."""
    if parts:
        _build_parts(files, output, parts, settings)
    else:
        _build("dna", files, npz_name(output), settings)


@app.command()
@with_groups(settings=[options.games, *options.PREPARING, options.cluster])
def go(
    files: Annotated[
        list[str], Argument(metavar="INPUT...", help="SGF files, folders or archives.")
    ],
    output: Stored,
    settings: dict[str, Any],
    network: Annotated[
        int | None,
        Option(
            min=1,
            max=3,
            help="A node is a 3 x 3 shape (1, the default), also with atari (2), or a diamond (3).",
        ),
    ] = None,
) -> None:
    """Build a network of moves from games of Go. A node is the shape around a move."""
    _build("go", files, output, settings | options.given(network=network))


def _cells(neurons: str | None) -> Any:
    from ... import data
    from ...builders.tables.node_tables import read_cells

    if neurons == "worm":
        return data.worm_neurons()
    return read_cells(neurons) if neurons else None


def _build_parts(inputs: list[str], output: Path, parts: Parts, settings: dict[str, Any]) -> None:
    postpone_unused_imports()
    from ...builders.dna.folders import save_networks, summaries

    suffix = output.suffix.lower()
    if suffix == ".npz":
        raise BadParameter(
            f"each {parts.noun} has its own network, so name a folder or a .csv file"
        )
    if suffix in _TABLE_SUFFIXES:
        table = summaries(parts.load(inputs, settings | {"keep_empty": True}))
    else:
        table = save_networks(parts.load(inputs, settings), output)
        output = output / "summary.csv"
    printer(output=output)(table)


def _build(builder: str, inputs: list[str], output: Path, settings: dict[str, Any]) -> None:
    postpone_unused_imports()
    from ...builders import save_graph
    from ...data.loading import build_together

    graph = build_together(builder, inputs, **settings)
    save_graph(graph, output)
    describe(output, graph)
