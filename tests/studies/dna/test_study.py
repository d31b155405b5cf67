import numpy as np
import pytest
from Bio.Seq import Seq
from helpers.sequences import RECORDS

from googlematrix.builders import dna
from googlematrix.core import compare, pagerank, spectrum
from googlematrix.studies import dna as study


def test_the_study_on_small_files(write):
    files = [write(f">x\n{RECORDS[i]}", name) for i, name in ((0, "a.fa.gz"), (2, "$x^$.fasta"))]
    report = study.run(files, word_length=2)
    assert report.tables["zeta"].index.tolist() == ["a", "$x^$"]
    assert not report.claims


def test_genomes_are_compared_on_both_strands(write):
    rng = np.random.default_rng(1)
    skewed = "".join(rng.choice(list("ACGT"), 20_000, p=[0.45, 0.3, 0.15, 0.1]))
    other = "".join(rng.choice(list("ACGT"), 20_000, p=[0.1, 0.4, 0.4, 0.1]))
    letters = {"plus": skewed, "minus": str(Seq(skewed).reverse_complement()), "other": other}
    files = [write(f">x\n{text}", f"{name}.fa") for name, text in letters.items()]
    zeta = study.run(files, word_length=3, samples=2).tables["zeta"]
    assert zeta.at["plus", "minus"] == 0
    built = {
        f.stem: pagerank(dna.build(f, word_length=3, both_strands=True), alpha=1) for f in files
    }
    assert zeta.to_numpy() == pytest.approx(compare(built).zeta.to_numpy())
    one_strand = study.run(files, word_length=3, samples=2, both_strands=False).tables["zeta"]
    assert one_strand.at["plus", "minus"] > 1


def test_the_talks_claims_keep_one_strand(real_data):
    files = [real_data / f"dna/encode/{name}.fa.gz" for name in ("human", "dog")]
    report = study.run(files, eigenvalues=2, samples=2)
    assert report.tables["talk-zeta"]["computed"].tolist() == pytest.approx([0.2087], abs=1e-4)
    both = {file: pagerank(dna.build(file, both_strands=True), alpha=1) for file in files}
    assert report.tables["zeta"].at["human", "dog"] == pytest.approx(compare(both).zeta.iat[0, 1])


def test_the_bundled_human_has_the_talks_words():
    report = study.run(["human-x"], eigenvalues=2)
    words = report.claims[0]
    assert (words.computed, words.verdict) == ("2 of 2 entries; 8 more need data", "needs data")
    assert words.control.startswith("fails, as it should, for Markov")
    (reproduced,) = [claim for claim in report.claims if claim.standing == "reproduced"]
    assert "random matrix" in reproduced.claim


def test_the_talks_species_on_two_loci(real_data):
    folder = real_data / "dna/encode"
    human = dna.build(folder / "human.fa.gz")
    assert (human.provenance["summary"]["pairs"], human.link_count) == (2_877_404, 2_119_757)
    assert (
        dna.build(folder / "human.fa.gz", offsets="frame").provenance["summary"]["pairs"] == 479_568
    )
    assert pagerank(human, alpha=1).scores["TTTTTT"] == pytest.approx(0.00331619, abs=5e-9)
    assert abs(spectrum(human, 2).values[1]) == pytest.approx(0.31441, abs=5e-6)
    files = [folder / f"{name}.fa.gz" for name in ("cow", "dog", "elephant", "zebrafish")]
    report = study.run(
        files, species={"HS": str(folder / "human.fa.gz")}, eigenvalues=2, samples=20
    )
    assert report.tables["zeta"].loc[
        "human", ["dog", "cow", "zebrafish"]
    ].tolist() == pytest.approx([0.2087, 0.2437, 0.3845], abs=1e-4)
    entries = report.tables["talk-zeta"]
    assert entries["published"][~entries["agrees"]].tolist() == [0.303, 0.308, 0.324, 0.422, 0.425]
    assert [claim.computed for claim in report.claims[:2]] == ["8 of 10 entries", "5 of 10 entries"]
    assert all(claim.control for claim in report.claims)
    first_words = report.tables["talk-words"].query("end == 'first'")
    assert first_words["agrees"].all()
    assert not first_words["Markov agrees"].any()
    assert set(first_words["wrong species that agree"]) == {""}


def test_short_sequences_are_untested_and_one_word_has_no_decay(write):
    letters = "".join(np.random.default_rng(0).choice(list("ACGT"), 5000))
    page = study.run([write(letters, "a.fa"), write("A" * 500, "b.fa")], word_length=2)
    assert page.tables["zeta-intervals"]["real"].isna().all()
    assert any("too little sequence" in finding for finding in page.findings)
    assert page.tables["species"]["beta"].isna().tolist() == [False, True]
