"""The talk's whole method on any directed network, or on several side by side."""

from .study import OUTPUTS, run

__all__ = ["OUTPUTS", "run"]
