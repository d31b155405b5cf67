"""The index of several studies: their findings, and every claim with its verdict."""

from collections.abc import Mapping
from dataclasses import replace

from ..data import published
from ..report import Report


def run(reports: Mapping[str, Report]) -> Report:
    """`reports` are by the name of the folder that each was written to."""
    index = Report("Two works on the Google matrix, reproduced")
    index.cite(published.TALK)
    index.cite(published.TOPOLOGY)
    for name, report in reports.items():
        index.section(report.title, report.findings[0])
        index.link(
            f"Open the report{f' ({report.tally})' * bool(report.claims)}", f"{name}/report.html"
        )
        index.add_claims(replace(claim, claim=f"{name}: {claim.claim}") for claim in report.claims)
    return index
