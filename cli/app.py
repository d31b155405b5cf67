"""The commands that print a result."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Exit, Option, Typer, echo

from . import options
from .commands import build, coordinates, datasets, spectrum, study
from .networks import describe, load, node_labels
from .options import Alpha, Network, reads_and_shows

app = Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(study.app, name="study")
app.add_typer(build.app, name="build")
app.add_typer(datasets.app, name="datasets")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        echo(f"googlematrix {version('googlematrix')}")
        raise Exit


@app.callback()
def _(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
    declarations: Annotated[
        list[Path] | None, Option("--datasets", metavar="FILE.toml", help="Your own datasets.")
    ] = None,
) -> None:
    """Google-matrix analysis of directed networks."""
    for path in declarations or []:
        from ..data import register

        register(path)


@app.command()
@reads_and_shows
def rank(
    network: Network,
    show: Callable[..., None],
    reading: dict[str, Any],
    alpha: Alpha = 0.85,
    top: Annotated[
        int | None, Option(min=1, help="Only the first rows. A table shows 20 unless told.")
    ] = None,
    by: Annotated[Literal["K", "K_star", "K2"], Option(help="The order of the rows.")] = "K",
    teleport: Annotated[
        list[str] | None, Option(metavar="NODE", help="Jump only here; repeat for more.")
    ] = None,
    teleport_file: Annotated[
        Path | None, Option(help="Jump by this file of nodes and weights.")
    ] = None,
    dangling: Annotated[
        Literal["teleport", "uniform"], Option(help="Where nodes without links lead.")
    ] = "teleport",
    tol: Annotated[float, Option(help="The largest 1-norm error allowed.")] = 1e-10,
) -> None:
    """PageRank, CheiRank and 2DRank of a network's nodes."""
    import pandas as pd

    from ..builders.tables.node_tables import read_node_weights
    from ..core import rank_table

    graph, jumps = load(network, reading), None
    if teleport or teleport_file:
        given = [read_node_weights(teleport_file)] if teleport_file else []
        jumps = pd.concat([*given, pd.Series(1.0, teleport or [], dtype=float)])
        jumps = jumps.set_axis(node_labels(graph, list(jumps.index)))
    ranks = rank_table(graph, alpha=alpha, tol=tol, teleport=jumps, dangling=dangling)
    show((ranks if by == "K" else ranks.sort_values(by, kind="stable")).iloc[:top], top or 20)


@app.command()
@reads_and_shows
def compare(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Networks, or tables that `rank` wrote.")
    ],
    show: Callable[..., None],
    reading: dict[str, Any],
    ranking: Annotated[
        Literal["pagerank", "cheirank"], Option(help="What to compare.")
    ] = "pagerank",
    alpha: Alpha = 0.85,
    top: Annotated[int, Option(min=1, help="The k of the top-k overlap.")] = 10,
    keep_unlinked: Annotated[
        bool, Option("--keep-unlinked", help="Also compare the nodes that have no link.")
    ] = False,
) -> None:
    """How far apart the rankings of two or more networks are, on the nodes that all share."""
    from .. import core
    from ..builders.io.files import short_names
    from ..data.loading import scores_or_network

    rankings = {}
    for name, file in zip(short_names(files), files, strict=True):
        if isinstance(found := scores_or_network(file, ranking, **reading), core.Graph):
            describe(file, found)
            found = getattr(core, ranking)(found, alpha=alpha)
            labels = found.scores.index.astype("str")  # as tables have them
            found = replace(found, scores=found.scores.set_axis(labels))
        rankings[name] = found
    comparison = core.compare(rankings, top=top, keep_unlinked=keep_unlinked)
    summary = f"{len(comparison.ranks):,} nodes are shared"
    if comparison.unlinked:
        summary += f", leaving out {comparison.unlinked:,} without a link in some network"
    echo(summary, err=True)
    show(comparison.pairs())


@app.command()
@reads_and_shows
def history(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Networks, in the order of time.")
    ],
    show: Callable[..., None],
    reading: dict[str, Any],
    alpha: Alpha = 0.85,
    movers: Annotated[int | None, Option(min=1, help="Only this many largest movers.")] = None,
    plot: Annotated[
        Path | None, Option(help="Also chart the movers, to a .png, .pdf or .svg.")
    ] = None,
) -> None:
    """Each node's K and K* over a series of networks."""
    from .. import core, report
    from ..builders.io.files import short_names

    found = core.rank_history(
        zip(short_names(files), (load(file, reading) for file in files), strict=True), alpha=alpha
    )
    moved = found.movers(movers or 8)
    if plot:
        with report.figure_file(plot) as ax:
            report.plot_history(found.K.loc[moved.index], ax=ax)
    show(moved if movers else found.table(), movers or 20)


@app.command()
@options.reads
def convert(
    network: Network,
    output: Annotated[Path, Option("--output", "-o", help="A .npz, .csv, .tsv or .graphml file.")],
    reading: dict[str, Any],
) -> None:
    """Write a network in another format."""
    from ..builders import write_graph

    write_graph(load(network, reading), output)


app.command()(spectrum.spectrum)
app.command()(coordinates.coordinates)
