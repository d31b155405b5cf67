import subprocess
import sys

import pandas as pd
import pytest
from helpers.checkout import ROOT
from helpers.reference import links_of

from googlematrix import data
from googlematrix.builders import connectome, read_graph
from googlematrix.core import InputError, cheirank, correlator, pagerank, participation_ratio

COOK = "SI 5 Connectome adjacency matrices, corrected July 2020.xlsx"

ONCE = (
    "pre,post,type,synapses\nA,B,chemical,3\nA,B,electrical,2\nB,B,electrical,5\nB,m,chemical,1\n"
)

TWICE = ONCE.replace("electrical", "Gap junction") + "B,A,Gap junction,1\n"

WORMATLAS = (
    "Neuron 1,Neuron 2,Type,Nbr\nA,B,S,1\nA,B,Sp,2\nb,a,R,1\nB,A,Rp,2\n"
    "A,B,EJ,2\nB,A,EJ,2\nB,B,EJ,5\nB,m,S,1\nA,m,Sp,0\nA,NMJ,NMJ,9\n"
)

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pandas")

TALK = {"weights": "presence", "direction": "reversed", "loops": False}


@pytest.mark.parametrize("text", [ONCE, TWICE, WORMATLAS])
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"AB": 5, "BA": 2, "BB": 5, "Bm": 1}),
        ({"synapses": "chemical"}, {"AB": 3, "Bm": 1}),
        ({"synapses": "gap"}, {"AB": 2, "BA": 2, "BB": 5}),
        (TALK, {"BA": 2, "AB": 1, "mB": 1}),
        ({"neurons": ["a", "b"]}, {"AB": 5, "BA": 2, "BB": 5}),
    ],
)
def test_options_however_the_source_lists_junctions(write, text, options, expected):
    graph = connectome.build(write(text), **options)
    assert links_of(graph) == {tuple(pair): weight for pair, weight in expected.items()}
    assert graph.node_count == (2 if "neurons" in options else 3)


def test_read_graph_knows_a_connectome(write):
    path = write(WORMATLAS)
    assert links_of(read_graph(path)) == links_of(connectome.build(path))


def test_files_are_parts_of_one_connectome(write):
    parts = [write(ONCE, "one"), write("pre,post,type\nZ,A,chemical\nB,A,electrical\n", "two")]
    assert links_of(connectome.build(parts)) == links_of(connectome.build(parts[0])) | {
        ("Z", "A"): 1
    }


@pytest.mark.parametrize(
    "text",
    [
        "pre_root_id,post_root_id,neuropil,syn_count,nt_type\n{0},{1},AL_L,5,ACH\n{0},{1},NA,7,\n",
        "bodyId_pre,bodyId_post,roi,weight\n{0},{1},EB,5\n{0},{1},FB,7\n",
        "bodyId_pre,bodyId_post,weight\n{0},{1},12\n",
        ",{0},{1}\n{0},0,12\n{1},0,0\n",
    ],
)
def test_fly_exports(write, text):
    ids = ("720575940638875637", "720575940638875638")
    assert links_of(connectome.build(write(text.format(*ids)))) == {ids: 12}


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (ONCE + "A,B,peptide,1", {}, "line 6: the type 'peptide'"),
        ("pre,post\nVD02,A\nA,vd2", {}, "line 3: 'VD02' and 'vd2' may be one cell"),
        ("pre,post\nA,B", {"synapses": "gap"}, "no links are marked as gap"),
        (ONCE, {"sex": "male"}, "Cook's workbook"),
        (ONCE, {"direction": "up"}, "'signal', 'reversed'"),
        (ONCE, {"neurons": ["X"]}, "none of its cells"),
    ],
)
def test_refusals(write, text, options, message):
    with pytest.raises(InputError, match=message):
        connectome.build(write(text), **options)


def test_the_talks_network():
    graph = data.load("varshney-2011", **TALK)
    page, chei = pagerank(graph), cheirank(graph)
    assert (graph.node_count, graph.link_count, (graph.links.data == 2).sum()) == (279, 2990, 232)
    assert (page.scores["AVAR"], chei.scores["AVAL"]) == pytest.approx(
        (0.014357, 0.031396), abs=5e-7
    )
    assert correlator(page, chei) == pytest.approx(0.125026, abs=5e-7)
    ratios = participation_ratio(page), participation_ratio(chei)
    assert ratios == pytest.approx((84.815, 23.185), abs=5e-4)


def test_the_hermaphrodite_has_302_neurons():
    assert data.load("cook-2019-hermaphrodite", neurons=data.worm_neurons()).node_count == 302


def test_bundled_tables_are_what_the_script_makes(toolbox, tmp_path):
    root = ROOT
    subprocess.run(
        [sys.executable, root / "scripts/make_worm_tables.py", toolbox, tmp_path], check=True
    )
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert made == {path.name: path.read_bytes() for path in (root / "data/worms").iterdir()}


def test_the_original_workbook_gives_the_bundled_network(toolbox):
    original = connectome.build(toolbox / "NeuronConnect.xls")
    assert links_of(original) == links_of(data.load("varshney-2011"))


@pytest.mark.parametrize("sex", ["hermaphrodite", "male"])
def test_cooks_workbook_against_pandas(toolbox, sex):
    for synapses, sheet in (("chemical", "chemical"), ("gap", "gap jn symmetric")):
        cells = pd.read_excel(toolbox / COOK, f"{sex} {sheet}", header=None, engine="calamine")
        matrix = (
            cells.iloc[3:-1, 3:-1]
            .set_axis(cells.iloc[3:-1, 2])
            .set_axis(cells.iloc[2, 3:-1], axis=1)
        )
        expected = matrix.stack().dropna().to_dict()
        if synapses == "gap":
            expected = {
                pair: max(weight, expected.get((b, a), 0))
                for (a, b), weight in expected.items()
                for pair in ((a, b), (b, a))
            }
        graph = connectome.build(toolbox / COOK, sex=sex, synapses=synapses)
        assert links_of(graph) == {pair: weight for pair, weight in expected.items() if weight}


@pytest.mark.parametrize(
    "name",
    ["witvliet_2020_8 adult.xlsx", "aconnectome_white_1986_A.csv", "herm_full_edgelist.csv"],
)
def test_published_edge_lists_against_a_plain_loop(toolbox, name):
    if name.endswith("xlsx"):
        rows = pd.read_excel(toolbox / name, engine="calamine").to_numpy().tolist()
    else:
        rows = [
            line.replace(",", " ").split() for line in (toolbox / name).read_text().splitlines()[1:]
        ]
    chemical, gap = {}, {}
    for pre, post, *rest in rows:
        weight, kind = sorted(map(str, rest))
        if kind == "chemical":
            chemical[pre, post] = float(weight)
        else:
            gap[pre, post] = gap[post, pre] = max(float(weight), gap.get((pre, post), 0))
    expected = {pair: chemical.get(pair, 0) + gap.get(pair, 0) for pair in chemical | gap}
    assert links_of(connectome.build(toolbox / name)) == expected


def test_a_sequence_file_is_refused_by_name(write):
    with pytest.raises(InputError, match="FASTA"):
        connectome.build(write(">chr1\n" + "ACGT" * 15))
