from .network import Genome, build, read_genome, words
from .parts import networks
from .phylogeny import SpeciesTree, distances, species_tree

__all__ = [
    "Genome",
    "SpeciesTree",
    "build",
    "distances",
    "networks",
    "read_genome",
    "species_tree",
    "words",
]
