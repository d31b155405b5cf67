"""The Google matrix of DNA words, and the comparison of species, as in Kandiah's talk."""

from .study import OUTPUTS, run

__all__ = ["OUTPUTS", "run"]
