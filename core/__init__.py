"""Mathematics on a `Graph`. Matrices are row → column throughout."""

from .comparison import Comparison, compare
from .dense import google_matrix, stochastic_matrix
from .errors import ConvergenceError, InputError
from .graph import Graph
from .measures import PowerLaw, correlator, decay, participation_ratio
from .ranking import Ranking, cheirank, pagerank, rank_2d, rank_table

__all__ = [
    "Comparison",
    "ConvergenceError",
    "Graph",
    "InputError",
    "PowerLaw",
    "Ranking",
    "cheirank",
    "compare",
    "correlator",
    "decay",
    "google_matrix",
    "pagerank",
    "participation_ratio",
    "rank_2d",
    "rank_table",
    "stochastic_matrix",
]
