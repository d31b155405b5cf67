from .claims import Claim
from .explorer.explorer import Explorer
from .page import Report
from .plots.boards import plot_plaquettes
from .plots.friends import plot_friends
from .plots.game_groups import plot_accuracy, plot_telling_moves
from .plots.histories import plot_history
from .plots.maps import plot_map, plot_small_graph, plot_small_map
from .plots.positions import plot_position
from .plots.rankings import plot_decay, plot_matrix, plot_rank_plane
from .plots.reduced import plot_reduced
from .plots.spectra import plot_eigenvectors, plot_participation, plot_spectrum
from .plots.statistics import plot_distribution, plot_null
from .plots.style import figure_file
from .plots.trees import newick, plot_phylogeny, plot_tree
from .tables import write_csv

__all__ = [
    "Claim",
    "Explorer",
    "Report",
    "figure_file",
    "newick",
    "plot_accuracy",
    "plot_decay",
    "plot_distribution",
    "plot_eigenvectors",
    "plot_friends",
    "plot_history",
    "plot_map",
    "plot_matrix",
    "plot_null",
    "plot_participation",
    "plot_phylogeny",
    "plot_plaquettes",
    "plot_position",
    "plot_rank_plane",
    "plot_reduced",
    "plot_small_graph",
    "plot_small_map",
    "plot_spectrum",
    "plot_telling_moves",
    "plot_tree",
    "write_csv",
]
