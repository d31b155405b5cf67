"""Gaume and Mathieu's damped coordinates: the paper's examples, then a real graph."""

from .study import OUTPUTS, run

__all__ = ["OUTPUTS", "run"]
