from .errors import ConvergenceError, InputError
from .graphs.dense import google_matrix, stochastic_matrix
from .graphs.graph import Graph
from .models.communities import Communities, common_ancestry
from .models.distributions import Distribution, degree_distribution, element_distribution
from .models.node_tests import NodeNullTest
from .models.null_tests import NullTest, null_test
from .models.opinions import OpinionModel, Opinions
from .models.pairing import paired
from .models.power_laws import Tail
from .models.random_graphs import (
    erdos_renyi,
    null_model,
    planted_communities,
    preferential_attachment,
    rewired,
    shuffled,
)
from .rankings.balances import balance, balance_table
from .rankings.comparison import Comparison, compare
from .rankings.history import History, rank_history
from .rankings.measures import PowerLaw, correlator, decay, participation_ratio
from .rankings.pagerank import Ranking, cheirank, pagerank, rank_2d, rank_table
from .rankings.reduced import reduced_matrix
from .rankings.reduced_result import ReducedMatrix
from .rankings.responses import Response, impact_rank, response
from .rankings.sensitivities import Sensitivity, sensitivity
from .rankings.standings import as_ranks, as_scores
from .spectra.spectrum import Spectrum, spectrum
from .spectra.subspaces import Structure, structure
from .topology.coordinates import coordinates, influence, surroundings
from .topology.geometry import Coordinates, Map, clones
from .topology.lengths import Lengths, link_lengths, nearest
from .topology.local_maps import LocalMap, local_map
from .topology.small_worlds import SmallWorld, small_world
from .trees.joining import neighbour_joining
from .trees.parsing import parse_newick
from .trees.tree import Tree, TreeDistance, robinson_foulds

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
    "LocalMap",
    "Map",
    "NodeNullTest",
    "NullTest",
    "OpinionModel",
    "Opinions",
    "PowerLaw",
    "Ranking",
    "ReducedMatrix",
    "Response",
    "Sensitivity",
    "SmallWorld",
    "Spectrum",
    "Structure",
    "Tail",
    "Tree",
    "TreeDistance",
    "as_ranks",
    "as_scores",
    "balance",
    "balance_table",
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
    "impact_rank",
    "influence",
    "link_lengths",
    "local_map",
    "nearest",
    "neighbour_joining",
    "null_model",
    "null_test",
    "pagerank",
    "paired",
    "parse_newick",
    "participation_ratio",
    "planted_communities",
    "preferential_attachment",
    "rank_2d",
    "rank_history",
    "rank_table",
    "reduced_matrix",
    "response",
    "rewired",
    "robinson_foulds",
    "sensitivity",
    "shuffled",
    "small_world",
    "spectrum",
    "stochastic_matrix",
    "structure",
    "surroundings",
]
