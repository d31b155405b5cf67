"""The index of several studies: their findings, and every claim with its verdict."""

from collections.abc import Mapping
from dataclasses import replace

from ..data import published
from ..report import Report


def run(reports: Mapping[str, Report]) -> Report:
    """Gather several studies' first findings and all their claims in one report.

    Parameters
    ----------
    reports
        The studies' reports, by the name of the folder that each was written to.

    Returns
    -------
    Report
        The index, which links to each report.

    Examples
    --------
    >>> report = Report("A study")
    >>> report.section("Leaders", "AVAL leads.")
    >>> run({"worm": report}).findings
    ['AVAL leads.']
    """
    index = Report("Two works on the Google matrix, reproduced")
    index.cite(published.TALK)
    index.cite(published.TOPOLOGY)
    index.provenance.call = {"study": "all", "parts": list(reports)}
    for name, report in reports.items():
        index.section(report.title, report.findings[0])
        text = f"Open the report ({report.tally})" if report.claims else "Open the report"
        index.link(text, f"{name}/report.html")
        index.add_claims(replace(claim, claim=f"{name}: {claim.claim}") for claim in report.claims)
    return index
