"""The command `googlematrix history`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..networks import load
from ..options import Alpha, reads_and_shows
from ..output import ROWS_SHOWN
from ..parts import Parts, takes_parts

_MOVERS_DRAWN = 8  # more lines than this are hard to tell apart


@reads_and_shows
@takes_parts
def history(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Networks, in the order of time.")
    ],
    show: Callable[..., None],
    reading: dict[str, Any],
    parts: Parts | None,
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

    if parts:
        steps = _remembered(parts.load(files, reading), reading)
    else:
        steps = zip(short_names(files), (load(file, reading) for file in files), strict=True)
    found = core.rank_history(steps, alpha=alpha)
    moved = found.movers(movers or _MOVERS_DRAWN)
    if plot:
        with report.figure_file(plot) as ax:
            report.plot_history(found.K.loc[moved.index], ax=ax)
    if movers:
        show(moved, movers)
    elif parts:
        table = found.table().rename(columns={"step": parts.noun})
        show(table.set_index([parts.noun, "node"]), ROWS_SHOWN, parts)
    else:
        show(found.table(), ROWS_SHOWN)


def _remembered(steps: Iterator[tuple[str, Any]], reading: Any) -> Iterator[tuple[str, Any]]:
    """Pass the steps on, and keep their attributes for the table."""
    for name, graph in steps:
        reading.remember(graph)
        yield name, graph
