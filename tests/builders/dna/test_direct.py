import io
import sys
import zipfile

import pytest
from helpers.reference import links_of
from helpers.sequence_files import FORMS
from helpers.sequences import FASTA, RECORDS, slow_count

from googlematrix import data
from googlematrix.builders import read_graph, save_graph
from googlematrix.builders.io import files
from googlematrix.core import InputError


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_recognised_in_a_file_and_in_a_pipe(write, monkeypatch, form):
    path = write(FORMS[form], "links.csv")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    for given in (path, "-"):
        assert links_of(data.network(given, word_length=2)) == slow_count(RECORDS, 2)


@pytest.mark.parametrize(
    "table",
    [
        ">50 young\nyoung old\n",
        ">50\tA\nA\tC\nC\tG\n",
        ">50,A\nA,C\n",
        "@ann @bob\n@bob @cy\n+1 @ann\n",
        "LOCUS       geneA\ngeneA       geneB\n",
        "ID   x\nx   y\n",
        f"{'ACGT' * 8} {'GGCA' * 8}\n{'GGCA' * 8} {'TTGA' * 8}\n",
    ],
)
def test_a_table_is_never_taken_for_sequences(write, table):
    path = write(table, "genome.fa")
    graph = read_graph(path, header=False, matrix=False, adjacency=False)
    assert graph.provenance["builder"] == "table"
    assert graph.link_count == table.count("\n")
    with pytest.raises(InputError, match="word_length is for sequences"):
        read_graph(path, word_length=2)


def test_a_genome_on_disk_may_be_larger_than_a_table(write, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 100)
    assert links_of(read_graph(write(FASTA), word_length=2)) == slow_count(RECORDS, 2)


def test_a_genome_alone_in_a_zip_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "genome.zip", "w") as archive:
        archive.writestr("genome.fa", FASTA)
    assert links_of(read_graph(tmp_path / "genome.zip", word_length=2)) == slow_count(RECORDS, 2)


def test_recorded_options_read_the_file_again(write):
    path = write(FASTA)
    graph = read_graph(path, word_length=2, both_strands=True, min_weight=5)
    counts = slow_count(RECORDS, 2, both=True)
    assert links_of(graph) == {link: count for link, count in counts.items() if count >= 5}
    assert links_of(read_graph(path, **graph.provenance["options"])) == links_of(graph)
    assert set(links_of(read_graph(path, word_length=1, weight=False)).values()) == {1}


def test_options_that_cannot_apply_are_refused(write, tmp_path):
    with pytest.raises(InputError, match="do not take the option directed"):
        read_graph(write(FASTA), directed=False)
    with pytest.raises(InputError, match="protein"):
        read_graph(write(">p53 human\nMEEPQSDPSVEPPLSQETF\n"))
    stored = tmp_path / "stored.npz"
    save_graph(read_graph(write(FASTA), word_length=2), stored)
    assert read_graph(stored, word_length=2).node_count == 16
    with pytest.raises(InputError, match="built with word_length 2, not 3"):
        read_graph(stored, word_length=3)
