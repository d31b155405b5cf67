"""Which eigenvalues chance does not explain, and where the talk's eigenvectors sit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...core import Spectrum
from ...core.wording import counted
from ...report import Report, plot_eigenvectors, plot_plaquettes, plot_spectrum
from ...report.plots.style import COLOURS
from .analysis import Analysis
from .chance import FALSE_ALARMS, PAIRED, Draws
from .cloud import STEPS
from .rankings import TOP
from .spectra import MATRICES, TALK_VECTORS, Spectra

_ROUNDING = 1e-6  # Two moduli that differ by less than this are equal.


def _chance_seconds(controls: Sequence[Analysis], matrix: str) -> Draws:
    return Draws.of(control.spectra.second(matrix) for control in controls)


def last_above(spectra: Spectra, controls: Sequence[Analysis], matrix: str) -> int:
    """The number of the last eigenvalue above the bound on a random network's |λ₂|, or 1."""
    bound = _chance_seconds(controls, matrix).bound
    return 1 + int((spectra.moduli(matrix) > bound + _ROUNDING).sum())


def _count_in_words(real: Analysis, above: int) -> str:
    """If every computed eigenvalue is above the bound, others may be too."""
    computed = len(real.spectra.values["G"])
    played = int(real.networks.summary["seen"][real.networks.main])
    may_be_more = above > 0 and above + 1 == computed and computed < played
    return ("at least " if may_be_more else "") + counted(above, "eigenvalue")


def _second_in_words(spectra: Spectra, spec: str) -> str:
    return format(spectra.second("G"), spec) if len(spectra.moduli("G")) else "unknown"


def _chance_in_words(controls: Sequence[Analysis], spec: str) -> str:
    are_solved = all(len(control.spectra.moduli("G")) for control in controls)
    return ("" if are_solved else "at most ") + format(_chance_seconds(controls, "G"), spec)


def spectrum_summary(game_count: int, real: Analysis, controls: Sequence[Analysis]) -> str:
    """One sentence on what the spectrum shows beyond chance."""
    above = last_above(real.spectra, controls, "G") - 1
    return (
        f"In {counted(game_count, 'game')}, the network of moves has {_count_in_words(real, above)}"
        f" beyond chance: |λ₂| is {_second_in_words(real.spectra, '.2f')}, against"
        f" {_chance_in_words(controls, '.2f')} with the {PAIRED}."
    )


def spectra_section(
    report: Report,
    real: Analysis,
    controls: Sequence[Analysis],
    smaller: dict[str, dict[str, np.ndarray]],
) -> None:
    """Set the eigenvalues beside those of the random networks."""
    main = real.networks.main
    above = last_above(real.spectra, controls, "G") - 1
    seconds = _chance_seconds(controls, "G")
    answer = f"In network {main}, |λ₂| is {_second_in_words(real.spectra, '.3f')}."
    if above:
        answer = (
            f"Yes. {answer} Besides 1, G has {_count_in_words(real, above)} larger than chance"
            " gives, so a move's shape tells something of the shape that follows it."
        )
    else:
        answer = f"There is no evidence of it. {answer} Chance can give as much."
    report.section(
        "Does the spectrum show more than how often each move is played?",
        answer,
        control=f"In {len(controls)} networks with the {PAIRED}, |λ₂| is"
        f" {_chance_in_words(controls, '.3f')}."
        f" An eigenvalue counts if it is above {seconds.bound:.3f}, the top of their one-sided"
        f" {1 - FALSE_ALARMS:.1%} prediction interval. This bounds their largest, so it allows"
        " for the many eigenvalues looked at.",
        discovery=above > 0,
    )
    report.equation(r"G\psi_i = \lambda_i\psi_i, \qquad 1 = \lambda_1 \geq |\lambda_2| \geq \dots")
    report.terms(
        {
            "Eigenvalue λ": "A pattern ψ over the moves shrinks by |λ| at each step. One with a"
            " large |λ| lasts, because the walk tends to stay among those moves."
        }
    )
    _note_limits(report, real, controls)
    _draw_discs(report, real, smaller, seconds.bound)
    drawn = (
        "the bound on one random network" if controls[0].spectra.bounds else "one random network"
    )
    caption = (
        f"The moduli of G's eigenvalues in network {main}, in order. Each grey line is {drawn},"
        " and rings mark the eigenvectors that the talk draws."
    )
    with report.figure("moduli", caption, size=(7, 3.8)) as ax:
        _plot_moduli(ax, real.spectra, controls, seconds.bound)


def _note_limits(report: Report, real: Analysis, controls: Sequence[Analysis]) -> None:
    row = real.networks.summary.loc[real.networks.main]
    report.note(
        f"Spectra are those of the classes that were played: here {row['seen']:,.0f} of"
        f" {row['classes']:,.0f}. The first {len(real.spectra.values['G'])} eigenvalues of G and"
        f" {len(real.spectra.values['G*'])} of G* have converged, and no others are shown."
    )
    if controls[0].spectra.bounds:
        report.note(
            "The eigenvalues of so large a random network lie too close together to be found"
            f" quickly. Instead, random patterns walk {STEPS} steps on it. How fast they fade gives"
            " an upper bound on |λ₂|, which errs against a finding. What is left of them are"
            " mixtures of the leading eigenvectors. These are not converged eigenvectors, but they"
            " stand in for them in the controls."
        )


