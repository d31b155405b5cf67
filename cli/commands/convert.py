"""The command `googlematrix convert`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..networks import load
from ..options import Network, reads


@reads
def convert(
    network: Network,
    output: Annotated[
        Path, Option("--output", "-o", help="The file to write: .npz, .csv, .tsv or .graphml.")
    ],
    reading: dict[str, Any],
) -> None:
    """Write a network in another format."""
    from ...builders import write_graph

    write_graph(load(network, reading), output)
