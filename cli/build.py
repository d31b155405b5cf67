"""`googlematrix build`: a domain's files to a stored network."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, Typer

from . import options
from .options import Direction, Sex, Synapses, Weights, with_groups

app = Typer(no_args_is_help=True, help="Build a network from a domain's files, and store it.")


def _npz(path: Path) -> Path:
    if path.suffix.lower() != ".npz":  # also keeps a slip from overwriting the input
        raise BadParameter("the name must end in .npz")
    return path


Stored = Annotated[Path, Option("--output", "-o", metavar="NETWORK.npz", callback=_npz)]


@app.command()
@with_groups(table=options.table)
def connectome(
    files: Annotated[list[str], Argument(metavar="INPUT...", help="The parts of one connectome.")],
    output: Stored,
    table: dict[str, Any],
    synapses: Synapses = "both",
    weights: Weights = "counts",
    direction: Direction = "signal",
    neurons: Annotated[
        str | None,
        Option(metavar="FILE|worm", help="Keep only this table's cells, or C. elegans's neurons."),
    ] = None,
    loops: Annotated[bool, Option(help="Keep links from a cell to itself.")] = True,
    sex: Sex = None,
) -> None:
    """A connectome: a list of pre, post, type and weight, or a labelled matrix."""
    from .. import builders, data
    from ..builders.scores import read_cells

    cells = data.worm_neurons() if neurons == "worm" else read_cells(neurons) if neurons else None
    graph = builders.connectome.build(
        [data.locate(file) for file in files],
        synapses=synapses,
        weights=weights or "counts",
        direction=direction,
        neurons=cells,
        loops=loops,
        sex=sex,
        **table,
    )
    builders.save_graph(graph, output)
    options.describe(output, graph)
