import pandas as pd
import pytest
from helpers.evolution import evolved

from googlematrix.builders import dna, read_tree
from googlematrix.core import parse_newick

SEQUENCES, NEWICK = evolved(5, 20_000, 0.05, seed=0)


@pytest.fixture
def genomes(write):
    return [write(f">{name}\n{each}\n", f"{name}.fa") for name, each in SEQUENCES.items()]


def test_the_tree_its_distances_plot_and_score(command, genomes, write, tmp_path):
    genomes[0] = genomes[0].rename(tmp_path / "it's $a^$ (1).fa")
    tree, table, plot = (tmp_path / name for name in ("t.newick", "d.csv", "t.svg"))
    outputs = ["-o", tree, "--distances", table, "--plot", plot]
    status, out, _ = command("tree", *genomes, *outputs, "--reference", write(NEWICK))
    assert status == 0
    assert "0 of 2, on 4 shared leaves" in out
    assert "it's $a^$ (1)" in read_tree(tree).leaves
    assert "$a^$ (1)" in plot.read_text()
    written = pd.read_csv(table, index_col=0).to_numpy()
    assert written == pytest.approx(dna.distances(genomes).to_numpy())


def test_records_and_standard_output(command, write):
    path = write("".join(f">{name}\n{each}\n" for name, each in SEQUENCES.items()))
    assert sorted(parse_newick(command("tree", path, "--per-record")[1]).leaves) == list(SEQUENCES)
    assert "--per-record" in command("tree", path)[2]


def test_no_input_is_replaced_and_a_bad_reference_is_named(command, genomes, write):
    reference = write("no tree", "accepted.txt")
    for options in (["--distances", genomes[0]], ["--reference", reference, "-o", reference]):
        assert "would replace the input" in command("tree", *genomes, *options)[2]
    assert "accepted.txt: this is not one" in command("tree", *genomes, "--reference", reference)[2]
