"""The commands that print a result."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from typer import Argument, Exit, Option, Typer, echo

from . import build, coordinates, options, spectrum, study
from .options import Alpha, Network, load, reads_and_shows

app = Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(study.app, name="study")
app.add_typer(build.app, name="build")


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
) -> None:
    """Google-matrix analysis of directed networks."""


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
    tol: Annotated[float, Option(help="The largest 1-norm error allowed.")] = 1e-10,
) -> None:
    """PageRank, CheiRank and 2DRank of a network's nodes."""
    from ..core import rank_table

    ranks = rank_table(load(network, reading), alpha=alpha, tol=tol)
    show(ranks.sort_values(by).iloc[:top], top or 20)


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
) -> None:
    """How far apart the rankings of two or more networks are, on the nodes that all share."""
    from .. import core
    from ..builders.files import short_names
    from ..builders.scores import read_scores_or_graph
    from ..data.loading import network, resolve

    rankings = {}
    for name, file in zip(short_names(files), files, strict=True):
        named = resolve(file).builder
        found = (
            network(file, **reading) if named else read_scores_or_graph(file, ranking, **reading)
        )
        if isinstance(found, core.Graph):
            options.describe(file, found)
            found = getattr(core, ranking)(found, alpha=alpha)
        rankings[name] = found
    comparison = core.compare(rankings, top=top)
    echo(f"{len(comparison.ranks):,} nodes are shared", err=True)
    show(comparison.pairs())


app.command()(spectrum.spectrum)
app.command()(coordinates.coordinates)
