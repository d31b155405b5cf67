"""The command `googlematrix rank`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import BadParameter, Option, echo

from ..networks import load, node_labels
from ..options import Alpha, Network, reads_and_shows
from ..output import ROWS_SHOWN
from ..parts import Parts, takes_parts
from ..startup import postpone_unused_imports


@reads_and_shows
@takes_parts
def rank(
    network: Network,
    show: Callable[..., None],
    reading: dict[str, Any],
    parts: Parts | None,
    alpha: Alpha = 0.85,
    top: Annotated[
        int | None,
        Option(
            min=1,
            help="Print only this many rows a network. By default a table has 20, and CSV has all.",
        ),
    ] = None,
    by: Annotated[
        Literal["K", "K_star", "K2"],
        Option(help="Sort by PageRank (K), CheiRank (K_star) or 2DRank (K2)."),
    ] = "K",
    teleport: Annotated[
        list[str] | None,
        Option(metavar="NODE", help="Jump only to this node. Repeat the option for more nodes."),
    ] = None,
    teleport_file: Annotated[
        Path | None, Option(help="Jump to the nodes in this file, in proportion to their weights.")
    ] = None,
    dangling: Annotated[
        Literal["teleport", "uniform"],
        Option(help="From a node with no outgoing link, go where jumps go, or anywhere."),
    ] = "teleport",
    tol: Annotated[
        float, Option(help="The largest error allowed, summed over all the scores.")
    ] = 1e-10,
    merge_groups: Annotated[
        bool,
        Option(
            "--merge-groups",
            help="With --group-by, merge each group into one node and rank that network. Without"
            " this flag the nodes are ranked, and their scores are summed by group.",
        ),
    ] = False,
) -> None:
    """Rank a network's nodes by PageRank, CheiRank and 2DRank."""
    postpone_unused_imports()
    from ...core import rank_table
    from ...core.graphs.groups import groups_of
    from ...core.rankings.group_ranks import summed_ranks

    if merge_groups and "group_by" not in reading:
        raise BadParameter("--merge-groups needs --group-by")
    summed_by = None if merge_groups else reading.pop("group_by", None)

    def ranks_of(graph: Any) -> Any:
        groups = None if summed_by is None else groups_of(graph, summed_by)
        jumps = _jumps(graph, weights)
        ranks = rank_table(graph, alpha=alpha, tol=tol, teleport=jumps, dangling=dangling)
        if groups is not None:
            ranks = summed_ranks(ranks, groups)
        if by != "K":
            ranks = ranks.sort_values(by, kind="stable")
        return ranks if top is None else ranks.iloc[:top].copy()  # A view would keep every row.

    weights = _jump_weights(teleport or [], teleport_file)
    table = parts.table(network, reading, ranks_of) if parts else ranks_of(load(network, reading))
    if summed_by is not None:
        echo("Scores are summed by group; --merge-groups ranks the network of groups.", err=True)
    show(table, top or ROWS_SHOWN, parts)


def _jump_weights(nodes: list[str], file: Path | None) -> Any:
    """Gather the weights of the jumps: the file's, and 1 for each node that was typed."""
    import pandas as pd

    from ...builders.tables.node_tables import read_node_weights

    if not nodes and not file:
        return None
    weights = pd.Series(1.0, nodes, dtype=float)
    if file:
        weights = pd.concat([read_node_weights(file), weights])
    return weights


def _jumps(graph: Any, weights: Any) -> Any:
    """The weights of the jumps, under the network's own labels."""
    if weights is None:
        return None
    return weights.set_axis(node_labels(graph, list(weights.index)))
