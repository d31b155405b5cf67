"""What the talk states of the networks of moves, set against the computed results."""

from collections.abc import Iterator

import numpy as np

from ...data import published
from ...report import Claim
from .rankings import GAMES_FOR_NETWORK_3, TOP, Networks, TopMoves
from .spectra import LARGE_MODULUS, Spectra

# With fewer games, a verdict would tell of the sample and not of the game.
_GAMES_FOR_CLAIMS = 200
_ALIKE_EXPONENTS = 0.1


def talk_claims(
    game_count: int, networks: Networks, top: TopMoves, spectra: Spectra
) -> Iterator[Claim]:
    """Judge each statement. Only the numbers of classes can be tested on a few games."""
    for name, graph in networks.graphs.items():
        yield Claim.equal(
            f"Classes of network {name}", published.PLAQUETTES[name], graph.node_count
        )
    claims = [
        _decay_alike(networks),
        _weaker_symmetry(networks),
        _like_frequency(top),
        _large_eigenvalues(spectra),
    ]
    if spectra.carriers:
        claims.append(_other_moves(networks, spectra))
    for claim in claims:
        if game_count < _GAMES_FOR_CLAIMS:
            yield Claim.untested(claim.claim, claim.published, f"{_GAMES_FOR_CLAIMS} games")
        else:
            yield claim


def _decay_alike(networks: Networks) -> Claim:
    trusted = networks.summary if networks.main == "III" else networks.summary.drop("III")
    apart = (trusted["beta_P"] - trusted["beta_P_star"]).abs().max()
    return Claim.judged(
        "PageRank and CheiRank decay alike",
        "a symmetry",
        f"β differs by at most {apart:.3f}",
        apart < _ALIKE_EXPONENTS,
        f"β differs by less than {_ALIKE_EXPONENTS} in each network with enough games",
    )


def _weaker_symmetry(networks: Networks) -> Claim:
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


def _like_frequency(top: TopMoves) -> Claim:
    are_alike = min(top.shared.values()) >= top.count / 2
    is_same = any(top.orders[title].equals(top.orders["frequency"]) for title in top.shared)
    return Claim.judged(
        "The rankings are like frequency, but not the same",
        "similar",
        f"{top.shared['PageRank']} and {top.shared['CheiRank']} of {top.count}",
        are_alike and not is_same,
        f"each shares half or more of the top {TOP}, and not in the same order",
    )


def _large_eigenvalues(spectra: Spectra) -> Claim:
    return Claim.judged(
        "There are eigenvalues of large modulus",
        "some",
        f"{spectra.large_count} above {LARGE_MODULUS}",
        spectra.large_count > 0,
        f"one besides 1 is above {LARGE_MODULUS}",
    )


def _other_moves(networks: Networks, spectra: Spectra) -> Claim:
    ranks = networks.ranks[networks.main]
    leaders = {
        "G": ranks["pagerank"].nlargest(TOP).index,
        "G*": ranks["cheirank"].nlargest(TOP).index,
    }
    shares = [moves.isin(leaders[matrix]).mean() for (matrix, _), moves in spectra.carriers.items()]
    overlap = float(np.mean(shares))
    return Claim.judged(
        "Eigenvectors pick other moves than PageRank does",
        "different groups",
        f"{overlap:.0%} in common",
        overlap < 1 / 2,
        f"on average, under half of their top {TOP} are the ranking's",
    )
