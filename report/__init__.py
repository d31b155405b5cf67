"""Figures, tables, claims and the page that holds them."""

from .claims import Claim
from .page import Report
from .ranking_plots import plot_decay, plot_matrix, plot_rank_plane
from .tables import write_csv

__all__ = ["Claim", "Report", "plot_decay", "plot_matrix", "plot_rank_plane", "write_csv"]
