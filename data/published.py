"""Values printed in the papers: to be compared with, never computed from."""

import pandas as pd

TALK = (
    "V. Kandiah, Application of the Google matrix methods for characterization of directed"
    " networks, thesis talk, Toulouse, 13 October 2014"
)

SUBSPACES = (
    "K. M. Frahm, B. Georgeot and D. L. Shepelyansky (2011), Universal emergence of PageRank,"
    " arXiv:1105.1062"
)

# The PageRank of the talk's example of eight pages, and their order, as printed.
EXAMPLE_PAGERANK = ("0.0318", "0.0594", "0.0683", "0.0556", "0.1187", "0.1948", "0.1800", "0.2914")
EXAMPLE_ORDER = (8, 7, 6, 5, 3, 2, 4, 1)


def worm_table() -> pd.DataFrame:
    """Return the talk's first 20 neurons by PageRank, CheiRank and 2DRank.

    Returns
    -------
    DataFrame
        One column of names for each ranking, indexed by rank from 1.

    Examples
    --------
    >>> worm_table().loc[1].tolist()
    ['AVAR', 'AVAL', 'AVAL']

    References
    ----------
    V. Kandiah, Application of the Google matrix methods for characterization of directed
    networks, thesis talk, Toulouse, 13 October 2014.
    """
    columns = {
        "PageRank": """AVAR AVAL PVCR RIH AIAL PHAL PHAR ADEL HSNR RMGR
            VC03 AIAR AVBL PVPL AVM AVKL HSNL RMGL AVHR AVFL""",
        "CheiRank": """AVAL AVAR AVBR AVBL DD02 VD02 DD01 RIBL RIBR VD04
            VD03 VD01 AVER RMEV RMDVR AVEL VD05 SMDDR DD03 VA02""",
        "2DRank": """AVAL AVAR AVBL AVBR PVCR AVKL PVCL PVPR RIGL PVPL
            RIS AVDR RIGR AVDL AVKR RIBR DVC AIBL DVA AVJL""",
    }
    lists = {name: text.split() for name, text in columns.items()}
    return pd.DataFrame(lists, index=pd.RangeIndex(1, 21, name="rank"))


TOPOLOGY = (
    "B. Gaume and F. Mathieu (2016), PageRank Induced Topology for Real-World Networks,"
    " hal-01322040"
)

# The lengths of two edges of that paper's Figure 1, as printed.
FIGURE_1_LENGTHS = {(4, 6): "0.2740", (2, 4): "0.0744"}

SPECIES = {"BT": "cow", "CF": "dog", "LA": "elephant", "HS": "human", "DR": "zebrafish"}
# The talk prints the cow's first word with seven letters.
FIRST_WORDS = {
    "BT": "TTTTTT AAAAAA ATTTTT AAAAAT TTCTTT TTTTAA AAAGAA TTAAAA TTTTCT AGAAAA",
    "CF": "TTTTTT AAAAAA AATAAA TTTATT AAATAA TTATTT AAAAAT ATTTTT TTTTTA TAAAAA",
    "LA": "AAAAAA TTTTTT ATTTTT AAAAAT AGAAAA TTTTCT AAGAAA TTTCTT TTTTTA TAAAAA",
    "HS": "TTTTTT AAAAAA ATTTTT AAAAAT TATTTT AAAATA TTTTTA TAAAAA TTATTT AAATAA",
    "DR": "ATATAT TATATA AAAAAA TTTTTT AATAAA TTTATT AAATAA TTATTT CACACA TGTGTG",
}
LAST_WORDS = {
    "BT": "CGCGTA TACGCG CGTACG CGATCG ATCGCG CGCGAT TCGACG CGTCGA CGTTCG TCGTCG",
    "CF": "TACGCG CGCGTA TCGCGA CGTACG CGATCG CGAACG CGTTCG TCGACG CGTCGA ACGCGA",
    "LA": "CGCGTA TACGCG ATCGCG TCGCGA CGCGAT GTCGCG CGATCG CGCGAC TCGCGC ACGCGA",
    "HS": "TACGCG CGCGTA CGTACG TCGACG CGTCGA CGATCG CGTTCG CGAACG CGACGA CGCGAA",
    "DR": "CCGACG CGTCGG CGTCGA TCGACG TCGTCG CCGTCG CGACGG CGACCG CGGTCG CGACGA",
}
# The talk's distance ζ between the rankings of two species.
ZETA = {
    ("CF", "HS"): 0.206,
    ("LA", "HS"): 0.238,
    ("BT", "HS"): 0.246,
    ("CF", "LA"): 0.303,
    ("BT", "CF"): 0.308,
    ("BT", "LA"): 0.324,
    ("HS", "DR"): 0.375,
    ("CF", "DR"): 0.414,
    ("LA", "DR"): 0.422,
    ("BT", "DR"): 0.425,
}

# The number of nodes in each of the talk's three networks of Go moves.
PLAQUETTES = {"I": 1107, "II": 2051, "III": 193995}
