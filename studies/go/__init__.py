"""Networks of Go moves, as in Kandiah's talk."""

from .study import run

__all__ = ["run"]
