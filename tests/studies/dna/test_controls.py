import numpy as np
import pandas as pd
import pytest
from Bio.Seq import Seq
from helpers.evolution import evolved

from googlematrix.builders import dna
from googlematrix.core import parse_newick, spectrum
from googlematrix.studies import dna as study
from googlematrix.studies.dna.claims import _table_claim
from googlematrix.studies.dna.markov import expected_frequencies, markov_codes, short_word_counts
from googlematrix.studies.dna.measures import concentration, second_modulus
from googlematrix.studies.dna.tree_controls import resampled_tables, tree_baselines

# How often each base follows each pair of bases.
CHAIN = np.random.default_rng(0).dirichlet(np.full(4, 8), 16)


def markov_letters(length, seed, chain=CHAIN):
    """A sequence of order 2, drawn letter by letter and not as the study draws its own."""
    thresholds = chain.cumsum(axis=1).tolist()
    context = 0
    letters = []
    for draw in np.random.default_rng(seed).random(length).tolist():
        base = sum(draw >= each for each in thresholds[context][:3])
        letters.append("ACGT"[base])
        context = (4 * context + base) % 16
    return "".join(letters)


def test_markov_sequences_of_one_source_give_no_discovery(write):
    files = [write(markov_letters(120_000, seed), f"s{seed}.fa") for seed in range(4)]
    reference = write("((s0,s1),(s2,s3));")
    report = study.run(files, word_length=4, eigenvalues=2, samples=20, reference=reference)
    assert report.discoveries == []
    assert sum("no evidence" in finding for finding in report.findings) == 7
    assert "0 of 4 inputs" in report.summary


def test_planted_repeats_are_found_in_their_own_input(write):
    plain = markov_letters(120_000, 0)
    repeat = markov_letters(40, 1) * 5
    pieces = [plain[start : start + 800] + repeat for start in range(0, len(plain), 1000)]
    files = [write("".join(pieces), "planted.fa"), write(markov_letters(120_000, 2), "plain.fa")]
    report = study.run(files, word_length=4, eigenvalues=2, samples=20)
    for name in ("decay", "element", "spectrum"):
        assert report.tables[f"{name}-controls"]["stands out"].tolist() == [True, False]
    for topic in ("fall faster", "elements", "spectrum", "species apart", "differ most"):
        assert any(topic in heading for heading in report.discoveries), topic


def test_a_planted_tree_is_found_by_the_links(write):
    sequences, newick = evolved(7, 100_000, 0.03, seed=0)
    # A long run of its own gives each genome a misleading composition, and hardly a new link.
    units = [markov_letters(40, seed) for seed in range(7)]
    files = [
        write(letters + unit * 200, f"{name}.fa")
        for (name, letters), unit in zip(sequences.items(), units, strict=True)
    ]
    report = study.run(files, word_length=3, eigenvalues=2, samples=20, reference=write(newick))
    assert any("better tree" in heading for heading in report.discoveries)


def test_shuffled_leaves_match_one_time_in_fifteen_for_five_species():
    tree = parse_newick("((((a,b),c),d),e);")
    baselines = tree_baselines(tree, resampled_tables({"a": np.ones((2, 4))}, 10, 0), tree, 0)
    assert baselines.shuffled_leaves == pytest.approx(1 / 15, abs=0.02)
    assert not baselines.are_beaten


def test_the_null_keeps_the_triplets_and_the_number_of_pairs():
    real = dna.build(Seq(markov_letters(100_000, 0)), word_length=4)
    counts = short_word_counts(real.attributes["frequency"].to_numpy(), 4)
    codes = markov_codes(counts, 200_000, 4, np.random.default_rng(0))
    null = dna.build(Seq("".join(np.array(list("ACGTN"))[codes])), word_length=4)
    again = short_word_counts(null.attributes["frequency"].to_numpy(), 4)
    assert again.sum() == 200_000
    assert again / again.sum(axis=1, keepdims=True) == pytest.approx(CHAIN, abs=0.04)
    expected = expected_frequencies(real.attributes["frequency"].to_numpy(), 4)
    assert null.attributes["frequency"].to_numpy() / 200_000 == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("length", [5000, 100_000])
def test_the_measures_against_known_values(length):
    graph = dna.build(Seq(markov_letters(length, 0, np.full((16, 4), 0.25))), word_length=3)
    assert concentration(graph) == pytest.approx(1, abs=0.06)
    assert second_modulus(graph) == pytest.approx(abs(spectrum(graph).values[1]), rel=0.06)


def test_a_periodic_sequence_never_forgets():
    graph = dna.build(Seq("ACGT" * 50), word_length=1)
    assert concentration(graph) == pytest.approx(4)
    assert second_modulus(graph) == pytest.approx(1)


def test_a_table_that_its_control_matches_is_no_evidence():
    agrees = pd.Series([True, True])
    assert _table_claim("t", 2, "r", agrees, {"null": ~agrees}).standing == "reproduced"
    assert "no evidence" in _table_claim("t", 2, "r", agrees, {"null": agrees}).standing
    assert _table_claim("t", 3, "r", agrees, {"null": ~agrees}).verdict == "needs data"


def test_the_words_of_a_human_are_not_taken_for_a_dogs(real_data):
    human = str(real_data / "dna/encode/human.fa.gz")
    report = study.run(species={"CF": human}, eigenvalues=2)
    assert report.claims[0].verdict == "differs"
    assert report.tables["talk-words"].set_index("end").at["first", "best list"] == "human"
