"""What the talk states of its five species, set against whichever of them were given."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import cast

import numpy as np
import pandas as pd

from ...builders.dna.network import Genome
from ...core import PowerLaw, Ranking, Spectrum, compare
from ...data import published
from ...report import Claim


@dataclass(frozen=True, eq=False)
class Species:
    genome: Genome
    ranking: Ranking
    spectrum: Spectrum
    decay: PowerLaw | None

    @property
    def beta(self) -> float:
        return self.decay.exponent if self.decay else np.nan

    @property
    def has_both_strands(self) -> bool:
        return self.genome.graph.provenance["options"]["both_strands"]

    @property
    def order(self) -> pd.Index:
        return self.ranking.top(len(self.ranking.scores)).index


def talk_claims(
    found: Mapping[str, Species], names: Mapping[str, str], shuffled: Spectrum
) -> Iterator[Claim]:
    """`names` maps the talk's codes to inputs. `shuffled` is of the human, if there is one."""
    known = {code: found[name] for code, name in names.items()}
    rankings = {code: species.ranking for code, species in known.items()}
    # The talk's ζ is over all words, also those that never occur.
    zeta = compare(rankings, keep_unlinked=True).zeta if len(known) > 1 else pd.DataFrame()
    for code, animal in published.SPECIES.items():
        ends = (("first", published.FIRST_WORDS, 10, 7), ("last", published.LAST_WORDS, 50, 9))
        for end, lists, within, least in ends:
            claim, printed = f"The {end} ten words of the {animal}", lists[code]
            if code not in known:
                yield Claim.untested(claim, printed, f"the {animal}'s sequence at m = 6")
                continue
            order = known[code].order[:: 1 if end == "first" else -1]
            hits = len(set(printed.split()) & set(order[:within]))
            rule = f"at least {least} of them are among our {end} {within}"
            yield Claim.judged(
                claim, printed, f"{' '.join(order[:10])} ({hits} found)", hits >= least, rule
            )
    for (a, b), printed in published.ZETA.items():
        claim = f"ζ of {a} and {b} ({published.SPECIES[a]}, {published.SPECIES[b]})"
        if a in known and b in known:
            value = cast(float, zeta.at[a, b])
            close = bool(np.isclose(value, printed, rtol=0.05, atol=0))
            yield Claim.judged(
                claim, printed, f"{value:.4f}", close, "within 5% of the published value"
            )
        else:
            yield Claim.untested(claim, printed, "both species at m = 6")

    claim, printed = (
        "The random matrix model does not explain the human spectrum",
        "larger eigenvalues",
    )
    if "HS" in known and len(shuffled.values) > 1:
        ours, model = 1 - known["HS"].spectrum.gap, 1 - shuffled.gap
        yield Claim.judged(
            claim,
            printed,
            f"|λ₂| {ours:.3f} against {model:.3f}",
            ours > 2 * model,
            "|λ₂| is over twice the model's",
        )
    else:
        yield Claim.untested(claim, printed, "the human sequence at m = 6")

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
    mammals, steepest = gaps.drop("DR"), np.max([species.beta for species in known.values()])
    pairs = {pair: cast(float, zeta.at[pair]) for pair in combinations(sorted(known), 2)}
    closest = " and ".join(min(pairs, key=pairs.__getitem__))
    outcomes = [
        (closest, closest == "CF and HS", "their ζ is the least"),
        (f"at least {gaps.min():.3f}", gaps.min(skipna=False) > 1 / 3, "every gap is over 1/3"),
        (
            f"gap {gaps['DR']:.3f} against {mammals.min():.3f} to {mammals.max():.3f}",
            (mammals - gaps["DR"]).abs().min() > mammals.max() - mammals.min(),
            "its gap is farther from every mammal's than those are from each other",
        ),
        (f"β at most {steepest:.2f}", steepest < 0.9, "β is below the web's usual 0.9"),
    ]
    for (claim, printed), (computed, holds, rule) in zip(statements.items(), outcomes, strict=True):
        yield Claim.judged(claim, printed, computed, bool(holds), rule)
