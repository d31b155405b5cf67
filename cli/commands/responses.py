"""The commands that ask what moves a ranking: sensitivity, response, impact and balance."""

from collections.abc import Callable
from typing import Annotated, Any

from typer import Argument, Option, echo

from ..networks import load, node_labels
from ..options import Alpha, Network, reads_and_shows
from ..output import ROWS_SHOWN

Top = Annotated[
    int | None,
    Option(min=1, help="Print only this many rows. By default a table has 20, and CSV has all."),
]
Teleport = Annotated[
    list[str] | None,
    Option(metavar="NODE", help="Jump only to this node. Repeat the option for more nodes."),
]
Tolerance = Annotated[float, Option(help="The relative error allowed in each linear system.")]


@reads_and_shows
def sensitivity(
    network: Network,
    # The names `source` and `target` belong to the options that choose a table's columns.
    start: Annotated[str, Argument(metavar="SOURCE", help="The node that the link leaves.")],
    end: Annotated[str, Argument(metavar="TARGET", help="The node that the link enters.")],
    show: Callable[..., None],
    reading: dict[str, Any],
    among: Annotated[
        list[str] | None,
        Option(
            metavar="NODE",
            help="Use the reduced matrix of the link's ends and this node. Repeat for more nodes.",
        ),
    ] = None,
    alpha: Alpha = 0.85,
    teleport: Teleport = None,
    top: Top = None,
    tol: Tolerance = 1e-12,
) -> None:
    """Show how each node's PageRank depends on one link's weight."""
    from ... import core

    graph = load(network, reading)
    ends = node_labels(graph, [start, end]).tolist()
    walk = {"alpha": alpha, "teleport": _jumps(graph, teleport), "tol": tol}
    if among:
        chosen = node_labels(graph, [start, end, *among]).unique()
        result = core.sensitivity(core.reduced_matrix(graph, chosen, **walk), *ends, tol=tol)
    else:
        result = core.sensitivity(graph, *ends, **walk)
    show(result.table().iloc[:top], top or ROWS_SHOWN)


@reads_and_shows
def response(
    network: Network,
    inject: Annotated[str, Argument(help="The node at which probability is added.")],
    absorb: Annotated[str, Argument(help="The node at which probability is removed.")],
    show: Callable[..., None],
    reading: dict[str, Any],
    pathway: Annotated[
        int | None,
        Option(
            min=1,
            metavar="COUNT",
            help="List only the two nodes, and this many that gain most and that lose most.",
        ),
    ] = None,
    alpha: Alpha = 0.85,
    teleport: Teleport = None,
    top: Top = None,
    tol: Tolerance = 1e-10,
) -> None:
    """Show PageRank's response to injection at one node and absorption at another."""
    from ... import core

    graph = load(network, reading)
    ends = node_labels(graph, [inject, absorb]).tolist()
    result = core.response(graph, *ends, alpha=alpha, teleport=_jumps(graph, teleport), tol=tol)
    _report_error(result.error_bound)
    if pathway:
        show(result.pathway(pathway).iloc[:top])
    else:
        show(result.table().iloc[:top], top or ROWS_SHOWN)


@reads_and_shows
def impact(
    network: Network,
    node: Annotated[str, Argument(help="The node at which the walk starts.")],
    show: Callable[..., None],
    reading: dict[str, Any],
    gamma: Annotated[float, Option(help="The chance that the walk takes one more step.")] = 0.5,
    reverse: Annotated[
        bool, Option("--reverse", help="Walk against the links, to the nodes that lead to NODE.")
    ] = False,
    alpha: Alpha = 0.85,
    top: Top = None,
    tol: Tolerance = 1e-10,
) -> None:
    """Rank the nodes by ImpactRank: how much one node reaches them."""
    from ...core import impact_rank

    graph = load(network, reading)
    start = node_labels(graph, [node])[0]
    ranking = impact_rank(graph, start, gamma=gamma, alpha=alpha, reverse=reverse, tol=tol)
    _report_error(ranking.error_bound)
    show(ranking.table().iloc[:top], top or ROWS_SHOWN)


@reads_and_shows
def balance(
    network: Network,
    show: Callable[..., None],
    reading: dict[str, Any],
    alpha: Alpha = 0.85,
    teleport: Teleport = None,
    top: Top = None,
    tol: Tolerance = 1e-10,
) -> None:
    """Set the balance of CheiRank and PageRank beside that of the weights out and in.

    With --group-by, the nodes' scores and weights are summed by group. The nodes are not merged.
    """
    from ...core import balance_table

    by = reading.pop("group_by", None)
    graph = load(network, reading)
    table = balance_table(graph, by=by, alpha=alpha, teleport=_jumps(graph, teleport), tol=tol)
    show(table.iloc[:top], top or ROWS_SHOWN)


def _jumps(graph: Any, typed: list[str] | None) -> Any:
    return node_labels(graph, typed) if typed else None


def _report_error(bound: float) -> None:
    echo(f"The error is at most {bound:.1e}, summed over all the nodes.", err=True)
