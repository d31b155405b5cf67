from .network import Genome, build, read_genome, words

__all__ = ["Genome", "build", "read_genome", "words"]
