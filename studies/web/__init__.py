"""The talk's example of eight pages, and the web as the benchmark for its other networks."""

from .study import OUTPUTS, run

__all__ = ["OUTPUTS", "run"]
