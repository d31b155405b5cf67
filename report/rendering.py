"""The blocks of a report, made into one self-contained page."""

import base64
import html
from pathlib import Path
from typing import Any

import pandas as pd

from .columns import readable
from .tables import flat, shown

_FRAME_HEIGHT = 640  # In pixels: a section with its figure fits, and so does a laptop's screen.


def table_block(table: pd.DataFrame | pd.Series, rows: int) -> dict[str, Any]:
    """Prepare the first rows of a table for the page."""
    head = flat(table.head(rows))
    names = [shown(column) for column in head.columns]
    is_matrix_of_nodes = isinstance(table, pd.DataFrame) and table.columns.equals(table.index)
    return {
        "kind": "table",
        "columns": names if is_matrix_of_nodes else list(map(readable, names)),
        "numeric": [dtype.kind in "iufc" for dtype in head.dtypes],
        "rows": [list(map(_cell, row)) for row in head.itertuples(index=False)],
        "total": len(table),
    }


def _cell(value: Any) -> str:
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    return shown(value)


def page_text(**content: Any) -> str:
    """Fill `page.html` with the content."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    templates.filters["base64"] = lambda image: base64.b64encode(image).decode()
    return templates.get_template("page.html").render(**content)


def framed(page: str, title: str, allowed: str = "") -> str:
    """Put a page into a frame, apart from the notebook. It may do only what is `allowed`."""
    # Without a base of its own, a link to a section would load the notebook into the frame.
    page = page.replace("<head>", '<head><base href="about:srcdoc">', 1)
    sandbox = f'sandbox="{allowed}"' if allowed else "sandbox"
    return (
        f'<iframe {sandbox} title="{html.escape(title)}" srcdoc="{html.escape(page)}"'
        f' style="width: 100%; height: {_FRAME_HEIGHT}px; border: 0"></iframe>'
    )
