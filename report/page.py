"""A study's output folder: the page, its figures and tables, the claims and the provenance."""

import base64
import hashlib
import io
import json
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


class Report:
    """Collects findings, figures, tables and claims in order; `write` puts them in a folder.

    All text is shown as text, never as markup.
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
        self._parameters, self._seeds = dict(parameters or {}), dict(seeds or {})

    def uses(self, name: str, graph: Graph) -> None:
        """Record a network's size, input files and options in the provenance."""
        record = graph.provenance
        self._inputs += [each for each in record.get("inputs", []) if each not in self._inputs]
        self._networks[name] = {"nodes": graph.node_count, "links": graph.link_count, **record}
        if "citation" in record:
            self.cite(record["citation"])

    def cite(self, source: str) -> None:
        if source not in self._sources:
            self._sources.append(source)

    def section(self, heading: str, finding: str) -> None:
        """Start a section with its finding: a sentence computed from the data."""
        self.findings.append(finding)
        self._blocks.append({"kind": "section", "heading": heading, "text": finding})

    def link(self, text: str, page: str) -> None:
        """A link to another page, by its path from this one."""
        self._blocks.append({"kind": "link", "text": text, "page": quote(page)})

    def note(self, text: str) -> None:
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
        """Yield axes to draw on (an array of them for several panels), then keep `name`.png."""
        image = io.BytesIO()
        with drawing(image, "png", panels, size) as axes:
            yield axes
        file = self._keep(name, ".png", image.getvalue())
        data = base64.b64encode(image.getvalue()).decode()
        block = {"file": file, "caption": caption, "data": data, "width": round(size[0] * 100)}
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
        """A `figure` of `count` panels of that `size`, yielded as a list."""
        across = min(across, count)
        down = -(-count // across)
        with self.figure(
            name, caption, panels=(down, across), size=(across * size[0], down * size[1])
        ) as grid:
            for spare in np.ravel(grid)[count:]:
                spare.set_visible(False)
            yield list(np.ravel(grid)[:count])

    def attach(self, name: str, suffix: str, text: str) -> None:
        """Write a further text file beside the page."""
        self.note(f"See also {self._keep(name, suffix, text.encode())}.")

    def table(
        self, name: str, table: pd.DataFrame | pd.Series, caption: str, *, rows: int = 20
    ) -> None:
        """Keep the whole table as `name`.csv, and show its first `rows` rows."""
        file = self._keep(name, ".csv", csv_bytes(table))
        self.tables[name], head = pd.DataFrame(table), flat(table.head(rows))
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
            It is made if it does not exist.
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
        from jinja2 import Environment, StrictUndefined

        folder, files = Path(folder), dict(self._files)
        if self.claims:
            files["claims.csv"] = csv_bytes(pd.DataFrame(map(asdict, self.claims))[_CLAIM_COLUMNS])
        record = {
            "title": self.title,
            "inputs": self._inputs,
            "networks": self._networks,
            "parameters": self._parameters,
            "seeds": self._seeds,
            "versions": {"python": platform.python_version()} | {p: version(p) for p in _PACKAGES},
        }
        template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
        layout = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
        html = layout.render(report=self, blocks=self._blocks, sources=self._sources, record=record)
        files[page] = html.encode()
        record["outputs"] = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        files[RECORD] = json.dumps(record, indent=2, default=_plain).encode() + b"\n"
        for name in filter(lambda name: self._is_input(folder / name), files):
            raise InputError(f"{folder / name} is an input; write the report to another folder")
        check_folder(folder, files)
        stale = [p for p in earlier_outputs(folder) if not (p.name in files or self._is_input(p))]
        folder.mkdir(parents=True, exist_ok=True)
        write_together({folder / name: data for name, data in files.items()})
        for path in stale:
            path.unlink(missing_ok=True)
        return folder / page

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
