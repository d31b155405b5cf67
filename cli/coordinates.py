"""`googlematrix coordinates`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import BadParameter, Option, echo

from . import options
from .options import Network, WalkLength, load, node_labels, with_groups

Result = Literal["map", "values", "distances", "influence", "close-pairs", "lengths"]


@with_groups(
    show=options.output, reading=[options.graph_file, options.table], cluster=options.cluster
)
def coordinates(
    network: Network,
    show: Callable[..., None],
    reading: dict[str, Any],
    cluster: dict[str, Any],
    result: Annotated[
        Result, Option("--show", help="What to print. lengths is of all links.")
    ] = "map",
    node: Annotated[list[str] | None, Option(help="Choose this node; repeat for more.")] = None,
    top: Annotated[
        int | None, Option(min=1, help="Choose this many: by PageRank, or --around.")
    ] = None,
    around: Annotated[str | None, Option(help="Choose this node's surroundings.")] = None,
    nearest: Annotated[str | None, Option(help="Print the nodes nearest to this one.")] = None,
    k: WalkLength = "4",
    model: Annotated[Literal["damped", "fixed"], Option(help="The kind of walk.")] = "damped",
    smooth: Annotated[bool, Option("--smooth", help="Link both ways and add loops first.")] = False,
    norm: Annotated[int | None, Option(min=1, max=2, help="1, or 2 for Euclidean.")] = None,
    dimensions: Annotated[int, Option(min=2, max=3, help="Of the map.")] = 2,
    exact: Annotated[
        bool | None, Option("--exact/--estimate", help="For lengths and nearest.")
    ] = None,
    plot: Annotated[Path | None, Option(help="Also draw the map, to a .png, .pdf or .svg.")] = None,
) -> None:
    """Damped coordinates: a map of the nodes, their distances, or the lengths of the links.

    Unless nodes are chosen, all of a small network are mapped, or the first 300 by PageRank.
    """
    import pandas as pd

    from .. import core, report
    from ..studies.map_sections import chosen_nodes, node_classes

    graph = load(network, reading)
    graph = graph.smoothed() if smooth else graph
    walk: dict[str, Any] = {"k": k}
    by: dict[str, Any] = {"norm": norm} if norm else {}
    if nearest is not None or result == "lengths":
        if model == "fixed":
            found = core.coordinates(graph, model=model, **walk)
            own = (
                found.lengths(**by)
                if nearest is None
                else found.nearest(node_labels(graph, [nearest])[0], top or 10, **by)
            )
            return show(pd.DataFrame(own), top or 20)
        if nearest is None:
            lengths = core.link_lengths(graph, top=top or 20, exact=exact, **walk, **by)
        else:
            lengths = core.nearest(
                graph, node_labels(graph, [nearest])[0], top or 10, exact=exact, **walk, **by
            )
        if lengths.approximate:
            echo("Approximate: estimates chose the first rows, which are exact", err=True)
        return show(lengths.table.iloc[:top], top or 20)

    if node and (top or around):
        raise BadParameter("choose nodes by --node, or by --top and --around, not both")
    if around is not None:
        nodes = core.surroundings(graph, node_labels(graph, [around])[0], top or 100, **walk)
    else:
        nodes = (
            node_labels(graph, node)
            if node
            else core.pagerank(graph).top(top).index
            if top
            else chosen_nodes(graph)
        )
    found = core.coordinates(graph, nodes, model=model, **walk, **cluster)
    drawn = found.pca(dimensions)
    echo(
        f"{str(found).strip('<>')}; the axes explain"
        f" {', '.join(f'{e:.1%}' for e in drawn.explained)}",
        err=True,
    )
    if plot:
        with report.figure_file(plot, size=(8, 6)) as ax:
            report.plot_map(drawn, groups=node_classes(graph), labelled=80, ax=ax)
    tables = {
        "map": lambda: drawn.points.rename_axis("node"),
        "values": lambda: pd.DataFrame(found.values.T, graph.labels, found.nodes).rename_axis(
            "node"
        ),
        "distances": lambda: found.distances(**by).rename_axis("node"),
        "influence": lambda: found.influence().rename_axis("node"),
        "close-pairs": found.close_pairs,
    }
    return show(tables[result]())
