"""The eight theorems of Section 5, each tried on many graphs and in both directions."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...report import Claim, Report
from .trials import Trial, clique, cycle, random_links, trial_on, with_fixed_walk, with_weights

_GRAPHS = 600
_CONTROL_GRAPHS = 150
_SIZES = range(2, 31)  # These are the sizes of the cycles and cliques.
_TIE = 1e-9
_WRONG_DAMPING = 0.99  # A control puts this multiple of d into the formula.


class Outcome(NamedTuple):
    """For each pair of nodes: is it concerned, out of bounds, said to be at equality, and there?"""

    concerned: np.ndarray
    out_of_bounds: np.ndarray
    condition: np.ndarray
    equality: np.ndarray


def _lower_bound(
    trial: Trial, bound: float, concerned: np.ndarray, condition: np.ndarray
) -> Outcome:
    gap = trial.distances - bound
    return Outcome(concerned, gap < -_TIE, condition, np.abs(gap) < _TIE)


def _identity(concerned: np.ndarray, condition: np.ndarray, gap: np.ndarray) -> Outcome:
    return Outcome(concerned, np.zeros_like(concerned), condition, np.abs(gap) < _TIE)


def _all_pairs(trial: Trial) -> np.ndarray:
    return np.triu(np.ones_like(trial.links), 1)


def _equal_rows(table: np.ndarray) -> np.ndarray:
    return (table[:, None] == table).all(axis=2)


def _maximal(trial: Trial) -> Outcome:
    reaches = trial.reaches
    gap = trial.distances - 2
    return Outcome(_all_pairs(trial), gap > _TIE, ~(reaches @ reaches.T), np.abs(gap) < _TIE)


def _minimal(trial: Trial) -> Outcome:
    only = trial.links_only_to
    bound = 2 * (1 - trial.d) / (1 + trial.d)
    return _lower_bound(trial, bound, _all_pairs(trial), only & only.T)


def _clones(trial: Trial) -> Outcome:
    leaks = trial.reaches @ trial.leaves
    clones = _all_pairs(trial) & _equal_rows(trial.links)
    return _lower_bound(trial, 2 * (1 - trial.d), clones, ~(leaks[:, None] | leaks))


def _twins(trial: Trial) -> Outcome:
    # The entry [u, v, w] compares dist(u, w) with dist(v, w), for w other than u and v.
    differs = clique(len(trial.links))
    gaps = np.abs(trial.distances[:, None] - trial.distances) * (differs[:, None] & differs)
    twins = _equal_rows(trial.links) & _equal_rows(trial.links.T)
    has_third = len(trial.links) > 2
    return _identity(_all_pairs(trial) & has_third, twins, gaps.max(axis=2))


def _uninfluenced(trial: Trial) -> Outcome:
    reaches = trial.reaches
    leaks = reaches @ trial.leaves
    example = trial.links_only_to.T & ~trial.links.any(axis=0) & ~leaks[:, None]
    return _lower_bound(trial, 2 * (1 - trial.d), ~reaches, example)


def _on_cycle(trial: Trial) -> Outcome:
    size = len(trial.links)
    d = trial.d
    steps = np.abs(np.arange(size)[:, None] - np.arange(size))
    formula = 2 * (1 - d**steps) * (1 - d ** (size - steps)) / (1 - d**size)
    return _identity(_all_pairs(trial), _all_pairs(trial), trial.distances - formula)


def _in_clique(trial: Trial) -> Outcome:
    others = len(trial.links) - 1
    formula = 2 * (1 - trial.d) * others / (others + trial.d)
    return _identity(_all_pairs(trial), _all_pairs(trial), trial.distances - formula)


def _from_leaf(trial: Trial) -> Outcome:
    concerned = trial.leaves[:, None] & clique(len(trial.links))
    return _lower_bound(trial, 2 / (1 + trial.d), concerned, trial.links_only_to.T)


@dataclass(frozen=True)
class Theorem:
    """A statement, its check, and the graphs and the control that it is tried on."""

    statement: str
    check: Callable[[Trial], Outcome]
    has_converse: bool = False
    family: str = "random"
    control: str = "a damping 1% too low in the formula"


_FIXED_WALK = "a fixed walk"
_WEIGHTED = "random weights on the links"
THEOREMS = (
    Theorem("dist = 2 just if no node is reached from both", _maximal, True, control=_FIXED_WALK),
    Theorem("dist ≥ 2(1 − d)/(1 + d), equal just for a closed 2-cycle", _minimal, True),
    Theorem("clones have dist ≥ 2(1 − d), equal just if they reach no leaf", _clones, True),
    Theorem("twins are equally far from any third node", _twins, control=_WEIGHTED),
    Theorem("dist ≥ 2(1 − d) if u has no influence on v", _uninfluenced),
    Theorem(
        "l steps on an n-cycle measure 2(1 − dˡ)(1 − dⁿ⁻ˡ)/(1 − dⁿ)", _on_cycle, family="cycle"
    ),
    Theorem("in an n-clique, dist = 2(1 − d)(n − 1)/(n − 1 + d)", _in_clique, family="clique"),
    Theorem(
        "a leaf has dist ≥ 2/(1 + d), equal just for a node that links only to it", _from_leaf, True
    ),
)


@dataclass(frozen=True)
class Counts:
    """Pairs of nodes, counted over all the graphs on which a theorem was tried."""

    pairs: int
    cases: int
    out_of_bounds: int
    missed_equalities: int
    other_equalities: int

    def failures(self, theorem: Theorem) -> int:
        """The pairs that contradict the theorem. The converse counts only if it is stated."""
        converse = self.other_equalities if theorem.has_converse else 0
        return self.out_of_bounds + self.missed_equalities + converse


def count_pairs(theorem: Theorem, trials: Sequence[Trial]) -> Counts:
    """Try a theorem on every pair of nodes that it concerns."""
    totals: Counter[str] = Counter()
    for trial in trials:
        concerned, out_of_bounds, condition, equality = theorem.check(trial)
        kinds = {
            "pairs": concerned,
            "cases": condition,
            "out_of_bounds": out_of_bounds,
            "missed_equalities": condition & ~equality,
            "other_equalities": equality & ~condition,
        }
        totals.update({name: int((concerned & kind).sum()) for name, kind in kinds.items()})
    return Counts(**totals)


class Tried(NamedTuple):
    """A theorem with its counts, and those of its control."""

    theorem: Theorem
    counts: Counts
    control: Counts


def try_theorems(seed: int, graphs: int = _GRAPHS) -> list[Tried]:
    """Count the pairs for and against each theorem, and do the same under its control."""
    rng = np.random.default_rng(seed)
    families = {
        "random": [trial_on(links, rng) for links in random_links(graphs, rng)],
        "cycle": [trial_on(cycle(size), rng) for size in _SIZES],
        "clique": [trial_on(clique(size), rng) for size in _SIZES],
    }
    results = []
    for theorem in THEOREMS:
        trials = families[theorem.family]
        spoiled = [_spoiled(trial, theorem.control, rng) for trial in trials[:_CONTROL_GRAPHS]]
        results.append(Tried(theorem, count_pairs(theorem, trials), count_pairs(theorem, spoiled)))
    return results


def _spoiled(trial: Trial, control: str, rng: np.random.Generator) -> Trial:
    if control == _FIXED_WALK:
        return with_fixed_walk(trial)
    if control == _WEIGHTED:
        return with_weights(trial, rng)
    return replace(trial, d=_WRONG_DAMPING * trial.d)


def theorem_claims(results: Sequence[Tried]) -> list[Claim]:
    """One claim for each theorem."""
    return [
        _claim(number, theorem, counts).controlled(
            theorem.control, _claim(number, theorem, control)
        )
        for number, (theorem, counts, control) in enumerate(results, 1)
    ]


def _claim(number: int, theorem: Theorem, counts: Counts) -> Claim:
    failures = counts.failures(theorem)
    return Claim.judged(
        f"Theorem {number}: {theorem.statement}",
        "no exception",
        f"{failures:,} exceptions in {counts.pairs:,} pairs",
        failures == 0 and counts.cases > 0,
        "no pair is an exception by 1e-9, and some pair meets the condition of equality",
    )


def theorems_section(report: Report, results: Sequence[Tried]) -> None:
    """Tabulate the evidence for each theorem."""
    held = sum(claim.verdict == "reproduced" for claim in theorem_claims(results))
    caught = sum(control.failures(theorem) > 0 for theorem, _, control in results)
    report.section(
        "Do the theorems hold?",
        f"{held} of {len(results)} theorems hold without exception, on {_GRAPHS} random directed"
        f" graphs, or on the cycles and cliques of {_SIZES[0]} to {_SIZES[-1]} nodes. Each graph"
        " has a random damping.",
        control=f"{caught} of the {len(results)} checks fail when they should: Theorem 1 with a"
        " fixed walk, Theorem 4 with random weights, and the others with a damping 1% too low in"
        " the formula. Trials can refute a theorem; they do not prove it.",
    )
    report.terms(
        {
            "Twins": "Nodes with the same outgoing links and the same incoming links.",
            "Influence": "The share of the flow from u that gets to v. It is 0 if no path does.",
        }
    )
    rows = [
        {
            "theorem": f"{number}. {theorem.statement}",
            "pairs": counts.pairs,
            "out of bounds": counts.out_of_bounds,
            "meet the condition": counts.cases,
            "condition without equality": counts.missed_equalities,
            "equality without condition": counts.other_equalities,
            "exceptions in the control": control.failures(theorem),
        }
        for number, (theorem, counts, control) in enumerate(results, 1)
    ]
    report.table(
        "theorems",
        pd.DataFrame(rows).set_index("theorem"),
        "Pairs of nodes, in both directions of each theorem. The paper states no converse of"
        " Theorems 4 and 5, so an equality without the condition is no exception there. The"
        " condition of Theorem 5 is the paper's example: v has no link in, and one link out, to a"
        " node u that reaches no leaf.",
    )
