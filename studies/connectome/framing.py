"""How the connectome study's page opens and ends."""

from ...report import Report
from .claims import RECIPES_SEARCHED, talk_entries
from .results import Ranked
from .sections import recipe_in_words


def opening(report: Report, main: Ranked) -> None:
    """State the question, the data and the method, and define the terms."""
    question = "Which cells of a nervous system does its wiring single out"
    if main.animal.is_worm:
        question += ", and does the talk's table of the leading neurons of C. elegans come out"
    report.opening(
        question=f"{question}?",
        data=f"The wiring diagram {main.animal.name}: {recipe_in_words(main)}",
        method="A surfer moves from cell to cell. With chance α it follows a link, and otherwise it"
        " jumps to any of the N cells. Cells are ranked by the time that it spends on them. The"
        " findings are then set against networks that are rewired at random.",
    )
    report.equation(r"G = \alpha S + \frac{1 - \alpha}{N}, \qquad G P = P")
    report.terms(
        {
            "Chemical synapse": "A one-way contact, from a presynaptic to a postsynaptic cell.",
            "Gap junction": "An electrical contact. It is a link in both directions.",
            "S and G": "Column j of S holds the chances of the links out of cell j; a cell without"
            " any leads to all cells alike. The Google matrix G adds the jumps.",
            "PageRank P, K": "The share of time that the surfer spends on a cell, and the cell's"
            " rank by it. K = 1 is the first.",
            "CheiRank P*, K*": "The same, with every link reversed.",
            "2DRank": "The order of the cells by the worse of their two ranks, K and K*.",
        }
    )


def differences(report: Report, main: Ranked) -> None:
    """Say what differs from the talk, which concerns only the worm."""
    reasons = {
        "The recipe is recovered, not given": "The talk states neither its weights nor its"
        f" direction. We searched {RECIPES_SEARCHED:,} variants for one that gives its table.",
        "The talk's surfer moves against the signal": "Only so does its table come out. Its"
        " PageRank therefore favours cells that send, and its CheiRank cells that receive.",
        "The controls are ours": "So are the hidden links and the comparisons between animals."
        " Rewiring also breaks up gap junctions, which run both ways, so a difference from rewired"
        " networks may reflect no more than those.",
    }
    if any(claim.verdict == "differs" for claim in report.claims):
        reasons[f"Only {talk_entries(main.ranks)} entries of the table come out"] = (
            "The whole table needs Varshney's wiring, the talk's recipe and α = 0.85."
        )
    report.differences(reasons)
