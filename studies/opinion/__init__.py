"""Opinion formation weighted by PageRank, which Kandiah's talk names and does not present."""

from .study import OUTPUTS, run

__all__ = ["OUTPUTS", "run"]
