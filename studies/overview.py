"""The index of several studies: a picture and a summary of each, and every claim."""

from collections.abc import Mapping
from dataclasses import replace

from ..data import load, published, worm_neurons
from ..report import Explorer, Report

PAGE = "index.html"
# Each study has a folder of its own beside the index.
WAY_BACK = f"../{PAGE}"
_WORM = "varshney-2011"


def run(reports: Mapping[str, Report]) -> Report:
    """Gather several studies' summaries, covers and all their claims in one report.

    Parameters
    ----------
    reports
        The studies' reports, by the name of the folder that each was written to.

    Returns
    -------
    Report
        The index, which links to each report. With the study `connectome`, it also holds the
        explorer's page for the worm.

    Examples
    --------
    >>> report = Report("A study")
    >>> report.section("Leaders", "AVAL leads.")
    >>> run({"worm": report}).findings
    ['AVAL leads.']
    """
    index = Report("Two works on the Google matrix, put to the test")
    index.cite(published.TALK)
    index.cite(published.TOPOLOGY)
    index.provenance.call = {"study": "all", "parts": list(reports)}
    index.note(
        "Each study asks a question of one kind of network, and sets what it computes beside"
        " Kandiah's thesis talk or the paper of Gaume and Mathieu. Their claims follow the studies."
    )
    for name, report in reports.items():
        index.preview(report, f"{name}/report.html")
        index.add_claims(replace(claim, claim=f"{name}: {claim.claim}") for claim in report.claims)
    if "connectome" in reports:
        _add_explorer(index)
    return index


def _add_explorer(index: Report) -> None:
    worm = load(_WORM, neurons=worm_neurons())
    index.uses(_WORM, worm)
    index.section(
        "Explore the worm",
        "Wander from neuron to neuron, on maps where two neurons are close if their signals reach"
        " the same places. The command googlematrix explore opens such a page on any network.",
    )
    index.attach("explorer", ".html", Explorer(worm, title="The neurons of C. elegans").to_html())