def _draw_discs(
    report: Report, real: Analysis, smaller: dict[str, dict[str, np.ndarray]], bound: float
) -> None:
    main = real.networks.main
    spectra = smaller | {main: real.spectra.values}
    caption = (
        "The leading eigenvalues at α = 1. The others lie in the shaded disc. The dashed circle is"
        f" the bound on |λ₂| of network {main} with the {PAIRED}."
    )
    with report.panels("spectra", caption, len(spectra), size=(9 / len(spectra), 4.6)) as panels:
        for ax, (name, values) in zip(panels, spectra.items(), strict=True):
            nodes = int(real.networks.summary["seen"][name])
            plot_spectrum(values, nodes=nodes, null=bound if name == main else None, ax=ax)
            ax.set_title(f"network {name}: the first {len(values['G'])}")


def _plot_moduli(ax: Any, spectra: Spectra, controls: Sequence[Analysis], bound: float) -> None:
    def by_number(each: Spectra) -> pd.Series:
        moduli = each.moduli("G")[: max(TALK_VECTORS) - 1]
        return pd.Series(moduli, np.arange(len(moduli)) + 2)

    for place, control in enumerate(controls):
        label = PAIRED if place == 0 else None
        style = {"color": "0.7", "linewidth": 0.8, "label": label}
        if control.spectra.bounds:
            ax.axhline(control.spectra.second("G"), **style)
        else:
            ax.plot(by_number(control.spectra), **style)
    ax.axhline(bound, color="black", linestyle="--", linewidth=0.8, label="bound on chance")
    moduli = by_number(spectra)
    ax.plot(moduli, "o", color=COLOURS[0], markersize=4, label="the games")
    drawn = moduli[moduli.index.isin(TALK_VECTORS)]
    ax.plot(drawn, "o", color=COLOURS[0], markersize=10, fillstyle="none")
    ax.set(xlabel="number $i$", ylabel=r"$|\lambda_i|$", xticks=[2, *TALK_VECTORS], ylim=(0, None))
    ax.figure.legend(loc="outside upper center", ncols=3)


def eigenvectors_section(
    report: Report, real: Analysis, controls: Sequence[Analysis], found: Spectrum
) -> None:
    """Say which of the talk's eigenvectors lie above chance, and draw their moves."""
    spectra = real.spectra
    last = {matrix: last_above(spectra, controls, matrix) for matrix in MATRICES}
    clear = [str(number) for number in TALK_VECTORS if number <= last["G"]]
    numbers = ", ".join(map(str, TALK_VECTORS))
    answer = f"The talk draws eigenvectors {numbers}."
    if not clear:
        answer += (
            " In G, none of their eigenvalues passes the bound on chance, so there is no evidence"
            " that any one of them marks a group of moves."
        )
    elif len(clear) == len(TALK_VECTORS):
        answer += " In G, all of their eigenvalues pass the bound on chance."
    else:
        answer += (
            f" In G, the bound on chance is passed only by {', '.join(clear)}. There is no evidence"
            " that any of the others marks a group of moves."
        )
    answer += _reversed_in_words(spectra, controls)
    report.section(
        "Do the talk's eigenvectors stand out from chance?",
        answer,
        control=_moduli_in_words(spectra, controls),
        discovery=bool(clear),
    )
    main = real.networks.main
    caption = f"The eigenvectors of network {main}, in PageRank order."
    with report.figure("eigenvectors", caption, size=(7, 4.2)) as ax:
        plot_eigenvectors(found, real.networks.ranks[main]["pagerank"], ax=ax)
    report.table("eigenvalues", found.table(), f"The eigenvalues of G in network {main}.", rows=5)
    if spectra.carriers:
        _draw_carriers(report, spectra, last)


def _reversed_in_words(spectra: Spectra, controls: Sequence[Analysis]) -> str:
    """What the figure marks for G*, which has a bound of its own."""
    bound = _chance_seconds(controls, "G*").bound
    last = last_above(spectra, controls, "G*")
    passing = [
        f"eigenvector {number} (|λ| = {abs(spectra.values['G*'][number - 1]):.3f})"
        for number in TALK_VECTORS
        if number <= last
    ]
    text = f" G* has its own bound, {bound:.3f}, which"
    if not passing:
        return f"{text} none of them passes."
    return (
        f"{text} is passed by {', '.join(passing)}. The figure marks that, but only"
        " the eigenvectors of G count as a finding here."
    )


def _talk_moduli(spectra: Spectra) -> list[float]:
    values = spectra.values["G"]
    return [abs(values[number - 1]) for number in TALK_VECTORS if number <= len(values)]


def _moduli_in_words(spectra: Spectra, controls: Sequence[Analysis]) -> str:
    moduli = ", ".join(f"{modulus:.3f}" for modulus in _talk_moduli(spectra))
    text = (
        f"Their moduli are {moduli or 'unknown'}, and the bound on a random network's |λ₂| is"
        f" {_chance_seconds(controls, 'G').bound:.3f}."
    )
    same_numbers = [modulus for control in controls for modulus in _talk_moduli(control.spectra)]
    if same_numbers:
        text += (
            f" The random networks' values of the same numbers are {Draws.of(same_numbers):.3f}."
        )
    return text


def _draw_carriers(report: Report, spectra: Spectra, last: dict[str, int]) -> None:
    shown = sorted((number, matrix) for matrix, number in spectra.carriers)
    caption = f"The {TOP} moves on which each of the talk's four eigenvectors is largest."
    with report.panels(
        "eigenvector-moves", caption, len(shown), across=2, size=(5.0, 1.6)
    ) as panels:
        for ax, (number, matrix) in zip(panels, shown, strict=True):
            plot_plaquettes(list(spectra.carriers[matrix, number]), ax=ax)
            side = "above" if number <= last[matrix] else "below"
            ax.set_title(f"eigenvector {number} of {matrix}: {side} the bound")
