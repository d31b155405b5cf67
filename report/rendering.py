"""The blocks of a report, made into one self-contained page."""

import base64
import html
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from .tables import flat, shown

_FRAME_HEIGHT = 640  # In pixels: a section with its figure fits, and so does a laptop's screen.


def table_block(table: pd.DataFrame | pd.Series, rows: int) -> dict[str, Any]:
    """Prepare the first rows of a table for the page."""
    head = flat(table.head(rows))
    return {
        "kind": "table",
        "columns": [shown(column) for column in head.columns],
        "numeric": [dtype.kind in "iufc" for dtype in head.dtypes],
        "rows": [list(map(shown, row)) for row in head.itertuples(index=False)],
        "total": len(table),
    }


def page_text(images: Mapping[str, bytes], **content: Any) -> str:
    """Fill `page.html` with the content, and with the PNG image of each figure."""
    from jinja2 import Environment, StrictUndefined

    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    layout = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
    encoded = {name: base64.b64encode(image).decode() for name, image in images.items()}
    return layout.render(images=encoded, **content)


def framed(page: str, title: str) -> str:
    """Put a page into a frame, which keeps its style apart from a notebook's."""
    # Without a base of its own, a link to a section would load the notebook into the frame.
    page = page.replace("<head>", '<head><base href="about:srcdoc">', 1)
    return (
        f'<iframe sandbox title="{html.escape(title)}" srcdoc="{html.escape(page)}"'
        f' style="width: 100%; height: {_FRAME_HEIGHT}px; border: 0"></iframe>'
    )
