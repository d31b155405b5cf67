"""The explorer as its users see it: serve it, write it, or show it in a notebook."""

import os
import webbrowser
from collections.abc import Hashable
from functools import cached_property
from pathlib import Path
from threading import Thread

from ...core import Graph
from ...core.compiled.blas import single_threaded_blas
from ...core.outputs import output_file
from ..rendering import framed
from .answers import Answers
from .document import document
from .saved import saved_answers
from .server import Server


class Explorer:
    """A page on which to wander through a network, from the `local_map` of one node to the next.

    A notebook displays the page that `write` saves.

    Parameters
    ----------
    graph
        The network.
    title
        The title of the page.
    node
        The first centre. By default it is a node that ranks well by both PageRank and CheiRank.
    k
        The walk's mean length, at most 32.
    count
        The number of nodes on a map, from 2 to 200.
    colour_by
        The attribute that colours the nodes at first. By default it is the first that has groups.

    Raises
    ------
    InputError
        If the node or the attribute is unknown, or a number is out of range.

    Examples
    --------
    >>> graph = Graph.from_edges(["a", "b", "c"], ["b", "c", "a"])
    >>> Explorer(graph, title="A ring").write("ring.html").name
    'ring.html'

    References
    ----------
    Gaume and Mathieu, PageRank Induced Topology for Real-World Networks (2016).
    """

    def __init__(
        self,
        graph: Graph,
        *,
        title: str = "A network",
        node: Hashable | None = None,
        k: float = 4,
        count: int = 60,
        colour_by: Hashable | None = None,
    ) -> None:
        self._answers = Answers(
            graph, title=title, node=node, k=k, count=count, colour_by=colour_by
        )

    def serve(self, *, port: int = 0, browser: bool = True) -> None:
        """Print the page's address, and answer it until Ctrl-C raises `KeyboardInterrupt`.

        Only this computer can reach the page, and only with the secret in its address.

        Parameters
        ----------
        port
            The port to listen on. By default a free one is chosen.
        browser
            Whether to open the page in the browser.

        Raises
        ------
        InputError
            If the port cannot be used.
        """
        # Idle BLAS threads spin, and would take the cores from the next click.
        with Server(self._answers, port) as server, single_threaded_blas():
            print(server.address, flush=True)
            if browser:  # Some browsers do not return until they are closed.
                Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            server.serve_forever()

    def to_html(self) -> str:
        """The text of the page that `write` saves."""
        return self._saved_page

    def write(self, path: str | os.PathLike[str]) -> Path:
        """Save the page as one file, which needs neither a server nor the internet.

        It holds the maps around every node of a network of up to 400 nodes. Of a larger one it
        holds those of the leaders and of the nodes on the first map, and says so.

        Parameters
        ----------
        path
            The file to write.

        Returns
        -------
        Path
            That file.
        """
        with output_file(path) as stream:
            stream.write(self.to_html().encode())
        return Path(path)

    @cached_property
    def _saved_page(self) -> str:
        with single_threaded_blas():
            return document(self._answers.title, saved_answers(self._answers))

    def __repr__(self) -> str:
        return f"<Explorer {self._answers.title!r} of {self._answers.graph!r}>"

    def _repr_html_(self) -> str:
        return framed(self.to_html(), self._answers.title, allowed="allow-scripts allow-downloads")
