import bz2
import gzip
import io
import lzma
import struct
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from Bio import Phylo, SeqIO, bgzf
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord
from reference import links_of

from googlematrix.builders import dna, read_graph
from googlematrix.builders.dna import counting as pairs
from googlematrix.builders.dna import formats as sequences
from googlematrix.core import InputError, compare, pagerank, spectrum
from googlematrix.core.rankings.resampling import resampled_zeta
from googlematrix.report import newick
from googlematrix.studies import dna as study

RNG = np.random.default_rng(0)
RECORDS = [
    "".join(RNG.choice(list("ACGTNR"), size, p=[0.24] * 4 + [0.02] * 2)) for size in (301, 5, 222)
]
FASTA = "".join(f">r{i} ACGT\n{letters}\n" for i, letters in enumerate(RECORDS))


def slow_count(records, length, frame=False, both=False):
    found = Counter()
    for letters in records:
        for start in range(0, len(letters) - 2 * length + 1, length if frame else 1):
            pair = letters[start : start + 2 * length]
            if set(pair) <= set("ACGT"):
                for each in [pair, str(Seq(pair).reverse_complement())][: 1 + both]:
                    found[each[:length], each[length:]] += 1
    return found


def written(format):
    notes = {"annotations": {"molecule_type": "DNA"}}
    records = [
        SeqRecord(Seq(s), f"r{i}", letter_annotations={"phred_quality": [31] * len(s)}, **notes)
        for i, s in enumerate(RECORDS)
    ]
    SeqIO.write(records, text := io.StringIO(), format)
    return text.getvalue()


def two_bit():
    """UCSC's format, from its specification."""
    index, bodies, offset = b"", b"", 16 + 6 * len(RECORDS)
    for number, letters in enumerate(RECORDS):
        gaps = [i for i, letter in enumerate(letters) if letter not in "ACGT"]
        codes = np.array(
            [max("TCAG".find(letter), 0) for letter in letters + "T" * (-len(letters) % 4)]
        )
        fields = [len(letters), len(gaps), *gaps, *[1] * len(gaps), 0, 0]
        index += b"\1%d" % number + struct.pack("<I", offset + len(bodies))
        bodies += struct.pack(f"<{len(fields)}I", *fields) + bytes(
            (codes.reshape(-1, 4) @ [64, 16, 4, 1]).tolist()
        )
    return struct.pack("<4I", 0x1A412743, 0, len(RECORDS), 0) + index + bodies


def bgzipped():
    writer = bgzf.BgzfWriter(fileobj=(stream := io.BytesIO()))
    writer.write(FASTA.encode())
    writer.flush()
    return stream.getvalue()


FORMS = {
    "wrapped": written("fasta"),
    "crlf and blank lines": written("fasta").replace("\n", " \r\n\r\n"),
    "cr": written("fasta").replace("\n", "\r"),
    "lower case rna": FASTA.lower().replace("t", "u"),
    "no line ends between records": FASTA.replace("\n>", ">").rstrip(),
    "title and comment": "\ufeffSequences of project 1\n;note\n" + FASTA,
    "no first header": FASTA.split("\n", 1)[1],
    "utf-16": FASTA.encode("utf-16"),
    "gzip members": gzip.compress(FASTA[:99].encode()) + gzip.compress(FASTA[99:].encode()),
    "bgzip": bgzipped() + bgzf._bgzf_eof,
    "bz2": bz2.compress(FASTA.encode()),
    "xz 2bit": lzma.compress(two_bit()),
    "fastq": written("fastq"),
    "genbank": written("genbank").replace("\n", "\r\n"),
    "embl": gzip.compress(written("embl").encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_counts(write, form):
    graph = dna.build(write(FORMS[form]), word_length=2, offsets="frame")
    assert links_of(graph) == slow_count(RECORDS, 2, frame=True)


def test_records_standard_input_and_several_files(write, monkeypatch):
    expected = slow_count(RECORDS, 3)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(FASTA.encode()))))
    files = [write(f">x\n{letters}", f"{i}.fa") for i, letters in enumerate(RECORDS)]
    for given in ("-", files, SeqIO.parse(io.StringIO(FASTA), "fasta")):
        assert links_of(dna.build(given, word_length=3)) == expected
    with ThreadPoolExecutor(2) as pool:
        graph = dna.build(files, word_length=3, executor=pool)
    assert links_of(graph) == expected
    summary, letters = graph.provenance["summary"], "".join(RECORDS)
    assert [summary[key] for key in ("records", "letters", "N", "ambiguous")] == [
        3,
        528,
        *map(letters.count, "NR"),
    ]
    assert graph.labels[[0, 1, -1]].tolist() == ["AAA", "AAC", "TTT"]


