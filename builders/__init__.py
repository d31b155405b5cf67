"""Files to `Graph`, and back."""

from . import connectome, dna
from .graphs import read_graph
from .stored import save_graph

__all__ = ["connectome", "dna", "read_graph", "save_graph"]
