"""Figures in our style, made without pyplot or a screen."""

import io
from typing import Any

from .plots.style import RC

# Text stays text, and a fixed salt gives an SVG file the same ids each time.
_FOR_PRINT: dict[Any, Any] = {
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "googlematrix",
}
# Without a date, the same figure gives the same file.
_NO_DATE = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


def styled() -> Any:
    """Make the context in which figures have our style."""
    import matplotlib

    return matplotlib.rc_context(RC | _FOR_PRINT)


def new_figure(panels: tuple[int, int], size: tuple[float, float]) -> tuple[Any, Any]:
    """Make a figure, and return it with its axes."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure(size, layout="constrained")
    FigureCanvasAgg(figure)
    return figure, figure.subplots(*panels)


def figure_bytes(figure: Any, format: str) -> bytes:
    """Render a figure as PNG, PDF or SVG."""
    image = io.BytesIO()
    with styled():
        figure.savefig(image, format=format, metadata=_NO_DATE.get(format))
    return image.getvalue()
