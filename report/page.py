"""A study's output folder: the page, its figures and tables, the claims and the provenance."""

from __future__ import annotations

import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args
from urllib.parse import quote

import numpy as np
import pandas as pd

from ..core import Graph, InputError
from ..core.checks import check_choice
from ..core.wording import counted
from .claims import Claim
from .equations import mathml
from .folders import RECORD, replace_report
from .plots.style import figure_bytes, new_figure, styled
from .provenance import Provenance, versions
from .rendering import framed, page_text, table_block
from .tables import csv_bytes

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FigureFormat = Literal["png", "pdf", "svg"]
FIGURE_FORMATS = get_args(FigureFormat)
_CLAIM_COLUMNS = ["claim", "published", "computed", "verdict", "rule", "control"]
_PIXELS_PER_INCH = 100  # Figures are shown at one scale, so that their text has one size.


class Report:
    """A page of findings, figures, tables and claims, collected in order and then written.

    All text is shown as text, never as markup. A notebook displays the page.

    Parameters
    ----------
    title
        The title of the page.
    parameters, seeds
        The options and the random seeds to record in the provenance, by name.

    Attributes
    ----------
    title
        The title of the page.
    claims
        The claims added so far.
    findings
        The finding of each section.
    discoveries
        The headings of the sections whose finding stands out from its control.
    summary, cover
        What an index shows of this report: a sentence, and the name of a figure.
    tables
        Each table in full, by name.
    figures
        Each Matplotlib figure, by name. Change one before `write`, or save it by itself.
    provenance
        What `write` records in `provenance.json`.

    Examples
    --------
    >>> report = Report("A small network")
    >>> report.section("Size", "The network has three nodes.")
    >>> report.write("results").name
    'report.html'
    """

    def __init__(
        self,
        title: str,
        *,
        parameters: Mapping[str, Any] | None = None,
        seeds: Mapping[str, int] | None = None,
    ) -> None:
        self.title = title
        self.claims: list[Claim] = []
        self.findings: list[str] = []
        self.discoveries: list[str] = []
        self.summary = ""
        self.cover = ""
        self.tables: dict[str, pd.DataFrame] = {}
        self.figures: dict[str, Figure] = {}
        self.provenance = Provenance(dict(parameters or {}), dict(seeds or {}))
        self._blocks: list[dict[str, Any]] = []
        self._files: dict[str, bytes] = {}
        self._sources: list[str] = []

    def uses(self, name: str, graph: Graph) -> None:
        """Record a network's size, input files and options in the provenance.

        Parameters
        ----------
        name
            The name under which it is recorded.
        graph
            The network. If it carries a citation, that is added to the sources.
        """
        record = graph.provenance
        known = self.provenance.inputs
        known += [each for each in record.get("inputs", []) if each not in known]
        size = {"nodes": graph.node_count, "links": graph.link_count}
        self.provenance.networks[name] = size | record
        if "citation" in record:
            self.cite(record["citation"])

    def cite(self, source: str) -> None:
        """Add a source to the page's list, unless it is there already.

        Parameters
        ----------
        source
            The citation.
        """
        if source not in self._sources:
            self._sources.append(source)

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
        block = {"heading": heading, "text": finding, "control": control}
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

    @contextmanager
    def figure(
        self,
        name: str,
        caption: str,
        *,
        panels: tuple[int, int] = (1, 1),
        size: tuple[float, float] = (6.4, 4.4),
    ) -> Iterator[Any]:
        """Add a figure, which is drawn inside a `with` block.

        Parameters
        ----------
        name
            Its key in `figures`, and the name of its file without the suffix.
        caption
            Its caption.
        panels
            The numbers of rows and of columns of panels.
        size
            Its width and height, in inches.

        Yields
        ------
        Axes
            The axes to draw on, or an array of them for several panels.
        """
        for suffix in FIGURE_FORMATS:
            self._check_new(name, f".{suffix}")
        with styled():
            figure, axes = new_figure(panels, size)
            yield axes
        self.figures[name] = figure
        self._blocks.append({"kind": "figure", "name": name, "caption": caption})

    @contextmanager
    def panels(
        self,
        name: str,
        caption: str,
        count: int,
        *,
        across: int = 3,
        size: tuple[float, float] = (3.2, 3.5),
    ) -> Iterator[list[Any]]:
        """Add a `figure` with any number of panels, which fill its rows in reading order.

        Parameters
        ----------
        name, caption
            As for `figure`.
        count
            The number of panels.
        across
            The most panels in a row.
        size
            The width and height of one panel, in inches.

        Yields
        ------
        list of Axes
            The axes of each panel.
        """
        across = min(across, count)
        down = math.ceil(count / across)
        with self.figure(
            name, caption, panels=(down, across), size=(across * size[0], down * size[1])
        ) as grid:
            for spare in np.ravel(grid)[count:]:
                spare.set_visible(False)
            yield list(np.ravel(grid)[:count])

    def attach(self, name: str, suffix: str, text: str) -> None:
        """Add a text file, to be written beside the page.

        Parameters
        ----------
        name, suffix
            The two parts of its name, such as `"tree"` and `".newick"`.
        text
            Its content.
        """
        self.note(f"See also {self._keep(name, suffix, text.encode())}.")

    def table(
        self, name: str, table: pd.DataFrame | pd.Series, caption: str, *, rows: int = 20
    ) -> None:
        """Add a table. The page shows its first rows, and a CSV file holds all of it.

        Parameters
        ----------
        name
            The name of its file, without `.csv`.
        table
            The table.
        caption
            Its caption.
        rows
            The number of rows to show on the page.
        """
        file = self._keep(name, ".csv", csv_bytes(table))
        self.tables[name] = pd.DataFrame(table)
        self._blocks.append({"file": file, "caption": caption, **table_block(table, rows)})

    def add_claims(self, claims: Iterable[Claim]) -> None:
        """Add claims to the page and to `claims.csv`.

        Parameters
        ----------
        claims
            The claims, already judged.
        """
        self.claims.extend(claims)

    @property
    def tally(self) -> str:
        """The claims counted by verdict, such as `60 claims: 60 reproduced`."""
        counts = Counter(claim.verdict for claim in self.claims)
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
        return f"{counted(len(self.claims), 'claim')}: {verdicts}" if counts else ""

    def write(
        self,
        folder: str | os.PathLike[str],
        *,
        page: str = "report.html",
        figures: FigureFormat = "png",
    ) -> Path:
        """Write the page, the figures and the tables into a folder.

        Files that an earlier report left there, unchanged, are replaced or removed. No other
        file is touched.

        Parameters
        ----------
        folder
            The folder is made if it does not exist.
        page
            The name of the page's file.
        figures
            The format of the figures' files: `"png"`, `"pdf"` or `"svg"`. The page holds its
            own copy of each.

        Returns
        -------
        Path
            The page.

        Raises
        ------
        InputError
            If an input, a file of your own or an edited output would be replaced. Nothing is
            written then.
        """
        check_choice("figures", figures, FIGURE_FORMATS)
        folder = Path(folder)
        images = self._rendered("png")
        drawn = images if figures == "png" else self._rendered(figures)
        files = self._files | {f"{name}.{figures}": data for name, data in drawn.items()}
        if self.claims:
            files["claims.csv"] = csv_bytes(pd.DataFrame(map(asdict, self.claims))[_CLAIM_COLUMNS])
        files[page] = self._page(images, figures).encode()
        files[RECORD] = self.provenance.as_json(self.title, figures, files, folder)
        replace_report(folder, files, self.provenance.inputs)
        return folder / page

    def __repr__(self) -> str:
        content = f"{counted(len(self.figures), 'figure')}, {counted(len(self.tables), 'table')}"
        return f"<Report {self.title!r}: {content}>"

    def _repr_html_(self) -> str:
        return framed(self._page(self._rendered("png"), "png"), self.title)

    def _rendered(self, format: str) -> dict[str, bytes]:
        return {name: figure_bytes(figure, format) for name, figure in self.figures.items()}

    def _page(self, images: Mapping[str, bytes], figure_format: str) -> str:
        return page_text(
            images,
            report=self,
            blocks=self._blocks,
            sources=self._sources,
            figure_format=figure_format,
            pixels_per_inch=_PIXELS_PER_INCH,
            version=versions()["googlematrix"],
        )

    def _keep(self, name: str, suffix: str, content: bytes) -> str:
        self._check_new(name, suffix)
        self._files[name + suffix] = content
        return name + suffix

    def _check_new(self, name: str, suffix: str) -> None:
        drawn = [f"{figure}.{format}" for figure in self.figures for format in FIGURE_FORMATS]
        taken = [*self._files, *drawn, "claims.csv", RECORD]
        if not re.fullmatch(r"\w[\w.-]*", name + suffix) or name + suffix in taken:
            raise InputError(f"{name!r} must be a new file name of letters, digits, '-' and '_'")
