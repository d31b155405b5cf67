"""Networks of Go moves, as in Kandiah's talk."""

from .study import OUTPUTS, run

__all__ = ["OUTPUTS", "run"]
