"""Named datasets, their credits, and the papers' published values."""

from . import published
from .datasets import Dataset, describe, names, register
from .examples import example
from .loading import load, network, wiring, worm_neurons

__all__ = [
    "Dataset",
    "describe",
    "example",
    "load",
    "names",
    "network",
    "published",
    "register",
    "wiring",
    "worm_neurons",
]
