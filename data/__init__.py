"""Named datasets, their credits, and the papers' published values."""

from . import published
from .datasets import Dataset, describe, load, locate, names, wiring, worm_neurons
from .examples import example

__all__ = [
    "Dataset",
    "describe",
    "example",
    "load",
    "locate",
    "names",
    "published",
    "wiring",
    "worm_neurons",
]
