import numpy as np
import pandas as pd
import pytest

from googlematrix import data
from googlematrix.core import InputError, erdos_renyi
from googlematrix.studies import connectome, dna, network


def test_a_study_lists_attributes_and_colours_by_one():
    table = pd.DataFrame({"team": list("xyz") * 10}, pd.RangeIndex(30, name="id"))
    report = network.run(
        erdos_renyi(30, 200, seed=0), attributes=table, colour_by="team", samples=2
    )
    for name in ("rankings", "map"):
        assert report.tables[name]["team"].sort_index().tolist() == table["team"].tolist()
    assert report.tables["classes"]["nodes"].to_dict() == {"x": 10, "y": 10, "z": 10}
    with pytest.raises(InputError, match="did you mean 'team'"):
        network.run(erdos_renyi(30, 200, seed=0), attributes=table, colour_by="Teams")


def test_a_worm_of_groups_gets_no_claims():
    report = connectome.run("varshney-2011", group_by="type", colour_by="type", samples=2)
    assert not report.claims
    assert set(report.tables["rankings"].index) <= set(data.worm_neurons()["type"])
    assert report.tables["rankings"]["members"].sum() == 279


def test_words_are_summed_by_group(write):
    letters = "".join(np.random.default_rng(0).choice(list("ACGT"), 2000))
    table = write("word,ring\nA,purine\nG,purine\nC,pyrimidine\nT,pyrimidine\n", "words.csv")
    genome = write(f">one\n{letters}\n", "one.fa")
    report = dna.run(genome, word_length=1, attributes=table, group_by="ring", colour_by="ring")
    sums = report.tables["pagerank"].groupby("ring")["one"].sum().to_dict()
    assert report.tables["node-groups"].loc["one", "summed_pagerank"].to_dict() == pytest.approx(
        sums
    )
