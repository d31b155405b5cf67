"""Figures in our style, made without pyplot or a screen."""

import io
from typing import Any

from .plots.style import RC


def styled() -> Any:
    import matplotlib

    return matplotlib.rc_context(RC)


def new_figure(panels: tuple[int, int], size: tuple[float, float]) -> tuple[Any, Any]:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure(size, layout="constrained")
    FigureCanvasAgg(figure)
    return figure, figure.subplots(*panels)


def figure_bytes(figure: Any, format: str) -> bytes:
    image = io.BytesIO()
    with styled():
        figure.savefig(image, format=format)
    return image.getvalue()
