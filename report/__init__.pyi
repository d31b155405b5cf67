from .board_plots import plot_plaquettes
from .claims import Claim
from .map_plots import plot_map, plot_small_graph, plot_small_map
from .page import Report
from .ranking_plots import plot_decay, plot_history, plot_matrix, plot_rank_plane
from .spectral_plots import plot_eigenvectors, plot_participation, plot_reduced, plot_spectrum
from .statistics_plots import plot_distribution, plot_null
from .style import figure_file
from .tables import write_csv
from .trees import newick, plot_tree

__all__ = [
    "Claim",
    "Report",
    "figure_file",
    "newick",
    "plot_decay",
    "plot_distribution",
    "plot_eigenvectors",
    "plot_history",
    "plot_map",
    "plot_matrix",
    "plot_null",
    "plot_participation",
    "plot_plaquettes",
    "plot_rank_plane",
    "plot_reduced",
    "plot_small_graph",
    "plot_small_map",
    "plot_spectrum",
    "plot_tree",
    "write_csv",
]
