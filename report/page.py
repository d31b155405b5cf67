"""A study's output folder: the page, its figures and tables, the claims and the provenance."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import pandas as pd

from ..core import Graph
from ..core.checks import check_choice
from ..core.wording import counted
from .claims import Claim, claims_table, tally
from .exhibits import FIGURE_FORMATS, Exhibits, FigureFormat
from .folders import RECORD, replace_report
from .layout import laid_out
from .plots.style import figure_bytes
from .provenance import Provenance, versions
from .rendering import framed, page_text
from .tables import csv_bytes

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PIXELS_PER_INCH = 100  # Figures are shown at one scale, so that their text has one size.


class Report(Exhibits):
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

    findings: list[str]
    discoveries: list[str]
    tables: dict[str, pd.DataFrame]
    figures: dict[str, Figure]

    def __init__(
        self,
        title: str,
        *,
        parameters: Mapping[str, Any] | None = None,
        seeds: Mapping[str, int] | None = None,
    ) -> None:
        super().__init__()
        self.title = title
        self.claims: list[Claim] = []
        self.summary = ""
        self.cover = ""
        self.provenance = Provenance(dict(parameters or {}), dict(seeds or {}))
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

    def preview(self, other: Report, page: str) -> None:
        """Add a section that shows another report's summary, cover and tally, and links to it.

        Parameters
        ----------
        other
            That report. Its first finding and first figure stand in for what it has not set.
        page
            The path from this page to the other.
        """
        summary = other.summary or next(iter(other.findings), "")
        cover = other.figures.get(other.cover) or next(iter(other.figures.values()), None)
        self.section(other.title, summary)
        self._blocks[-1]["preview"] = {
            "page": quote(page),
            "picture": figure_bytes(cover, "png") if cover else None,
            "tally": other.tally,
        }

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
        """The claims counted by their `standing`, such as `3 claims: 2 reproduced, 1 differs`."""
        return tally(self.claims)

    def write(
        self,
        folder: str | os.PathLike[str],
        *,
        page: str = "report.html",
        figures: FigureFormat = "png",
        index: str = "",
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
        index
            The path from the page to an index of reports, to which it then links.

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
            files["claims.csv"] = csv_bytes(claims_table(self.claims))
        files[page] = self._page(images, figures, index).encode()
        files[RECORD] = self.provenance.as_json(self.title, figures, index, files, folder)
        replace_report(folder, files, self.provenance.inputs)
        return folder / page

    def __repr__(self) -> str:
        content = f"{counted(len(self.figures), 'figure')}, {counted(len(self.tables), 'table')}"
        return f"<Report {self.title!r}: {content}>"

    def _repr_html_(self) -> str:
        return framed(self._page(self._rendered("png"), None, ""), self.title)

    def _rendered(self, format: str) -> dict[str, bytes]:
        return {name: figure_bytes(figure, format) for name, figure in self.figures.items()}

    def _page(self, images: Mapping[str, bytes], figure_format: str | None, index: str) -> str:
        """Make the page. Without a `figure_format` no files are written, so none is linked."""
        # The user may have taken a figure out of `figures`.
        kept = [each for each in self._blocks if each["kind"] != "figure" or each["name"] in images]
        return page_text(
            images=images,
            report=self,
            layout=laid_out(kept),
            sources=self._sources,
            figure_format=figure_format,
            index=quote(index),
            pixels_per_inch=_PIXELS_PER_INCH,
            version=versions()["googlematrix"],
        )
