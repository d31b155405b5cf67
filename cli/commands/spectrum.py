"""`googlematrix spectrum`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter, Option, echo

from ..networks import load
from ..options import Alpha, Network, reads_and_shows
from ..output import ROWS_SHOWN
from ..parts import Parts, takes_parts


@reads_and_shows
@takes_parts
def spectrum(
    network: Network,
    show: Callable[..., None],
    reading: dict[str, Any],
    parts: Parts | None,
    k: Annotated[
        int | None, Option("--k", "-k", min=1, help="How many eigenvalues to find; 20 by default.")
    ] = None,
    every: Annotated[bool, Option("--all", help="Find all the eigenvalues.")] = False,
    near: Annotated[
        str | None,
        Option(metavar="Z", help="Find the eigenvalues nearest to a point, as 0.9 or 0.5+0.8i."),
    ] = None,
    alpha: Alpha = 1.0,
    reverse: Annotated[
        bool, Option("--reversed", help="Reverse the links first, which gives the spectrum of G*.")
    ] = False,
    vectors: Annotated[
        bool, Option(help="Also print each eigenvector's residual, participation and top nodes.")
    ] = True,
    max_products: Annotated[
        int, Option(min=1, help="Give up after this many products of the matrix with a vector.")
    ] = 50_000,
    partial: Annotated[
        bool, Option("--partial", help="On giving up, print the eigenvalues that did converge.")
    ] = False,
    core_only: Annotated[
        bool, Option("--core", help="Use only the core: the nodes outside the invariant subspaces.")
    ] = False,
    plot: Annotated[
        Path | None, Option(help="Also draw the eigenvalues, in a .png, .pdf or .svg file.")
    ] = None,
) -> None:
    """Find the eigenvalues of a network's Google matrix: the largest, or those near a point."""
    from ... import core, report
    from ...core.wording import counted

    if k and every:
        raise BadParameter("give -k or --all, not both")
    point = None if near is None else _point(near)
    if parts and plot:
        raise BadParameter("--plot draws one network; leave out --per-record and --window")

    def table_of(graph: Any) -> Any:
        if reverse:
            graph = graph.reversed()
        if not parts:
            echo(repr(core.structure(graph, gap=False)).strip("<>"), err=True)
        found = core.spectrum(
            graph,
            None if every else k or ROWS_SHOWN,
            near=point,
            alpha=alpha,
            vectors=vectors,
            max_products=max_products,
            partial=partial,
            core_only=core_only,
        )
        if not found.complete:
            echo(f"Partial: only {counted(len(found.values), 'eigenvalue')} converged", err=True)
        if plot:
            with report.figure_file(plot, size=(5, 5)) as ax:
                report.plot_spectrum(found, ax=ax)
        return found.table()

    show(parts.table(network, reading, table_of) if parts else table_of(load(network, reading)))


def _point(text: str) -> complex:
    """A real or complex number, whose imaginary unit may be written i or j."""
    try:
        return complex("".join(text.split()).replace("i", "j"))
    except ValueError:
        raise BadParameter(
            f"--near takes a number, such as 0.9 or 0.5+0.8i, not {text!r}"
        ) from None
