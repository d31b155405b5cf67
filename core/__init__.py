"""Mathematics on a `Graph`. Matrices are row → column throughout."""

from .comparison import Comparison, compare
from .dense import google_matrix, stochastic_matrix
from .distributions import Distribution, Tail, degree_distribution, element_distribution
from .errors import ConvergenceError, InputError
from .graph import Graph
from .measures import PowerLaw, correlator, decay, participation_ratio
from .nulls import (
    NullTest,
    erdos_renyi,
    null_model,
    null_test,
    preferential_attachment,
    rewired,
    shuffled,
)
from .ranking import Ranking, cheirank, pagerank, rank_2d, rank_table
from .reduced import ReducedMatrix, reduced_matrix
from .spectra import Spectrum, spectrum
from .subspaces import Structure, structure

__all__ = [
    "Comparison",
    "ConvergenceError",
    "Distribution",
    "Graph",
    "InputError",
    "NullTest",
    "PowerLaw",
    "Ranking",
    "ReducedMatrix",
    "Spectrum",
    "Structure",
    "Tail",
    "cheirank",
    "compare",
    "correlator",
    "decay",
    "degree_distribution",
    "element_distribution",
    "erdos_renyi",
    "google_matrix",
    "null_model",
    "null_test",
    "pagerank",
    "participation_ratio",
    "preferential_attachment",
    "rank_2d",
    "rank_table",
    "reduced_matrix",
    "rewired",
    "shuffled",
    "spectrum",
    "stochastic_matrix",
    "structure",
]
