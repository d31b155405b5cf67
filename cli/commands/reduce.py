"""The command `googlematrix reduce`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import BadParameter, Option, echo

from ..chosen_nodes import choose_nodes
from ..networks import load, node_labels
from ..options import Alpha, Network, given, reads_and_shows

Result = Literal[
    "total",
    "direct",
    "projector",
    "indirect",
    "direct+indirect",
    "weights",
    "hidden-links",
    "friends",
    "followers",
]

_NETWORKS = ("friends", "followers")
_LISTS = ("hidden-links", "carriers", *_NETWORKS)
_PART_BEHIND = {"weights": "total", "hidden-links": "indirect", "carriers": "indirect"}


@reads_and_shows
def reduce(
    network: Network,
    show: Callable[..., None],
    reading: dict[str, Any],
    files: Annotated[
        list[Path],
        Option(
            "--nodes-file",
            default_factory=list,
            show_default=False,
            help="Choose the nodes in this file: one a line, or a table's first column.",
        ),
    ],
    node: Annotated[
        list[str] | None, Option(help="Choose this node. Repeat the option for more nodes.")
    ] = None,
    where: Annotated[
        list[str] | None,
        Option(metavar="ATTRIBUTE=VALUE", help="Choose the nodes that have this value."),
    ] = None,
    top: Annotated[
        int | None,
        Option(min=1, help="Keep this many nodes, the first by PageRank, of those chosen or all."),
    ] = None,
    result: Annotated[
        Result | None, Option("--show", help="What to print. By default it is the total, G_R.")
    ] = None,
    carriers: Annotated[
        tuple[str, str] | None,
        Option(metavar="SOURCE TARGET", help="Print the nodes that carry this hidden link."),
    ] = None,
    from_nodes: Annotated[
        list[str] | None, Option("--from", metavar="NODE", help="List hidden links from this node.")
    ] = None,
    to_nodes: Annotated[
        list[str] | None, Option("--to", metavar="NODE", help="List hidden links to this node.")
    ] = None,
    start: Annotated[
        list[str] | None,
        Option(metavar="NODE", help="Grow friends or followers from this node, not from all."),
    ] = None,
    count: Annotated[
        int | None,
        Option(min=1, help="How many hidden links or carriers (10), or links for each node (4)."),
    ] = None,
    alpha: Alpha = 0.85,
    teleport: Annotated[
        list[str] | None,
        Option(metavar="NODE", help="Jump only to this node. Repeat the option for more nodes."),
    ] = None,
    plot: Annotated[
        Path | None,
        Option(help="Also draw the matrix or the network, in a .png, .pdf or .svg file."),
    ] = None,
    scale: Annotated[
        Literal["log", "linear"] | None, Option(help="The scale of a heat map; log by default.")
    ] = None,
    diagonal: Annotated[
        bool, Option("--diagonal", help="Draw a heat map's diagonal, which is otherwise grey.")
    ] = False,
) -> None:
    """Reduce the Google matrix to chosen nodes, and find their hidden links and friends."""
    asked = "carriers" if carriers else result or "total"
    if not (node or files or where or top):
        raise BadParameter("choose nodes by --node, --nodes-file, --where or --top")
    if (scale or diagonal) and not plot:
        raise BadParameter("--scale and --diagonal need --plot")
    unused = {
        "--show": carriers and result,
        "--from or --to": (from_nodes or to_nodes) and asked != "hidden-links",
        "--start": start and asked not in _NETWORKS,
        "--count": count and asked not in _LISTS,
        "--scale or --diagonal": (scale or diagonal) and asked in _NETWORKS,
    }
    if refused := [name for name, was_typed in unused.items() if was_typed]:
        raise BadParameter(f"{asked} does not take {', '.join(refused)}")

    from ... import core, report

    graph = load(network, reading)

    def labels(typed: list[str] | None) -> Any:
        return node_labels(graph, typed) if typed else None

    walk = given(alpha=alpha, teleport=dict.fromkeys(labels(teleport), 1) if teleport else None)
    nodes = choose_nodes(graph, node or [], files, where or [])
    if top:
        ranks = core.pagerank(graph, **walk).ranks
        nodes = (ranks if nodes is None else ranks.loc[nodes]).nsmallest(top).index
    reduced = core.reduced_matrix(graph, nodes, **walk)  # pyright: ignore[reportArgumentType]
    echo(
        f"{str(reduced).strip('<>')}; each row's error is at most {reduced.error_bound:.1e}",
        err=True,
    )

    limit = given(count=count)
    if asked in _NETWORKS:
        friends = getattr(reduced, asked)(labels(start), **limit)
        if plot:
            with report.figure_file(plot, size=(7, 7)) as ax:
                report.plot_friends(friends, reduced, ax=ax)
        return show(reduced.links_of(friends))

    if carriers:
        table = reduced.carriers(*labels(list(carriers)), **limit)
    elif asked == "hidden-links":
        table = reduced.hidden_links(sources=labels(from_nodes), targets=labels(to_nodes), **limit)
    elif asked == "weights":
        table = reduced.weights.rename_axis("part").to_frame()
    else:
        table = reduced.part(asked).rename_axis("node")
    if plot:
        part = _PART_BEHIND.get(asked, asked)
        with report.figure_file(plot, size=(7.5, 6)) as ax:
            report.plot_reduced(reduced, part, scale=scale or "log", diagonal=diagonal, ax=ax)
    return show(table)
