"""What the talk states of its five species, set against whichever of them were given."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import cast

import numpy as np
import pandas as pd

from ...core import Spectrum, compare
from ...data import published
from ...report import Claim
from .species import Species

_ZETA_TOLERANCE = 0.05
_LARGE_GAP = 1 / 3
_BETA_OF_THE_WEB = 0.9


def talk_claims(
    found: Mapping[str, Species], names: Mapping[str, str], shuffled: Spectrum
) -> Iterator[Claim]:
    """`names` maps the talk's codes to inputs. `shuffled` is of the human, if there is one."""
    known = {code: found[name] for code, name in names.items()}
    rankings = {code: species.ranking for code, species in known.items()}
    # The talk's ζ is over all words, also those that never occur.
    zeta = compare(rankings, keep_unlinked=True).zeta if len(known) > 1 else pd.DataFrame()
    yield from _word_claims(known)
    yield from _zeta_claims(zeta)
    yield _random_model_claim(known.get("HS"), shuffled)
    yield from _claims_on_all_species(known, zeta)


def _word_claims(known: Mapping[str, Species]) -> Iterator[Claim]:
    ends = (("first", published.FIRST_WORDS, 10, 7), ("last", published.LAST_WORDS, 50, 9))
    for code, animal in published.SPECIES.items():
        for end, lists, within, least in ends:
            claim = f"The {end} ten words of the {animal}"
            printed = lists[code]
            if code not in known:
                yield Claim.untested(claim, printed, f"the {animal}'s sequence at m = 6")
                continue
            order = known[code].order if end == "first" else known[code].order[::-1]
            hits = len(set(printed.split()) & set(order[:within]))
            computed = f"{' '.join(order[:10])} ({hits} found)"
            rule = f"at least {least} of them are among our {end} {within}"
            yield Claim.judged(claim, printed, computed, hits >= least, rule)


def _zeta_claims(zeta: pd.DataFrame) -> Iterator[Claim]:
    for (first, second), printed in published.ZETA.items():
        animals = f"{published.SPECIES[first]}, {published.SPECIES[second]}"
        claim = f"ζ of {first} and {second} ({animals})"
        if first in zeta and second in zeta:
            value = cast(float, zeta.at[first, second])
            is_close = bool(np.isclose(value, printed, rtol=_ZETA_TOLERANCE, atol=0))
            rule = f"within {_ZETA_TOLERANCE:.0%} of the published value"
            yield Claim.judged(claim, printed, f"{value:.4f}", is_close, rule)
        else:
            yield Claim.untested(claim, printed, "both species at m = 6")


def _random_model_claim(human: Species | None, shuffled: Spectrum) -> Claim:
    claim = "The random matrix model does not explain the human spectrum"
    printed = "larger eigenvalues"
    if human is None or len(shuffled.values) < 2:
        return Claim.untested(claim, printed, "the human sequence at m = 6")
    ours = 1 - human.spectrum.gap
    model = 1 - shuffled.gap
    computed = f"|λ₂| {ours:.3f} against {model:.3f}"
    return Claim.judged(
        claim, printed, computed, ours > 2 * model, "|λ₂| is over twice the model's"
    )


def _claims_on_all_species(known: Mapping[str, Species], zeta: pd.DataFrame) -> Iterator[Claim]:
    statements = {
        "The most similar species": "CF and HS",
        "Every species has a large gap": "large",
        "The spectrum tells the fish from the mammals": "different",
        "PageRank decays more slowly than on the web": "slower",
    }
    if len(known) < len(published.SPECIES):
        yield from (
            Claim.untested(*statement, "all five species at m = 6")
            for statement in statements.items()
        )
        return
    gaps = pd.Series({code: species.spectrum.gap for code, species in known.items()})
    mammals = gaps.drop("DR")
    steepest = np.max([species.beta for species in known.values()])
    pairs = {pair: cast(float, zeta.at[pair]) for pair in combinations(sorted(known), 2)}
    closest = " and ".join(min(pairs, key=pairs.__getitem__))
    outcomes = [
        (closest, closest == "CF and HS", "their ζ is the least"),
        (
            f"at least {gaps.min():.3f}",
            gaps.min(skipna=False) > _LARGE_GAP,
            "every gap is over 1/3",
        ),
        (
            f"gap {gaps['DR']:.3f} against {mammals.min():.3f} to {mammals.max():.3f}",
            (mammals - gaps["DR"]).abs().min() > mammals.max() - mammals.min(),
            "its gap is farther from every mammal's than those are from each other",
        ),
        (
            f"β at most {steepest:.2f}",
            steepest < _BETA_OF_THE_WEB,
            f"β is below the web's usual {_BETA_OF_THE_WEB}",
        ),
    ]
    for (claim, printed), (computed, holds, rule) in zip(statements.items(), outcomes, strict=True):
        yield Claim.judged(claim, printed, computed, bool(holds), rule)
