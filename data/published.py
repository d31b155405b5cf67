"""Values printed in the papers: to be compared with, never computed from."""

import pandas as pd

TALK = (
    "V. Kandiah, Application of the Google matrix methods for characterization of directed"
    " networks, thesis talk, Toulouse, 13 October 2014"
)


def worm_table() -> pd.DataFrame:
    """The talk's first 20 neurons by PageRank, CheiRank and 2DRank."""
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
