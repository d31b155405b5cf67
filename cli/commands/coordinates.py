"""`googlematrix coordinates`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import BadParameter, Option, echo

from .. import options
from ..groups import with_groups
from ..networks import load, node_labels
from ..options import Network, WalkLength
from ..output import ROWS_SHOWN

Result = Literal["map", "values", "distances", "influence", "close-pairs", "lengths"]

_NODES_AROUND = 100
_NEAREST_NODES = 10
_LABELS_ON_MAP = 80  # more would cover the points


@options.reads_and_shows
@with_groups(cluster=options.cluster)
def coordinates(
    network: Network,
    show: Callable[..., None],
    reading: dict[str, Any],
    cluster: dict[str, Any],
    result: Annotated[
        Result, Option("--show", help="What to print. Only 'lengths' covers the whole network.")
    ] = "map",
    node: Annotated[
        list[str] | None, Option(help="Choose this node. Repeat the option for more nodes.")
    ] = None,
    top: Annotated[
        int | None,
        Option(
            min=1, help="Choose this many nodes: the first by PageRank, or those --around a node."
        ),
    ] = None,
    around: Annotated[str | None, Option(help="Choose the nodes around this one.")] = None,
    nearest: Annotated[
        str | None, Option(help="Print the nodes nearest to this one, within its surroundings.")
    ] = None,
    k: WalkLength = "4",
    model: Annotated[
        Literal["damped", "fixed"],
        Option(help="A damped walk has the mean length K; a fixed one takes exactly K steps."),
    ] = "damped",
    smooth: Annotated[bool, Option("--smooth", help="Link both ways and add loops first.")] = False,
    norm: Annotated[
        int | None,
        Option(min=1, max=2, help="Measure distances in the 1-norm, or in the Euclidean 2-norm."),
    ] = None,
    dimensions: Annotated[int, Option(min=2, max=3, help="How many axes the map has.")] = 2,
    exact: Annotated[
        bool | None,
        Option(
            "--exact/--estimate",
            help="Compute the lengths, or the nearest nodes, exactly or by a quicker estimate.",
        ),
    ] = None,
    plot: Annotated[
        Path | None, Option(help="Also draw the map, in a .png, .pdf or .svg file.")
    ] = None,
    label: Annotated[
        list[str] | None, Option(help="Name this node on the plot. Repeat the option for more.")
    ] = None,
    colour_by: Annotated[
        str | None,
        Option(metavar="ATTRIBUTE", help="Colour the nodes on the plot by this attribute."),
    ] = None,
) -> None:
    """Map the nodes by their damped coordinates, or measure distances and the lengths of links.

    Unless nodes are chosen, all of a small network are mapped, or the first 300 by PageRank.
    """
    if (label or colour_by) and not plot:
        raise BadParameter("--label and --colour-by need --plot")
    asked = "nearest" if nearest is not None else result
    is_about_all_nodes = asked in ("nearest", "lengths")
    if is_about_all_nodes:
        _check_estimate(exact, model, norm)
        unused = {"--node": node, "--around": around, "--plot": plot, "--scheduler": cluster}
        unused["--show"] = nearest is not None and result != "map"
    else:
        if node and (top or around):
            raise BadParameter("choose nodes by --node, or by --top and --around, not both")
        takes_norm = asked == "distances" or (asked == "close-pairs" and norm == 1)
        unused = {"--exact and --estimate": exact is not None, "--norm": norm and not takes_norm}
    if refused := [name for name, was_typed in unused.items() if was_typed]:
        raise BadParameter(f"{asked} does not take {', '.join(refused)}")

    graph = load(network, reading)
    if smooth:
        graph = graph.smoothed()
    metric = options.given(norm=norm)
    if is_about_all_nodes:
        table = _among_all(graph, nearest, top, model, k, exact, metric)
        return show(table.iloc[:top], top or ROWS_SHOWN)

    from ... import core
    from ...studies.sections.annotations import coloured

    graph = coloured(graph, colour_by)
    nodes = _chosen(graph, node, around, top, k)
    found = core.coordinates(graph, nodes, model=model, k=k, **cluster)
    echo(str(found).strip("<>"), err=True)
    points = (
        _mapped(found, dimensions, plot, around, label or []) if plot or result == "map" else None
    )
    tables = {
        "map": lambda: points,
        "values": lambda: found.to_pandas().T.rename_axis("node"),
        "distances": lambda: found.distances(**metric).rename_axis("node"),
        "influence": lambda: found.influence().rename_axis("node"),
        "close-pairs": found.close_pairs,
    }
    return show(tables[result]())


def _check_estimate(exact: bool | None, model: str, norm: int | None) -> None:
    if exact is False and model == "fixed":
        raise BadParameter("a fixed walk cannot be estimated; drop --estimate or --model fixed")
    if exact is False and norm == 1:
        raise BadParameter("the 1-norm cannot be estimated; drop --estimate or --norm 1")


def _chosen(
    graph: Any, nodes: list[str] | None, around: str | None, top: int | None, k: Any
) -> Any:
    from ... import core
    from ...studies.sections.maps import chosen_nodes

    if nodes:
        return node_labels(graph, nodes)
    if around is not None:
        return core.surroundings(graph, node_labels(graph, [around])[0], top or _NODES_AROUND, k=k)
    return core.pagerank(graph).top(top).index if top else chosen_nodes(graph)


def _mapped(
    found: Any, dimensions: int, plot: Path | None, centre: str | None, labels: list[str]
) -> Any:
    from ... import report
    from ...studies.sections.annotations import node_classes

    drawn = found.pca(dimensions, square_root=True)
    echo(f"The axes explain {', '.join(f'{share:.1%}' for share in drawn.explained)}", err=True)
    if plot:
        named = node_labels(found.graph, labels if centre is None else [centre, *labels])
        others = 0 if labels else _LABELS_ON_MAP
        with report.figure_file(plot, size=(8, 6)) as ax:
            report.plot_map(
                drawn, groups=node_classes(found.graph), labels=named, labelled=others, ax=ax
            )
    return drawn.points.rename_axis("node")


def _among_all(
    graph: Any, nearest: str | None, top: int | None, model: Any, k: Any, exact: Any, metric: dict
) -> Any:
    """The lengths of all links, or the nodes nearest to one."""
    from ... import core

    node = None if nearest is None else node_labels(graph, [nearest])[0]
    if model == "fixed":
        walks = core.coordinates(graph, model=model, k=k)
        return (
            walks.lengths(**metric)
            if node is None
            else walks.nearest(node, top or _NEAREST_NODES, **metric)
        )
    if node is None:
        found = core.link_lengths(graph, top=top or ROWS_SHOWN, exact=exact, k=k, **metric)
    else:
        found = core.nearest(graph, node, top or _NEAREST_NODES, exact=exact, k=k, **metric)
    if found.searched is not None:
        echo(f"Searched its surroundings ({found.searched:,}). --exact searches all.", err=True)
    elif found.approximate:
        echo("Estimated: these need not be the true first rows. --exact finds those.", err=True)
    return found.table
