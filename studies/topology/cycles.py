"""Section 5.5: the least and the greatest distance in a cycle."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...report import Claim, Report
from .trials import cycle, distances_in

_D = 0.8
_CRITICAL = 2 * (1 - _D)
_SIZES = (*range(2, 21), 30, 50, 100, 200)
_TIE = 1e-9
_NEAR_LIMIT = 1e-6
_LOOP_WEIGHT = 1  # In the control, a walk stays where it is half of the time.


def cycle_extremes(loop_weight: float = 0) -> pd.DataFrame:
    """The extreme distances in cycles of each size, and those of the nodes said to have them."""
    rows = {}
    for size in _SIZES:
        from_first = distances_in(cycle(size) + loop_weight * np.eye(size), _D)[0]
        rows[size] = {
            "least": from_first[1:].min(),
            "consecutive": from_first[1],
            "greatest": from_first.max(),
            "opposite": from_first[(size + 1) // 2],
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("nodes")


def _formulas(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Equations 26 and 27."""
    half = np.ceil(sizes / 2)
    least = _CRITICAL * (1 - _D ** (sizes - 1)) / (1 - _D**sizes)
    greatest = 2 * (1 - _D**half) * (1 - _D ** (sizes - half)) / (1 - _D**sizes)
    return least, greatest


def _statements(table: pd.DataFrame) -> Iterator[Claim]:
    least, greatest = _formulas(table.index.to_numpy())
    for extreme, nodes, formula, number in (
        ("least", "consecutive", least, 26),
        ("greatest", "opposite", greatest, 27),
    ):
        fits = (np.abs(table[[extreme, nodes]].to_numpy() - formula[:, None]) < _TIE).all(axis=1)
        yield Claim.judged(
            f"Cycles: the {extreme} distance is that of {nodes} nodes, by equation {number}",
            "every cycle",
            f"{fits.sum()} of {fits.size} cycles",
            bool(fits.all()),
            "the extreme, the distance of those nodes and the formula agree to 1e-9",
        )
    claim = "Cycles: the sizes at which every distance is below 2(1 − d)"
    yield Claim.equal(claim, [2, 3], _close_sizes(table))
    last = table[["least", "greatest"]].to_numpy()[-1]
    yield Claim.judged(
        "Cycles: the extremes tend to 2(1 − d) and 2",
        f"{_CRITICAL:.1f} and 2",
        f"{last[0]:.6f} and {last[1]:.6f}",
        bool(np.abs(last - [_CRITICAL, 2]).max() < _NEAR_LIMIT),
        f"both are within 1e-6 at {_SIZES[-1]} nodes",
    )


def _close_sizes(table: pd.DataFrame) -> list[int]:
    return table.index[table["greatest"] < _CRITICAL - _TIE].tolist()


def cycle_claims(table: pd.DataFrame) -> list[Claim]:
    """Judge the statements on plain cycles, and again on cycles with loops."""
    controls = _statements(cycle_extremes(_LOOP_WEIGHT))
    return [
        claim.controlled("cycles with a loop at every node", control)
        for claim, control in zip(_statements(table), controls, strict=True)
    ]


def cycles_section(report: Report, table: pd.DataFrame) -> None:
    """Draw the computed extremes on the paper's curves."""
    sizes = table.index.to_numpy()
    least = table["least"].to_numpy()
    greatest = table["greatest"].to_numpy()
    report.section(
        "How far apart are the nodes of a cycle?",
        f"At d = {_D}, from {sizes[0]} to {sizes[-1]} nodes, the least distance grows from"
        f" {least[0]:.3f} to {least[-1]:.3f} and the greatest to {greatest[-1]:.3f}. All distances"
        f" are below the critical {_CRITICAL:.1f} only with"
        f" {' or '.join(map(str, _close_sizes(table)))} nodes.",
    )
    report.equation(r"\mathrm{dist}(0,l)=2\,\frac{(1-d^{l})(1-d^{n-l})}{1-d^{n}}")
    caption = "Section 5.5. Dots are computed from the walks, and lines are the paper's formulas."
    with report.figure("cycles", caption, size=(8, 3.4)) as ax:
        every_size = np.arange(sizes[0], sizes[-1] + 1)
        lower, upper = _formulas(every_size)
        for name, found, formula, marker in (
            ("opposite nodes, equation 27", greatest, upper, "o"),
            ("consecutive nodes, equation 26", least, lower, "s"),
        ):
            [line] = ax.plot(every_size, formula, linewidth=1)
            ax.plot(sizes, found, marker, markersize=4, color=line.get_color(), label=name)
        ax.axhline(_CRITICAL, color="0.4", ls="--", linewidth=0.8, label="critical 2(1 − d)")
        ax.set(xscale="log", xlabel="nodes n in the cycle", ylabel="dist(u, v)", ylim=(0, 2.1))
        ticks = [2, 3, 5, 10, 20, 50, 100, 200]
        ax.set_xticks(ticks, map(str, ticks))
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
