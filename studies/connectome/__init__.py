"""The Google matrix of a nervous system: by default C. elegans, as in Kandiah's talk."""

from .study import OUTPUTS, run

__all__ = ["OUTPUTS", "run"]
