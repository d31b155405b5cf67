import gzip
import io
import lzma
import sys
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest
import scipy.sparse as sp
from Bio import SeqIO
from helpers.reference import links_of
from helpers.sequence_files import FORMS, bgzipped, two_bit, written
from helpers.sequences import FASTA, RECORDS, slow_count

from googlematrix.builders import dna
from googlematrix.builders.dna import counting, formats
from googlematrix.core import InputError
from googlematrix.core.compiled.threads import Team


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
        monkeypatch.setattr(formats, "PIECE", piece)
        monkeypatch.setattr(counting, "_KEYS_BEFORE_SORTING", 10**6)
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
    counter = counting.PairCounter(1, 1, 1)
    counter._sparse += sp.csr_array(
        ([2.0**27], ([0], [0])), (4, 4)
    )  # as after 34 Gbp of one letter
    counter.add(0, np.zeros(1001, np.uint8), 0, 0)
    assert counter.matrix(Team(1))[0, 0] == 255 * 2**27 + 1000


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
        *[(two_bit(1)[:end], "cut short") for end in (10, 30, 46, 100, -9)],
        (gzip.compress(FASTA.encode()) + bgzipped(), "cut short"),
    ],
    ids=lambda value: str(value)[:12],
)
@pytest.mark.filterwarnings("ignore::Bio.BiopythonParserWarning")
def test_bad_files_say_so(write, content, message):
    with pytest.raises(InputError, match=rf"input\.txt.*{message}"):
        dna.build(write(content))