@pytest.mark.parametrize("length", [1, 2, 5, 6, 8, 9])
def test_options_pieces_and_threads_against_a_plain_loop(write, monkeypatch, length):
    rng = np.random.default_rng(length)
    odds = np.array([30] * 4 + [1] * 4) / 124
    records = [
        "".join(rng.choice(list("ACGTacNY"), size, p=odds)) for size in (0, 3, 40, 66_000, 900, 25)
    ]
    path = write("".join(f">{'x' * 20}\n{letters}\n" for letters in records))
    for frame, both, masked, piece, threads in [
        (0, 0, 0, 7, 3),
        (1, 1, 0, 13, 2),
        (1, 0, 1, 10**6, 1),
    ]:
        monkeypatch.setattr(sequences, "PIECE", piece)
        monkeypatch.setattr(pairs, "_KEYS_BEFORE_SORTING", 10**6)
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        options = {
            "offsets": ["every", "frame"][frame],
            "both_strands": bool(both),
            "skip_masked": bool(masked),
        }
        genome = dna.read_genome(path, word_length=length, groups=3 * (length < 7), **options)
        expected = slow_count(records if masked else map(str.upper, records), length, frame, both)
        assert links_of(genome.graph) == expected
        assert length > 6 or genome.groups.sum() == expected.total()


def test_counts_pass_32_bits():
    counter = pairs.PairCounter(1, 1, 1)
    counter._sparse += sp.csr_array(
        ([2.0**27], ([0], [0])), (4, 4)
    )  # as after 34 Gbp of one letter
    counter.add(0, np.zeros(1001, np.uint8), 0, 0)
    assert counter.matrix(dna.Team(1))[0, 0] == 255 * 2**27 + 1000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no sequence"),
        (">only a header\n", "holds no sequence"),
        (">p\nMKVLEEFIQPLSTAGHEDRKLLIEQ\n", "protein"),
        (">x\nACGTNACGT\n", "no run of 12 bases"),
        (">x\nACGT\nAC\0GT\n", "line 3"),
        (gzip.compress(FASTA.encode())[:-20], "cut short"),
        (lzma.compress(FASTA.encode())[:-20], "cut short"),
        (bgzipped(), "cut short"),
        (written("fastq")[:-20], "cut short"),
        (written("genbank")[:-90], "cut short"),
        (two_bit()[:-9], "cut short"),
    ],
    ids=lambda value: str(value)[:12],
)
@pytest.mark.filterwarnings("ignore::Bio.BiopythonParserWarning")
def test_bad_files_say_so(write, content, message):
    with pytest.raises(InputError, match=rf"input\.txt.*{message}"):
        dna.build(write(content))


def test_the_command(command, write, tmp_path):
    assert command("build", "dna", write(FASTA), "-m", 2, "-o", tmp_path / "n.npz")[0] == 0
    assert links_of(read_graph(tmp_path / "n.npz")) == slow_count(RECORDS, 2)
    assert (
        "at most 12" in command("build", "dna", write(FASTA), "-m", 13, "-o", tmp_path / "n.npz")[2]
    )


def test_the_noise_floor_is_the_zeta_between_samples_of_one_source():
    rng = np.random.default_rng(0)
    rates = rng.lognormal(0, 0.5, (2, 1000))
    groups = {
        name: rng.poisson(rates[i], (60, 1000)) for name, i in (("a", 0), ("a2", 0), ("b", 1))
    }
    zeta = compare({name: counts.sum(axis=0) for name, counts in groups.items()}).zeta
    table = resampled_zeta(groups, zeta)
    assert table["noise_floor"][0] == pytest.approx(table["zeta"][0], rel=0.15)
    assert table["real"].tolist() == [False, True, True]


def test_newick_keeps_labels_as_text():
    names = ["a,(b)", "it's", "c d:1;"]
    tree = Phylo.read(
        io.StringIO(newick(pd.DataFrame([[0, 1, 3], [1, 0, 3], [3, 3, 0.0]], names, names))),
        "newick",
    )
    assert sorted(leaf.name for leaf in tree.get_terminals()) == sorted(names)
    assert tree.distance(*tree.get_terminals()[1:]) == pytest.approx(1)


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
    (claim,) = [
        each
        for each in report.claims
        if each.claim.startswith("ζ") and "human" in each.claim and "dog" in each.claim
    ]
    assert float(claim.computed) == pytest.approx(0.2087, abs=1e-4)
    both = {file: pagerank(dna.build(file, both_strands=True), alpha=1) for file in files}
    assert report.tables["zeta"].at["human", "dog"] == pytest.approx(compare(both).zeta.iat[0, 1])


def test_the_bundled_human_has_the_talks_words():
    report = study.run(["human-x"], eigenvalues=2)
    reproduced = [claim.claim for claim in report.claims if claim.verdict == "reproduced"]
    assert len(reproduced) == 3
    assert all("human" in claim for claim in reproduced)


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
    assert [c.claim[5:14] for c in report.claims if c.verdict == "differs"] == [
        "CF and LA",
        "BT and CF",
        "BT and LA",
        "LA and DR",
        "BT and DR",
    ]
