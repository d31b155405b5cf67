"""The words of a report: its opening, equations, terms, sections and notes."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from .equations import mathml


class Prose:
    """The part of a `Report` that needs no file beside the page."""

    def __init__(self) -> None:
        self.findings: list[str] = []
        self.discoveries: list[str] = []
        self._blocks: list[dict[str, Any]] = []

    def opening(self, *, question: str, data: str, method: str) -> None:
        """Open the page. Call this first, and then add the method's equations and terms.

        Parameters
        ----------
        question
            What the study asks.
        data
            What it was run on.
        method
            How it finds the answer.
        """
        self._blocks.append(
            {"kind": "opening", "question": question, "data": data, "method": method}
        )

    def equation(self, latex: str) -> None:
        """Add an equation on a line of its own.

        Parameters
        ----------
        latex
            The equation in LaTeX, without dollar signs.
        """
        self._blocks.append({"kind": "equation", "markup": mathml(latex)})

    def terms(self, meanings: Mapping[str, str]) -> None:
        """Define terms. One that the page has defined already is left out.

        Parameters
        ----------
        meanings
            A sentence or two for each term.
        """
        known = {term for block in self._blocks for term in block.get("meanings", ())}
        new = {term: meaning for term, meaning in meanings.items() if term not in known}
        if new:
            self._blocks.append({"kind": "terms", "meanings": new})

    def differences(self, reasons: Mapping[str, str]) -> None:
        """Say, at the end of the page, what differs from the paper and why.

        Parameters
        ----------
        reasons
            The reason for each difference.
        """
        self._blocks.append({"kind": "differences", "reasons": dict(reasons)})

    def section(
        self, heading: str, finding: str, *, control: str = "", discovery: bool = False
    ) -> None:
        """Start a section.

        Parameters
        ----------
        heading
            Its heading, which is best put as a question.
        finding
            The answer, which should be computed from the data.
        control
            What a null model or a plain baseline gives, and how uncertain the answer is.
        discovery
            Whether the answer reports something that its control does not explain.
        """
        self.findings.append(finding)
        if discovery:
            self.discoveries.append(heading)
        block = {"heading": heading, "text": finding, "control": control, "discovery": discovery}
        self._blocks.append({"kind": "section", **block})

    def link(self, text: str, page: str) -> None:
        """Add a link to another page.

        Parameters
        ----------
        text
            The text of the link.
        page
            The path from this page to the other.
        """
        self._blocks.append({"kind": "link", "text": text, "page": quote(page)})

    def note(self, text: str) -> None:
        """Add a paragraph.

        Parameters
        ----------
        text
            Its text.
        """
        self._blocks.append({"kind": "note", "text": text})
