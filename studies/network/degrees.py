"""Whether the numbers of links have a heavy tail."""

from collections.abc import Mapping

import pandas as pd

from ...core import Distribution
from ...report import Report, plot_distribution
from ..sections.wording import series


def degrees_section(report: Report, found: Mapping[str, Distribution], label: str) -> None:
    """Report a power law only where it fits the tail better than an exponential."""
    tails = {name: each.tail for name, each in found.items() if each.tail}
    heavy = {name: tail for name, tail in tails.items() if tail.beats_exponential}
    sentences = [
        f"For {name}, a power law beats an exponential from {tail.first:,.0f} to"
        f" {tail.last:,.0f} links, with the exponent {tail.exponent:.2f} ± {tail.error:.2f}."
        for name, tail in heavy.items()
    ]
    if others := [name for name in found if name not in heavy]:
        sentences.append(f"There is no evidence of a power law for {series(others, 'or')}.")
    report.section(
        f"Do the {label}s follow a power law?",
        " ".join(sentences),
        control="An exponential is fitted to the same tail. The power law counts only if it"
        " spans a factor of 10 and is more likely by Vuong's test at the 1% level, which takes"
        " 2.33 standard errors. That shows"
        " a heavy tail, but does not rule out another heavy one, such as a log-normal.",
        discovery=bool(heavy),
    )
    report.terms(
        {
            "Degree": "A node's number of links: in-degree for those that reach it, and out-degree"
            " for those that leave it.",
            "Power law": "The share of nodes with k links falls as k to the power of minus an"
            " exponent, so that a few hubs have very many. Its tail starts where it fits best.",
        }
    )
    caption = (
        "The share of nodes with at least that many links. Dashes mark a supported power law. It"
        " ends at the largest degree, so its line bends down there."
    )
    with report.figure("degrees", caption, size=(6.4, 4.2 + 0.2 * len(found))) as ax:
        plot_distribution(found, label=label, ax=ax)
    rows = [
        (name, tail.first, tail.last, tail.count, tail.against_exponential, name in heavy)
        for name, tail in tails.items()
    ]
    if rows:
        columns = ["degrees", "from", "to", "nodes", "lead_over_exponential", "supported"]
        caption = "Each tail, and the power law's lead over the exponential in standard errors."
        report.table("degrees", pd.DataFrame(rows, columns=columns), caption)
