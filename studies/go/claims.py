"""What the talk states of the networks of moves, set against the computed results."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from ...data import published
from ...report import Claim
from .analysis import Analysis
from .chance import PAIRED
from .rankings import GAMES_FOR_NETWORK_3, TOP
from .spectra import LARGE_MODULUS

# With fewer games, a verdict would tell of the sample and not of the game.
_GAMES_FOR_CLAIMS = 200
_ALIKE_EXPONENTS = 0.1
# A share this near to its limit is called a close result. The verdict does not depend on it.
_CLOSE_SHARE = 0.05


def talk_claims(game_count: int, real: Analysis, controls: Sequence[Analysis]) -> Iterator[Claim]:
    """Judge each statement. Only the numbers of classes can be tested on a few games."""
    summary = real.networks.summary
    played = _classes(summary["seen"])
    yield _classes(summary["classes"]).controlled("only the classes that were played", played)
    for rule in (_decay_alike, _weaker_symmetry, _like_frequency, _large_eigenvalues, _other_moves):
        claim = rule(real)
        if claim.verdict == "needs data":
            yield claim
        elif game_count < _GAMES_FOR_CLAIMS:
            yield Claim.untested(claim.claim, claim.published, f"{_GAMES_FOR_CLAIMS} games")
        else:
            yield _controlled(claim, [rule(control) for control in controls])


def _controlled(claim: Claim, outcomes: list[Claim]) -> Claim:
    """A rule fails its control only if it fails on every random network."""
    passed = [outcome for outcome in outcomes if outcome.verdict == "reproduced"]
    alike = passed or outcomes
    return claim.controlled(f"{len(alike)} of {len(outcomes)} copies with the {PAIRED}", alike[0])


def _classes(counts: pd.Series) -> Claim:
    expected = [published.PLAQUETTES[str(name)] for name in counts.index]
    return Claim.judged(
        "The numbers of classes in networks I, II and III",
        "; ".join(f"{count:,}" for count in expected),
        "; ".join(f"{count:,}" for count in counts),
        counts.tolist() == expected,
        "all three are equal",
    )


def _decay_alike(analysis: Analysis) -> Claim:
    apart = analysis.networks.exponents_apart
    return Claim.judged(
        "PageRank and CheiRank decay alike",
        "a symmetry",
        f"β differs by at most {apart:.3f}",
        apart < _ALIKE_EXPONENTS,
        f"β differs by less than {_ALIKE_EXPONENTS} in each network with enough games",
    )


def _weaker_symmetry(analysis: Analysis) -> Claim:
    networks = analysis.networks
    claim = "The symmetry is weaker in the largest network"
    if networks.main != "III":
        return Claim.untested(claim, "weaker", f"{GAMES_FOR_NETWORK_3:,} games")
    agreement = networks.summary["spearman_P_P_star"]
    return Claim.judged(
        claim,
        "weaker",
        "ρ of K and K*: " + ", ".join(f"{rho:.3f}" for rho in agreement),
        agreement["III"] < agreement.drop("III").min(),
        "ρ is least in network III",
    )


def _like_frequency(analysis: Analysis) -> Claim:
    top = analysis.top
    are_alike = min(top.shared.values()) >= top.count / 2
    is_same = any(top.orders[title].equals(top.orders["frequency"]) for title in top.shared)
    return Claim.judged(
        "The rankings are like frequency, but not the same",
        "similar",
        f"{top.shared['PageRank']} and {top.shared['CheiRank']} of {top.count}",
        are_alike and not is_same,
        f"each shares half or more of the top {TOP}, and not in the same order",
    )


def _large_eigenvalues(analysis: Analysis) -> Claim:
    claim = "There are eigenvalues of large modulus"
    spectra = analysis.spectra
    moduli = spectra.moduli("G")
    if spectra.bounds:
        # A random copy passes unless its bound rules that out.
        computed = f"|λ₂| is at most {spectra.second('G'):.2f}"
    elif len(moduli):
        computed = f"{(moduli > LARGE_MODULUS).sum()} above {LARGE_MODULUS}"
    else:
        return Claim.untested(claim, "some", "a second eigenvalue that converges")
    return Claim.judged(
        claim,
        "some",
        computed,
        spectra.second("G") > LARGE_MODULUS,
        f"one besides 1 is above {LARGE_MODULUS}",
    )


def _other_moves(analysis: Analysis) -> Claim:
    claim = "Eigenvectors pick other moves than PageRank does"
    spectra = analysis.spectra
    if not spectra.carriers:
        return Claim.untested(claim, "different groups", "more eigenvectors than converged")
    ranks = analysis.networks.ranks[analysis.networks.main]
    leaders = {
        "G": ranks["pagerank"].nlargest(TOP).index,
        "G*": ranks["cheirank"].nlargest(TOP).index,
    }
    shares = [moves.isin(leaders[matrix]).mean() for (matrix, _), moves in spectra.carriers.items()]
    overlap = float(np.mean(shares))
    stand_ins = ", for mixtures of eigenvectors" if spectra.bounds else ""
    closeness = ""
    if abs(overlap - 1 / 2) < _CLOSE_SHARE:
        places = sum(map(len, spectra.carriers.values()))
        closeness = (
            f"; a close result, as that is {overlap * places:.0f} of {places} moves against a limit"
            f" of {places / 2:g}, and single eigenvectors give {min(shares):.0%} to"
            f" {max(shares):.0%}"
        )
    return Claim.judged(
        claim,
        "different groups",
        f"{overlap:.0%} in common{stand_ins}{closeness}",
        overlap < 1 / 2,
        f"on average, under half of their top {TOP} are the ranking's",
    )
