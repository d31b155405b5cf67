import gzip

import pytest
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord
from helpers.reference import links_of
from helpers.sequence_files import FORMS
from helpers.sequences import FASTA, RECORDS, slow_count

from googlematrix.builders import dna
from googlematrix.builders.dna import formats, parts
from googlematrix.core import InputError


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_each_record_its_name_and_counts(write, form):
    found = dict(dna.networks(write(FORMS[form]), word_length=1))
    assert [links_of(graph) for graph in found.values()] == [slow_count([r], 1) for r in RECORDS]
    expected = ["0", "1", "2"] if "2bit" in form else ["r0", "r1", "r2"]
    if form == "no first header":
        expected[0] = "input"
    assert list(found) == expected


@pytest.mark.parametrize(("window", "step"), [(50, None), (50, 7), (20, 90), (301, 1), (999, 5)])
@pytest.mark.parametrize(("frame", "both"), [(False, False), (True, True)])
def test_windows_against_a_plain_count(write, monkeypatch, window, step, frame, both):
    monkeypatch.setattr(parts, "PIECE", 17)
    expected = {}
    for number, letters in enumerate(RECORDS):
        start = end = 0
        while start < len(letters) and end < len(letters):
            end = min(start + window, len(letters))
            expected[f"r{number}:{start + 1}-{end}"] = slow_count(
                [letters[start:end]], 3, frame, both
            )
            start += step or window
    options = {"offsets": "frame" if frame else "every", "both_strands": both, "keep_empty": True}
    found = dna.networks(write(FASTA), word_length=3, window=window, step=step, **options)
    assert {name: links_of(graph) for name, graph in found} == expected


@pytest.mark.parametrize("piece", range(1, 9))
def test_a_piece_may_end_anywhere(write, monkeypatch, piece):
    monkeypatch.setattr(formats, "PIECE", piece)
    monkeypatch.setattr(formats, "_HEAD_BYTES", piece)
    path = write(">first a>b\r\nAC\r\n;note >no\r\nGT\r\n>second;2\nGGa\n>last")
    found = dna.networks(path, word_length=1, skip_masked=True, keep_empty=True)
    expected = {"first": slow_count(["ACGT"], 1), "second;2": {("G", "G"): 1}, "last": {}}
    assert {name: links_of(graph) for name, graph in found} == expected


def test_records_with_one_id_stay_apart(write):
    files = [write(">a\nAA\n>a\nCC\n>\nGG\n", "one.fa"), write(">a\nTT\n", "two.fa")]
    found = {name: list(links_of(graph)) for name, graph in dna.networks(files, word_length=1)}
    names = ["a", "a (2)", "one", "a (3)"]
    assert found == {name: [(base, base)] for name, base in zip(names, "ACGT", strict=True)}


def test_biopython_records():
    records = [SeqRecord(Seq("ACGT"), "x"), SeqRecord(Seq("ACGT"))]
    assert list(dict(dna.networks(records, word_length=1))) == ["x", "record"]


def test_what_is_left_out_is_named(write):
    path = write(">tiny\nA\n>empty\n>gap\nACGT" + "N" * 12 + "ACGT\n")
    with pytest.warns(UserWarning, match="left out") as caught:
        assert list(dict(dna.networks(path, word_length=1, window=4))) == ["gap:1-4", "gap:17-20"]
    assert [str(each.message).split(" left out")[0] for each in caught] == [
        "tiny:1-1 is",
        "empty is",
        "the 3 windows from gap:5-8 to gap:13-16 are",
    ]
    with pytest.warns(UserWarning, match="left out"), pytest.raises(InputError, match="no network"):
        list(dna.networks(path))


def test_records_are_read_as_they_are_asked_for(write):
    found = dna.networks(write(">a\nACGT\n>b\nAC\nG!T\n"), word_length=1)
    assert next(found)[0] == "a"
    with pytest.raises(InputError, match="record b, line 5: '!'"):
        next(found)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (FASTA, {"window": 11}, "cannot hold a pair"),
        (FASTA, {"step": 5}, "needs a window"),
        (FASTA, {"window": 50, "step": 0}, "step"),
        ("", {}, "holds no sequence"),
        (">p\nMEEPQSDPLLIEFF\n" + FASTA, {}, "record p: this looks like protein"),
        (gzip.compress(FASTA.encode())[:-20], {}, "damaged"),
    ],
    ids=["window", "lone step", "step", "empty", "protein", "cut"],
)
def test_bad_input_says_so(write, content, options, message):
    with pytest.raises(InputError, match=message):
        list(dna.networks(write(content), **options))
