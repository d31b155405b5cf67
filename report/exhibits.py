"""The figures, tables and attachments of a report, each of which is also a file."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
import pandas as pd

from ..core import InputError
from .folders import RECORD
from .plots.style import new_figure, styled
from .prose import Prose
from .rendering import table_block
from .tables import csv_bytes

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FigureFormat = Literal["png", "pdf", "svg"]
FIGURE_FORMATS = get_args(FigureFormat)


class Exhibits(Prose):
    """The part of a `Report` that adds files to its words, and keeps their names apart."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: dict[str, pd.DataFrame] = {}
        self.figures: dict[str, Figure] = {}
        self._files: dict[str, bytes] = {}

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
        self._blocks.append({"kind": "file", "file": self._keep(name, suffix, text.encode())})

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

    def _keep(self, name: str, suffix: str, content: bytes) -> str:
        self._check_new(name, suffix)
        self._files[name + suffix] = content
        return name + suffix

    def _check_new(self, name: str, suffix: str) -> None:
        drawn = [f"{figure}.{format}" for figure in self.figures for format in FIGURE_FORMATS]
        taken = [*self._files, *drawn, "claims.csv", RECORD]
        if not re.fullmatch(r"\w[\w.-]*", name + suffix) or name + suffix in taken:
            raise InputError(f"{name!r} must be a new file name of letters, digits, '-' and '_'")
