from . import connectome, dna, go
from .io.export import write_graph
from .io.stored import save_graph
from .io.trees import read_tree
from .read import read_graph
from .transitions import from_sequences

__all__ = [
    "connectome",
    "dna",
    "from_sequences",
    "go",
    "read_graph",
    "read_tree",
    "save_graph",
    "write_graph",
]
