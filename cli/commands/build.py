"""`googlematrix build`: a domain's files to a stored network."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, Typer

from .. import options
from ..groups import with_groups
from ..networks import describe
from ..options import Direction, Sex, Synapses, Weights

app = Typer(no_args_is_help=True, help="Build a network from a domain's files, and store it.")


def _npz(path: Path) -> Path:
    if path.suffix.lower() != ".npz":
        raise BadParameter("the name must end in .npz")
    return path


Stored = Annotated[Path, Option("--output", "-o", metavar="NETWORK.npz", callback=_npz)]


@app.command()
@with_groups(table=options.table)
def connectome(
    files: Annotated[list[str], Argument(metavar="INPUT...", help="The parts of one connectome.")],
    output: Stored,
    table: dict[str, Any],
    synapses: Synapses = None,
    weights: Weights = None,
    direction: Direction = None,
    neurons: Annotated[
        str | None,
        Option(metavar="FILE|worm", help="Keep only this table's cells, or C. elegans's neurons."),
    ] = None,
    loops: Annotated[bool | None, Option(help="Keep links from a cell to itself.")] = None,
    sex: Sex = None,
) -> None:
    """A connectome: a list of pre, post, type and weight, or a labelled matrix.

    By default: both kinds of synapse, the file's counts, the signal's direction, and loops.
    """
    from ... import data
    from ...builders.tables.node_tables import read_cells

    cells = data.worm_neurons() if neurons == "worm" else read_cells(neurons) if neurons else None
    choices = {"synapses": synapses, "weights": weights, "direction": direction, "loops": loops}
    _build("connectome", files, output, table | options.given(neurons=cells, sex=sex, **choices))


@app.command()
@with_groups(settings=[options.words, options.cluster])
def dna(
    files: Annotated[
        list[str],
        Argument(metavar="INPUT...", help="The files of one genome, or - for standard input."),
    ],
    output: Stored,
    settings: dict[str, Any],
) -> None:
    """A word network, from FASTA, FASTQ, GenBank, EMBL or 2bit."""
    _build("dna", files, output, settings)


@app.command()
@with_groups(settings=[options.games, options.cluster])
def go(
    files: Annotated[
        list[str], Argument(metavar="INPUT...", help="SGF files, folders or archives.")
    ],
    output: Stored,
    settings: dict[str, Any],
    network: Annotated[int | None, Option(min=1, max=3, help="1, the default, 2 or 3.")] = None,
) -> None:
    """A network of plaquettes, from games of Go."""
    _build("go", files, output, settings | options.given(network=network))


def _build(builder: str, inputs: list[str], output: Path, settings: dict[str, Any]) -> None:
    from ...builders import save_graph
    from ...data.loading import build_together

    save_graph(graph := build_together(builder, inputs, **settings), output)
    describe(output, graph)
