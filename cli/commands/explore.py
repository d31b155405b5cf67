"""`googlematrix explore`."""

from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter, Option, echo

from .. import options
from ..networks import load, node_labels
from ..options import Network


@options.reads
def explore(
    network: Network,
    reading: dict[str, Any],
    node: Annotated[str | None, Option(help="Start at this node.")] = None,
    k: Annotated[float, Option("--k", "-k", help="The walk's mean length.")] = 4,
    count: Annotated[int, Option(help="How many nodes a map shows.")] = 60,
    colour_by: Annotated[
        str | None, Option(metavar="ATTRIBUTE", help="Colour the nodes by this attribute.")
    ] = None,
    page: Annotated[
        Path | None,
        Option("--output", "-o", metavar="PAGE.html", help="Save one file, and start no server."),
    ] = None,
    port: Annotated[
        int | None, Option(help="Listen on this port. By default a free one is chosen.")
    ] = None,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Print the address, and do not open it.")
    ] = False,
) -> None:
    """Wander through a network in the browser, from the map around one node to the next."""
    if page and port is not None:
        raise BadParameter("a saved page has no server; drop --port or --output")
    # This also keeps a slip from replacing the network's own file.
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise BadParameter(f"the name of the page must end in .html, which {page.name!r} does not")

    from ...report import Explorer

    graph = load(network, reading)
    start = None if node is None else node_labels(graph, [node])[0]
    title = "Standard input" if network == "-" else Path(network).name
    explorer = Explorer(graph, title=title, node=start, k=k, count=count, colour_by=colour_by)
    if page:
        echo(f"Page: {explorer.write(page)}")
    else:
        echo("The explorer runs until you press Ctrl-C.", err=True)
        explorer.serve(port=port or 0, browser=not no_browser)
