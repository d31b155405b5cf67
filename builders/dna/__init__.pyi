from .network import Genome, build, read_genome, words
from .parts import networks

__all__ = ["Genome", "build", "networks", "read_genome", "words"]
