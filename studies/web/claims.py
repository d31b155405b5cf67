"""The published claims about the web, each judged on the crawl and on a control."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...core import Ranking
from ...data import published
from ...report import Claim
from .measures import (
    JUMP_CHANCES,
    LEAST_NODES_FOR_A_FIT,
    PERSISTENCE,
    Ranked,
    has_core_and_subspaces,
)
from .results import Crawl
from .surfer import ROUNDING

# An eigenvalue is near 1 if its mode lasts for a hundred steps or more.
NEAR_ONE = 0.99
# Exponents that differ by less than this count as alike.
ALIKE = 0.1
# PageRank has left the core when less than this share of it remains.
_LEFT = 0.01
_SCATTERED = "the crawl's links scattered at random"
_SLOWER = "PageRank decays more slowly in DNA than on the web"
_SYMMETRY = "PageRank and CheiRank decay alike in Go, but not on the web"
_LEAVES = "As α → 1, PageRank leaves the core (Frahm, Georgeot and Shepelyansky)"


def example_claims(ranking: Ranking, at_googles_alpha: Ranking, reverse: Ranking) -> list[Claim]:
    scores = _printed_scores(ranking).controlled("α = 0.85", _printed_scores(at_googles_alpha))
    order = _printed_order(ranking).controlled("the links reversed", _printed_order(reverse))
    return [replace(claim, reconstructed=True) for claim in (scores, order)]


def _printed_scores(ranking: Ranking) -> Claim:
    printed = published.EXAMPLE_PAGERANK
    entries = [Claim.rounded("", *pair) for pair in zip(printed, ranking.scores, strict=True)]
    matches = sum(entry.verdict == "reproduced" for entry in entries)
    return Claim.judged(
        "PageRank of the 8-node example",
        " ".join(printed),
        f"{matches} of {len(printed)} entries",
        matches == len(printed),
        "every entry rounds to the printed digits",
    )


def order_of(ranks: pd.Series) -> str:
    return " ".join(map(str, ranks.sort_values().index))


def _printed_order(ranking: Ranking) -> Claim:
    printed = " ".join(map(str, published.EXAMPLE_ORDER))
    return Claim.equal("The order of the 8-node example", printed, order_of(ranking.ranks))


def crawl_claims(crawl: Crawl) -> list[Claim]:
    slowest = crawl.tests[PERSISTENCE]
    no_gap = _no_gap(slowest.observed).controlled(
        "the slowest rewired copy", _no_gap(float(slowest.samples.max()))
    )
    settles = _settles(crawl.damped_changes, crawl.alpha).controlled(
        "the same crawl without damping", _settles(crawl.undamped_changes, crawl.alpha)
    )
    return [no_gap, settles, _core_claim(crawl), *_decay_claims(crawl)]


def _no_gap(persistence: float) -> Claim:
    return Claim.judged(
        "Without damping, the web has further eigenvalues at or near modulus 1",
        "no gap",
        f"ρ = {persistence:.3f}",
        persistence > NEAR_ONE,
        f"ρ, the estimate of |λ₂| without self links, is above {NEAR_ONE}",
    )


def keeps_to_bound(changes: np.ndarray, alpha: float) -> np.ndarray:
    """For each step t from 0, whether its change is at most 2αᵗ."""
    return changes <= 2 * alpha ** np.arange(len(changes)) + ROUNDING


def _settles(changes: np.ndarray, alpha: float) -> Claim:
    within = keeps_to_bound(changes, alpha)
    return Claim.judged(
        "Damping opens a gap, so that the iteration converges",
        "a gap of 1 − α or more",
        f"{within.sum()} of {len(within)} steps",
        bool(within.all()),
        f"the change in every step t is at most 2 × {alpha:g}ᵗ",
    )


def _core_claim(crawl: Crawl) -> Claim:
    if not has_core_and_subspaces(crawl.parts):
        return Claim.untested(_LEAVES, "none stays", "a crawl with a core and invariant subspaces")
    claim = _leaves_core(crawl.limit["P in the core"].iloc[-1])
    if crawl.rewired_core_share == 0:  # With no dangling page, the copy has no core to leave.
        return claim
    control = _leaves_core(crawl.rewired_core_share)
    return claim.controlled("a rewired copy without self links", control)


def _leaves_core(share: float) -> Claim:
    rule = f"the core keeps under {_LEFT:.0%} of PageRank at 1 − α = {JUMP_CHANCES[-1]:g}"
    return Claim.judged(_LEAVES, "none stays", f"{share:.3g} stays", share < _LEFT, rule)


def _decay_claims(crawl: Crawl) -> list[Claim]:
    if not crawl.rankings.page_fit:
        needs = f"a crawl of {LEAST_NODES_FOR_A_FIT} pages or more"
        return [Claim.untested(claim, "in words", needs) for claim in (_SLOWER, _SYMMETRY)]
    dna = crawl.others["DNA"]
    go = crawl.others["Go"]
    return [
        _slower(dna, crawl.rankings).controlled(_SCATTERED, _slower(dna, crawl.scattered)),
        _symmetry(go, crawl.rankings).controlled(_SCATTERED, _symmetry(go, crawl.scattered)),
    ]


def _slower(dna: Ranked, web: Ranked) -> Claim:
    return Claim.judged(
        _SLOWER,
        "a lower β",
        f"β is {dna.beta:.2f} in DNA and {web.beta:.2f} here",
        web.beta - dna.beta > ALIKE,
        f"DNA's β is lower by more than {ALIKE}",
    )


def _symmetry(go: Ranked, web: Ranked) -> Claim:
    return Claim.judged(
        _SYMMETRY,
        "β ≈ β* in Go only",
        f"|β − β*| is {abs(go.asymmetry):.2f} in Go and {abs(web.asymmetry):.2f} here",
        abs(go.asymmetry) <= ALIKE < abs(web.asymmetry),
        f"|β − β*| is at most {ALIKE} in Go, and more in the crawl",
    )
