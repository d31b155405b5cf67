"""Graphs and results as a notebook shows them: a line, perhaps a sketch, and tables' heads."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from .wording import counted, printable

if TYPE_CHECKING:
    from .graphs.graph import Graph

MOST_ROWS = 10
MOST_COLUMNS = 12
_MOST_LISTED_LINKS = 1_000_000  # Listing more would delay a glance at the graph.
_MOST_RING_NODES = 20  # The labels of more nodes would overlap.
_MOST_DOTS = 2000  # More dots would swell the notebook's file, and hide each other.
_LONGEST_LABEL = 14
_RADIUS = 100  # of a sketch, in pixels
_BLUE = "#0072B2"
_ARROWHEAD = (
    '<marker id="googlematrix-arrow" viewBox="0 0 8 8" refX="13" refY="4" markerWidth="8"'
    ' markerHeight="8" orient="auto"><path d="M0 1L8 4L0 7z" fill="gray"/></marker>'
)


def as_html(summary: object, *tables: pd.DataFrame | pd.Series, sketch: str = "") -> str:
    """Make the `_repr_html_` of a result. Of its `summary`, the first line is shown."""
    line = str(summary).partition("\n")[0].removeprefix("<").removesuffix(">")
    heads = "".join(_head(pd.DataFrame(table)) for table in tables)
    # These classes stop notebooks from reading the `$` in a label as mathematics.
    opening = '<div class="tex2jax_ignore mathjax_ignore">'
    return f"{opening}<p><b>{escape(line)}</b></p>{sketch}{heads}</div>"


def graph_html(graph: Graph) -> str:
    """Show a graph's first links and its nodes' attributes, and sketch it if it is small."""
    tables = []
    if graph.link_count <= _MOST_LISTED_LINKS:
        tables.append(graph.to_pandas())
    if not graph.attributes.empty:
        tables.append(graph.attributes)
    sketch = _ring_sketch(graph) if graph.node_count <= _MOST_RING_NODES else ""
    return as_html(graph, *tables, sketch=sketch)


def _head(table: pd.DataFrame) -> str:
    head = table.iloc[:MOST_ROWS, :MOST_COLUMNS]
    text = head.to_html(escape=True, border=0, na_rep="", float_format="{:.6g}".format)
    row_count, column_count = table.shape
    if row_count > MOST_ROWS:
        text += f"<p>The first {MOST_ROWS} of {counted(row_count, 'row')}.</p>"
    if column_count > MOST_COLUMNS:
        text += f"<p>The first {MOST_COLUMNS} of {counted(column_count, 'column')}.</p>"
    return text


def dots_sketch(points: np.ndarray, *, unit_circle: bool = False) -> str:
    """Draw the first two coordinates of points at one scale, within the unit circle if asked."""
    if points.shape[1] < 2 or not 0 < len(points) <= _MOST_DOTS:
        return ""
    plane = points[:, :2]
    if unit_circle:
        frame = f'<circle r="{_RADIUS}" fill="none" stroke="gray"/>'
    else:
        frame = ""
        plane = plane - (plane.min(axis=0) + plane.max(axis=0)) / 2
        plane = plane / (np.abs(plane).max() or 1)
    return _svg(frame + "".join(_dot(x, -y, 2) for x, y in plane * _RADIUS))


def _ring_sketch(graph: Graph) -> str:
    """Draw a few nodes on a circle, with an arrow for each link between two of them."""
    angles = np.linspace(0, 2 * np.pi, graph.node_count, endpoint=False)
    places = _RADIUS * np.column_stack([np.cos(angles), np.sin(angles)])
    shapes = [_ARROWHEAD]
    for source, target in zip(*graph.to_scipy().nonzero(), strict=True):
        if source == target:
            continue
        x1, y1 = places[source]
        x2, y2 = places[target]
        shapes.append(
            f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="gray"'
            ' marker-end="url(#googlematrix-arrow)"/>'
        )
    for label, (x, y) in zip(graph.labels, places, strict=True):
        text = printable(label)
        if len(text) > _LONGEST_LABEL:
            text = text[: _LONGEST_LABEL - 1] + "…"
        anchor = "start" if x >= 0 else "end"
        shapes.append(_dot(x, y, 4))
        shapes.append(
            f'<text x="{1.1 * x:.1f}" y="{1.1 * y:.1f}" dy="4" text-anchor="{anchor}"'
            f' font-size="11" fill="currentColor">{escape(text)}</text>'
        )
    return _svg("".join(shapes))


def _dot(x: float, y: float, radius: int) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{_BLUE}"/>'


def _svg(shapes: str) -> str:
    """Centre the shapes in a picture with room for labels at both sides."""
    width = 4.2 * _RADIUS
    height = 2.5 * _RADIUS
    view = f"{-width / 2:g} {-height / 2:g} {width:g} {height:g}"
    return f'<svg width="{width:g}" height="{height:g}" viewBox="{view}">{shapes}</svg>'
