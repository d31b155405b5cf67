from .communities import Communities, common_ancestry
from .comparison import Comparison, compare
from .dense import google_matrix, stochastic_matrix
from .distributions import Distribution, degree_distribution, element_distribution
from .errors import ConvergenceError, InputError
from .geometry import Coordinates, Map, clones
from .graph import Graph
from .history import History, rank_history
from .lengths import Lengths, link_lengths, nearest
from .measures import PowerLaw, correlator, decay, participation_ratio
from .nulls import (
    NullTest,
    erdos_renyi,
    null_model,
    null_test,
    planted_communities,
    preferential_attachment,
    rewired,
    shuffled,
)
from .opinions import OpinionModel, Opinions
from .power_laws import Tail
from .ranking import Ranking, cheirank, pagerank, rank_2d, rank_table
from .reduced import ReducedMatrix, reduced_matrix
from .small_worlds import SmallWorld, small_world
from .spectra import Spectrum, spectrum
from .standings import as_ranks, as_scores
from .subspaces import Structure, structure
from .walks import coordinates, influence, surroundings

__all__ = [
    "Communities",
    "Comparison",
    "ConvergenceError",
    "Coordinates",
    "Distribution",
    "Graph",
    "History",
    "InputError",
    "Lengths",
    "Map",
    "NullTest",
    "OpinionModel",
    "Opinions",
    "PowerLaw",
    "Ranking",
    "ReducedMatrix",
    "SmallWorld",
    "Spectrum",
    "Structure",
    "Tail",
    "as_ranks",
    "as_scores",
    "cheirank",
    "clones",
    "common_ancestry",
    "compare",
    "coordinates",
    "correlator",
    "decay",
    "degree_distribution",
    "element_distribution",
    "erdos_renyi",
    "google_matrix",
    "influence",
    "link_lengths",
    "nearest",
    "null_model",
    "null_test",
    "pagerank",
    "participation_ratio",
    "planted_communities",
    "preferential_attachment",
    "rank_2d",
    "rank_history",
    "rank_table",
    "reduced_matrix",
    "rewired",
    "shuffled",
    "small_world",
    "spectrum",
    "stochastic_matrix",
    "structure",
    "surroundings",
]
