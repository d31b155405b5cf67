"""A study's output folder: the page, its figures and tables, the claims and the provenance."""

import base64
import hashlib
import io
import json
import math
import os
import platform
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
import pandas as pd

from ..core import Graph, InputError
from ..core.outputs import write_together
from ..core.wording import counted
from .claims import Claim
from .folders import RECORD, check_folder, earlier_outputs, has_hash
from .plots.style import drawing
from .tables import csv_bytes, flat, shown

_PACKAGES = ("googlematrix", "numpy", "scipy", "pandas", "numba", "pyarrow", "matplotlib")
_CLAIM_COLUMNS = ["claim", "published", "computed", "verdict"]
_PIXELS_PER_INCH = 100  # Figures are shown at one scale, so that their text has one size.


class Report:
    """A page of findings, figures, tables and claims, collected in order and then written.

    All text is shown as text, never as markup.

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
    tables
        Each table in full, by name.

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
        self.tables: dict[str, pd.DataFrame] = {}
        self._blocks: list[dict[str, Any]] = []
        self._files: dict[str, bytes] = {}
        self._inputs: list[dict[str, Any]] = []
        self._networks: dict[str, Any] = {}
        self._sources: list[str] = []
        self._parameters = dict(parameters or {})
        self._seeds = dict(seeds or {})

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
        self._inputs += [each for each in record.get("inputs", []) if each not in self._inputs]
        self._networks[name] = {"nodes": graph.node_count, "links": graph.link_count, **record}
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

    def section(self, heading: str, finding: str) -> None:
        """Start a section.

        Parameters
        ----------
        heading
            Its heading.
        finding
            Its first sentence, which should be computed from the data.
        """
        self.findings.append(finding)
        self._blocks.append({"kind": "section", "heading": heading, "text": finding})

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
            The name of its file, without `.png`.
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
        image = io.BytesIO()
        with drawing(image, "png", panels, size) as axes:
            yield axes
        file = self._keep(name, ".png", image.getvalue())
        data = base64.b64encode(image.getvalue()).decode()
        width = round(size[0] * _PIXELS_PER_INCH)
        block = {"file": file, "caption": caption, "data": data, "width": width}
        self._blocks.append({"kind": "figure", **block})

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
        head = flat(table.head(rows))
        block = {
            "file": file,
            "caption": caption,
            "columns": [shown(column) for column in head.columns],
            "numeric": [dtype.kind in "iufc" for dtype in head.dtypes],
            "rows": [list(map(shown, row)) for row in head.itertuples(index=False)],
            "total": len(table),
        }
        self._blocks.append({"kind": "table", **block})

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

    def write(self, folder: str | os.PathLike[str], *, page: str = "report.html") -> Path:
        """Write the page, the figures and the tables into a folder.

        Files that an earlier report left there, unchanged, are replaced or removed. No other
        file is touched.

        Parameters
        ----------
        folder
            The folder is made if it does not exist.
        page
            The name of the page's file.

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
        folder = Path(folder)
        files = self._all_files(page)
        for name in files:
            if self._is_input(folder / name):
                raise InputError(f"{folder / name} is an input; write the report to another folder")
        check_folder(folder, files)
        stale = [
            path
            for path in earlier_outputs(folder)
            if path.name not in files and not self._is_input(path)
        ]
        folder.mkdir(parents=True, exist_ok=True)
        write_together({folder / name: data for name, data in files.items()})
        for path in stale:
            path.unlink(missing_ok=True)
        return folder / page

    def _all_files(self, page: str) -> dict[str, bytes]:
        """Make the content of every file. The provenance is last, as it hashes the others."""
        files = dict(self._files)
        if self.claims:
            files["claims.csv"] = csv_bytes(pd.DataFrame(map(asdict, self.claims))[_CLAIM_COLUMNS])
        versions = {package: version(package) for package in _PACKAGES}
        record = {
            "title": self.title,
            "inputs": self._inputs,
            "networks": self._networks,
            "parameters": self._parameters,
            "seeds": self._seeds,
            "versions": {"python": platform.python_version(), **versions},
        }
        files[page] = self._html(record).encode()
        record["outputs"] = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        files[RECORD] = json.dumps(record, indent=2, default=_plain).encode() + b"\n"
        return files

    def _html(self, record: dict[str, Any]) -> str:
        from jinja2 import Environment, StrictUndefined

        template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
        layout = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
        return layout.render(report=self, blocks=self._blocks, sources=self._sources, record=record)

    def _is_input(self, path: Path) -> bool:
        named = (each for each in self._inputs if each["name"].casefold() == path.name.casefold())
        return any(has_hash(path, each["sha256"]) for each in named)

    def _keep(self, name: str, suffix: str, content: bytes) -> str:
        file = name + suffix
        if not re.fullmatch(r"\w[\w.-]*", file) or file in (*self._files, "claims.csv", RECORD):
            raise InputError(f"{name!r} must be a new file name of letters, digits, '-' and '_'")
        self._files[file] = content
        return file


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)
