import pytest
from helpers.evolution import evolved

from googlematrix.builders import dna
from googlematrix.studies import dna as study


def test_three_distances_are_scored_against_a_given_tree(write):
    sequences, newick = evolved(5, 20_000, 0.05, seed=0)
    files = [write(letters, f"{name}.fa") for name, letters in sequences.items()]
    report = study.run(files, word_length=3, samples=2, reference=write(newick))
    scores = report.tables["tree-scores"].set_index("method")
    assert scores.index.tolist() == ["zeta", "counts", "links"]
    assert scores.loc["links"].tolist() == [0, 4, 5]
    pair = report.tables["distances"].set_index(["first", "second"]).loc["s0", "s3"]
    assert pair["links"] == dna.distances(files).at["s0", "s3"]
    counts = dna.distances(files, method="counts", word_length=3)
    # The two count a few words at the ends of the other strand differently.
    assert pair["counts"] == pytest.approx(counts.at["s0", "s3"], abs=0.01)


def test_the_tree_of_the_talks_species_is_known(write):
    sequences, _ = evolved(4, 2000, 0.05, seed=0)
    names = ("cow", "dog", "human", "zebrafish")
    files = [
        write(each, f"{name}.fa") for name, each in zip(names, sequences.values(), strict=True)
    ]
    scores = study.run(files, word_length=2, samples=2).tables["tree-scores"]
    assert scores["leaves"].tolist() == [4, 4, 4]
