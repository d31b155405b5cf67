"""The command `googlematrix history`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..networks import load
from ..options import Alpha, reads_and_shows
from ..output import ROWS_SHOWN

_MOVERS_DRAWN = 8  # more lines than this are hard to tell apart


@reads_and_shows
def history(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Networks, in the order of time.")
    ],
    show: Callable[..., None],
    reading: dict[str, Any],
    alpha: Alpha = 0.85,
    movers: Annotated[
        int | None, Option(min=1, help="Print only this many nodes: those whose rank moved most.")
    ] = None,
    plot: Annotated[
        Path | None,
        Option(help="Also draw the nodes that moved most, in a .png, .pdf or .svg file."),
    ] = None,
) -> None:
    """Follow each node's ranks K and K* through a series of networks."""
    from ... import core, report
    from ...builders.io.files import short_names

    graphs = (load(file, reading) for file in files)
    found = core.rank_history(zip(short_names(files), graphs, strict=True), alpha=alpha)
    moved = found.movers(movers or _MOVERS_DRAWN)
    if plot:
        with report.figure_file(plot) as ax:
            report.plot_history(found.K.loc[moved.index], ax=ax)
    show(moved if movers else found.table(), movers or ROWS_SHOWN)
