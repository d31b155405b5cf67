from . import connectome, dna, go
from .export import write_graph
from .graphs import read_graph
from .stored import save_graph
from .tokens import from_sequences

__all__ = ["connectome", "dna", "from_sequences", "go", "read_graph", "save_graph", "write_graph"]
