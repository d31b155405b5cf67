"""`googlematrix coordinates`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import BadParameter, Option, echo

from .. import options
from ..groups import with_groups
from ..networks import load, node_labels
from ..options import Network, WalkLength
from ..output import output

Result = Literal["map", "values", "distances", "influence", "close-pairs", "lengths"]


@with_groups(show=output, reading=[options.graph_file, options.table], cluster=options.cluster)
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
    asked = "nearest" if nearest is not None else result
    typed = {"--node": node, "--around": around, "--plot": plot, "--scheduler": cluster}
    typed |= {"--show": nearest is not None and result != "map"}
    if asked not in ("nearest", "lengths"):
        if node and (top or around):
            raise BadParameter("choose nodes by --node, or by --top and --around, not both")
        typed = {"--exact and --estimate": exact is not None}
        typed |= {"--norm": norm and asked != "distances" and (asked, norm) != ("close-pairs", 1)}
    elif model == "fixed" and exact is False:
        raise BadParameter("a fixed walk cannot be estimated; drop --estimate or --model fixed")
    elif norm == 1 and exact is False:
        raise BadParameter("the 1-norm cannot be estimated; drop --estimate or --norm 1")
    if unused := [name for name, value in typed.items() if value]:
        raise BadParameter(f"{asked} does not take {', '.join(unused)}")

    graph = load(network, reading)
    graph = graph.smoothed() if smooth else graph
    by = options.given(norm=norm)
    if asked in ("nearest", "lengths"):
        return show(_among_all(graph, nearest, top, model, k, exact, by).iloc[:top], top or 20)

    from ... import core

    nodes = _chosen(graph, node, around, top, k)
    found = core.coordinates(graph, nodes, model=model, k=k, **cluster)
    echo(str(found).strip("<>"), err=True)
    points = _mapped(found, dimensions, plot) if plot or result == "map" else None
    tables = {
        "map": lambda: points,
        "values": lambda: found.to_pandas().T.rename_axis("node"),
        "distances": lambda: found.distances(**by).rename_axis("node"),
        "influence": lambda: found.influence().rename_axis("node"),
        "close-pairs": found.close_pairs,
    }
    return show(tables[result]())


def _chosen(
    graph: Any, nodes: list[str] | None, around: str | None, top: int | None, k: Any
) -> Any:
    from ... import core
    from ...studies.sections.maps import chosen_nodes

    if nodes:
        return node_labels(graph, nodes)
    if around is not None:
        return core.surroundings(graph, node_labels(graph, [around])[0], top or 100, k=k)
    return core.pagerank(graph).top(top).index if top else chosen_nodes(graph)


def _mapped(found: Any, dimensions: int, plot: Path | None) -> Any:
    from ... import report
    from ...studies.sections.maps import node_classes

    drawn = found.pca(dimensions)
    echo(f"The axes explain {', '.join(f'{share:.1%}' for share in drawn.explained)}", err=True)
    if plot:
        with report.figure_file(plot, size=(8, 6)) as ax:
            report.plot_map(drawn, groups=node_classes(found.graph), labelled=80, ax=ax)
    return drawn.points.rename_axis("node")


def _among_all(
    graph: Any, nearest: str | None, top: int | None, model: Any, k: Any, exact: Any, by: dict
) -> Any:
    """The lengths of all links, or the nodes nearest to one."""
    from ... import core

    node = None if nearest is None else node_labels(graph, [nearest])[0]
    if model == "fixed":
        walks = core.coordinates(graph, model=model, k=k)
        return walks.lengths(**by) if node is None else walks.nearest(node, top or 10, **by)
    if node is None:
        found = core.link_lengths(graph, top=top or 20, exact=exact, k=k, **by)
    else:
        found = core.nearest(graph, node, top or 10, exact=exact, k=k, **by)
    if found.approximate:
        echo("Estimated: these need not be the true first rows. --exact finds those.", err=True)
    return found.table
