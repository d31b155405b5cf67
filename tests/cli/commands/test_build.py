from helpers.reference import links_of
from helpers.sequences import FASTA, RECORDS, slow_count

from googlematrix.builders import read_graph


def test_the_command(command, write, tmp_path):
    assert command("build", "dna", write(FASTA), "-m", 2, "-o", tmp_path / "n.npz")[0] == 0
    assert links_of(read_graph(tmp_path / "n.npz")) == slow_count(RECORDS, 2)
    assert (
        "at most 12" in command("build", "dna", write(FASTA), "-m", 13, "-o", tmp_path / "n.npz")[2]
    )
