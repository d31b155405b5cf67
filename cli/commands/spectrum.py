"""`googlematrix spectrum`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter, Option, echo

from ..networks import load
from ..options import Alpha, Network, reads_and_shows


@reads_and_shows
def spectrum(
    network: Network,
    show: Callable[..., None],
    reading: dict[str, Any],
    k: Annotated[int | None, Option("--k", "-k", min=1, help="How many; 20 by default.")] = None,
    every: Annotated[bool, Option("--all", help="All eigenvalues.")] = False,
    alpha: Alpha = 1.0,
    reverse: Annotated[bool, Option("--reversed", help="Of G*, with the links reversed.")] = False,
    vectors: Annotated[bool, Option(help="Also residuals, participation and top nodes.")] = True,
    max_products: Annotated[int, Option(min=1, help="When to give up.")] = 50_000,
    partial: Annotated[
        bool, Option("--partial", help="On giving up, show what converged.")
    ] = False,
    core_only: Annotated[bool, Option("--core", help="Of the core alone.")] = False,
    plot: Annotated[Path | None, Option(help="Also draw them, to a .png, .pdf or .svg.")] = None,
) -> None:
    """The eigenvalues of largest modulus of a network's Google matrix."""
    from ... import core, report
    from ...core.wording import counted

    if k and every:
        raise BadParameter("give -k or --all, not both")
    graph = load(network, reading)
    graph = graph.reversed() if reverse else graph
    echo(repr(core.structure(graph, gap=False)).strip("<>"), err=True)
    found = core.spectrum(
        graph,
        None if every else k or 20,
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
    show(found.table())
