"""Files to `Graph`, and back."""

from . import connectome
from .graphs import read_graph
from .stored import save_graph

__all__ = ["connectome", "read_graph", "save_graph"]
