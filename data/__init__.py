"""Named datasets, their credits, and the papers' published values."""

from . import published
from .datasets import Dataset, describe, load, locate, names, wiring, worm_neurons

__all__ = ["Dataset", "describe", "load", "locate", "names", "published", "wiring", "worm_neurons"]
