import numpy as np
import pytest
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord
from helpers.evolution import evolved
from helpers.sequences import slow_count

from googlematrix.builders import dna
from googlematrix.builders.dna.link_distance import word_length_for
from googlematrix.core import InputError, compare, pagerank, parse_newick, robinson_foulds


def records(sequences):
    return [SeqRecord(Seq(letters), name) for name, letters in sequences.items()]


def files(write, sequences):
    return [write(f">{name}\n{letters}\n", f"{name}.fa") for name, letters in sequences.items()]


@pytest.mark.parametrize("length", [6, 16])
def test_the_link_distance_is_that_of_plain_sets(length, write, monkeypatch):
    monkeypatch.setattr("googlematrix.builders.dna.formats.PIECE", 100)
    sequences, _ = evolved(6, 1500, 0.02, seed=0, missing=0.2)
    links = [
        {min(a + b, str(Seq(a + b).reverse_complement())) for a, b in slow_count([each], length)}
        for each in sequences.values()
    ]
    shares = [[len(a & b) / (len(a) * len(b)) ** 0.5 for a in links] for b in links]
    together = write("".join(f">{name} x\n{each}\n" for name, each in sequences.items()))
    for found in (
        dna.distances(files(write, sequences), word_length=length),
        dna.distances(records(sequences), word_length=length),
        dna.distances(together, per_record=True, word_length=length),
        dna.species_tree(records(sequences), word_length=length, samples=1).distances,
    ):
        assert list(found.index) == list(found.columns) == list(sequences)
        assert found.to_numpy() == pytest.approx(-np.log(shares) / (2 * length))


def test_a_sample_of_files_read_twice_estimates_the_substitutions(write, monkeypatch):
    monkeypatch.setattr("googlematrix.builders.dna.genome_set._MOST_KEPT_BYTES", -1)
    sequences, newick = evolved(2, 1_000_000, 0.02, seed=0)
    found = dna.distances(files(write, sequences))
    assert found.iat[0, 1] == pytest.approx(parse_newick(newick).lengths[:2].sum(), rel=0.05)


def test_a_known_tree_is_found_despite_repeats_and_missing_stretches():
    sequences, newick = evolved(8, 100_000, 0.1, seed=0, repeats=0.6, missing=0.3, uneven=True)
    tree = dna.species_tree(records(sequences)).tree
    assert robinson_foulds(tree, parse_newick(newick))[:2] == (0, 10)
    assert np.nanmedian(tree.support) > 0.9


def test_one_mutation_does_not_give_full_support():
    letters = evolved(1, 5000, 1, seed=0)[0]["s0"]
    one, other = (letters[:2550] + base + letters[2551:] for base in "AC")
    tree = dna.species_tree(records({"a": one, "b": one, "c": other, "d": other})).tree
    # A draw of 50 blocks holds a given one with the chance 1 − 1/e.
    assert np.nanmax(tree.support) == pytest.approx(0.63, abs=0.15)


def test_strand_and_style_do_not_matter_and_repeats_are_skipped():
    letters = evolved(1, 3000, 1, seed=0)[0]["s0"]
    same = records(
        {
            "plus": letters,
            "minus": str(Seq(letters).reverse_complement()),
            "lower": letters.lower(),
            "repeat": letters + letters[::-1].lower(),
        }
    )
    assert not dna.distances(same).to_numpy().any()
    assert dna.distances(same, skip_masked=False).at["plus", "repeat"] > 0.02


@pytest.mark.parametrize("size", [100, 50_000])
def test_unrelated_genomes_are_named(size):
    sequences = {name: evolved(1, size, 1, seed)[0]["s0"] for seed, name in enumerate("ab")}
    with pytest.warns(UserWarning, match="such as a and b"):
        found = dna.species_tree(records(sequences | {"c": sequences["a"]}))
    assert found.unrelated == [("a", "b"), ("b", "c")]


def test_the_word_length_follows_the_rule():
    assert [word_length_for(bases) for bases in (30_000, 5 * 10**6, 3 * 10**9)] == [6, 8, 10]


def test_zeta_and_counts_are_those_of_the_networks(write):
    paths = files(write, evolved(3, 2000, 0.2, seed=0)[0])
    graphs = {path.stem: dna.build(path, word_length=3, both_strands=True) for path in paths}
    ranked = compare({name: pagerank(graph) for name, graph in graphs.items()})
    assert dna.distances(paths, method="zeta").to_numpy() == pytest.approx(ranked.zeta.to_numpy())
    counted = compare({name: graph.attributes["frequency"] / 2 for name, graph in graphs.items()})
    found = dna.distances(paths, method="counts")
    assert found.to_numpy() == pytest.approx(counted.zeta.to_numpy())


@pytest.mark.parametrize(
    ("sequences", "options", "cause"),
    [
        ({"a": "ACGT" * 9}, {}, "at least two genomes"),
        ({"a": "ACGT" * 9, "b": "NNNN"}, {}, "b: no run"),
        ({"a": "ACGT" * 9, "b": "NNNN"}, {"method": "zeta"}, "b: no run"),
        ({"a": "ACGT" * 9, "b": "MEEPQLLF"}, {}, "protein"),
        ({"a": "A", "b": "A"}, {"word_length": 17}, "at most 16"),
        ({"a": "A", "b": "A"}, {"method": "mash"}, "method must be"),
    ],
)
def test_bad_input_is_refused(sequences, options, cause):
    with pytest.raises(InputError, match=cause):
        dna.distances(records(sequences), **options)


@pytest.mark.filterwarnings("ignore:hardly more links")
def test_the_vertebrates(real_data):
    folder = real_data / "dna/encode"
    mammals = (folder / "tree.newick").read_text().strip().removesuffix(";")
    accepted = (
        f"((((({mammals},monodelphis),platypus),chicken),xenopus),(zebrafish,(fugu,tetraodon)));"
    )
    tree = dna.species_tree(sorted(folder.glob("*.fa.gz")), samples=0).tree
    score = robinson_foulds(tree, parse_newick(accepted))
    assert score.total == 40
    assert score.wrong <= 14
