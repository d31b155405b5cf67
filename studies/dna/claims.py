"""What the talk states of its five species, set against whichever of them were given."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from ...data import published
from ...report import Claim
from .entries import WORDS_RULE, ZETA_TOLERANCE
from .species import Species

_LARGE_GAP = 1 / 3
_BETA_OF_THE_WEB = 0.9
_MARKOV = "Markov sequences of order 2"
_ALL_FIVE = "all five species at m = 6"
_CLOSEST = ("The most similar species", "dog and human")
_GAP = ("Every species has a large gap", "large")
_FISH = ("The spectrum tells the fish from the mammals", "different")
_DECAY = ("PageRank decays more slowly than on the web", "slower")


def talk_claims(
    known: Mapping[str, Species],
    words: pd.DataFrame,
    zeta: pd.DataFrame,
    shuffled: Sequence[float],
    input_count: int,
) -> Iterator[Claim]:
    """`known` is by the talk's codes. `shuffled` has the model's |λ₂|, of the human if known."""
    yield _words_claim(words, has_other_species=input_count > 1)
    yield _zeta_claim(zeta)
    yield _random_model_claim(known.get("HS"), shuffled)
    if len(known) < len(published.SPECIES):
        for statement in (_CLOSEST, _GAP, _FISH, _DECAY):
            yield Claim.untested(*statement, _ALL_FIVE)
        return
    gaps = pd.Series({code: each.spectrum.gap for code, each in known.items()})
    betas = pd.Series({code: each.beta for code, each in known.items()})
    markov_gaps = 1 - _markov_means(known, "second_modulus")
    yield _closest(zeta, "computed").controlled(_MARKOV, _closest(zeta, "Markov ζ"))
    yield _large_gap(gaps).controlled(_MARKOV, _large_gap(markov_gaps))
    yield _fish_apart(gaps).controlled(_MARKOV, _fish_apart(markov_gaps))
    yield _slow_decay(betas).controlled(_MARKOV, _slow_decay(_markov_means(known, "beta")))


def _markov_means(known: Mapping[str, Species], quantity: str) -> pd.Series:
    return pd.Series({code: each.controls.markov_mean(quantity) for code, each in known.items()})


def _table_claim(
    claim: str, total: int, rule: str, agrees: pd.Series, controls: Mapping[str, pd.Series]
) -> Claim:
    """One claim for a table of `total` entries, of which those in `agrees` could be tested.

    A control that gets as many entries right as the real sequences leaves them no evidence.
    """
    printed = f"{total} entries"
    if agrees.empty:
        return Claim.untested(claim, printed, _ALL_FIVE)
    computed = f"{agrees.sum()} of {len(agrees)} entries"
    judged = Claim.judged(claim, printed, computed, bool(agrees.all()), rule)
    if len(agrees) < total:
        judged = replace(judged, computed=f"{computed}; {total - len(agrees)} more need data")
        if agrees.all():
            judged = replace(judged, verdict="needs data")
    outcomes = [
        judged.controlled(
            f"{name} ({passes.sum()} of {len(passes)} entries)",
            bool(passes.any() and passes.sum() >= agrees.sum()),
        )
        for name, passes in controls.items()
    ]
    return replace(judged, control="; ".join(each.control for each in outcomes))


def _words_claim(entries: pd.DataFrame, has_other_species: bool) -> Claim:
    controls = {_MARKOV: entries["Markov agrees"]}
    if has_other_species:
        controls["the wrong species"] = entries["wrong species that agree"] != ""
    total = len(published.FIRST_WORDS) + len(published.LAST_WORDS)
    claim = "The table of each species' first and last ten words"
    return _table_claim(claim, total, WORDS_RULE, entries["agrees"], controls)


def _zeta_claim(entries: pd.DataFrame) -> Claim:
    controls = {_MARKOV: entries["Markov agrees"]}
    if len(entries) > 1:  # Two species that swap names keep their ζ.
        controls["the wrong species"] = entries["wrong species agree"]
    rule = f"each ζ is within {ZETA_TOLERANCE:.0%} of the published value"
    return _table_claim("The table of ζ", len(published.ZETA), rule, entries["agrees"], controls)


def _random_model_claim(human: Species | None, shuffled: Sequence[float]) -> Claim:
    claim = "The random matrix model does not explain the human spectrum"
    printed = "larger eigenvalues"
    if human is None or len(human.spectrum.values) < 2:
        return Claim.untested(claim, printed, "the human sequence at m = 6")

    def judged(ours: float, model: float) -> Claim:
        computed = f"|λ₂| {ours:.3f} against {model:.3f}"
        rule = "|λ₂| is over twice the model's"
        return Claim.judged(claim, printed, computed, ours > 2 * model, rule)

    markov = judged(human.controls.markov[0].second_modulus, human.controls.shuffled_markov)
    ours = judged(1 - human.spectrum.gap, max(shuffled))
    return ours.controlled("a Markov sequence of order 2", markov)


def _closest(entries: pd.DataFrame, column: str) -> Claim:
    ordered = entries.sort_values(column)
    pair = ordered.iloc[0]
    closest = f"{pair['first']} and {pair['second']}"
    computed = f"{closest}, at ζ = {pair[column]:.3f}; the next is {ordered[column].iloc[1]:.3f}"
    return Claim.judged(*_CLOSEST, computed, closest == _CLOSEST[1], "their ζ is the least")


def _large_gap(gaps: pd.Series) -> Claim:
    holds = bool(gaps.min(skipna=False) > _LARGE_GAP)
    return Claim.judged(*_GAP, f"at least {gaps.min():.3f}", holds, "every gap is over 1/3")


def _fish_apart(gaps: pd.Series) -> Claim:
    mammals = gaps.drop("DR")
    computed = f"gap {gaps['DR']:.3f} against {mammals.min():.3f} to {mammals.max():.3f}"
    holds = bool((mammals - gaps["DR"]).abs().min() > mammals.max() - mammals.min())
    rule = "its gap is farther from every mammal's than those are from each other"
    return Claim.judged(*_FISH, computed, holds, rule)


def _slow_decay(betas: pd.Series) -> Claim:
    steepest = betas.max(skipna=False)
    rule = f"β is below the web's usual {_BETA_OF_THE_WEB}"
    return Claim.judged(*_DECAY, f"β at most {steepest:.2f}", steepest < _BETA_OF_THE_WEB, rule)
