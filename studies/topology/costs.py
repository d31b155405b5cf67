"""What the two models cost: the count of iterations of Section 4, and Table 1."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...core import Graph, coordinates
from ...core.graphs.transitions import transitions
from ...report import Claim, Report
from .trials import cycle, random_links

_D = 0.8
_SLOWER_D = 0.9  # The control walks with this damping, against the count for _D.
_CYCLES = (10, 100, 300)
_LENGTHS = (2, 4, 16)
_RING = 600  # At these lengths, hardly a walk gets round a cycle of this size.
_GRAPHS = 40
_TIE = 1e-9
_ORDER_CONSTANT = 2  # O(k ln n) is taken to hold if the count is at most this multiple.
_BOUND = "ln n / −ln d, rounded up"
_NEEDED = "needed in the 1-norm"


def _ring(size: int) -> Graph:
    return Graph.from_scipy(cycle(size).astype(float))


def iterations(graph: Graph, d: float, *, norm: float = 1, from_zero: bool = False) -> int:
    """How many steps of equation 5 bring the flow of every node within 1/n."""
    size = graph.node_count
    step = d * transitions(graph.links)
    exact = coordinates(graph, d=d)
    flows = exact.values * exact.masses[:, None]
    source = np.eye(size)
    rows = np.zeros_like(source) if from_zero else source
    taken = 0
    while np.linalg.norm(rows - flows, norm, axis=1).max() > 1 / size:
        rows = rows @ step + (1 - d) * source
        taken += 1
    return taken


def iteration_counts(worm: Graph) -> pd.DataFrame:
    """The paper's count beside those needed, on the worm and then on cycles."""
    graphs = {"the worm": worm} | {f"a cycle of {size}": _ring(size) for size in _CYCLES}
    rows = {
        name: {
            _BOUND: int(np.ceil(np.log(graph.node_count) / -np.log(_D))),
            _NEEDED: iterations(graph, _D),
            "starting from zero": iterations(graph, _D, from_zero=True),
            "for each entry alone": iterations(graph, _D, norm=np.inf),
            f"control, d = {_SLOWER_D}": iterations(graph, _SLOWER_D),
        }
        for name, graph in graphs.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("graph")


def _listed(counts: np.ndarray) -> str:
    return ", ".join(map(str, counts))


def iteration_claims(counts: pd.DataFrame) -> list[Claim]:
    """The same rule, on the worm and on cycles."""
    claims = []
    for name, rows in (("the worm", counts.iloc[:1]), ("cycles", counts.iloc[1:])):
        bound, needed, _, _, slower = rows.to_numpy().T
        claim = Claim.judged(
            f"Iterations for precision 1/n, on {name}",
            f"at most {_listed(bound)}",
            _listed(needed),
            bool((needed <= bound).all()),
            f"at most {_BOUND}, from δ_u and in the 1-norm",
        )
        control = f"walks with d = {_SLOWER_D} ({_listed(slower)})"
        claims.append(claim.controlled(control, bool((slower <= bound).all())))
    return claims


def iterations_section(report: Report, counts: pd.DataFrame) -> None:
    """Say where the paper's count holds, and where it does not."""
    excess = (counts[_NEEDED] - counts[_BOUND]).to_numpy()
    bound, needed, _, _, slower = counts.to_numpy()[0]
    report.section(
        "How many iterations does damping need?",
        f"The paper's count {'holds' if excess[0] <= 0 else 'fails'} on the worm, which needs"
        f" {needed} iterations where it allows {bound}. It fails on {(excess[1:] > 0).sum()} of"
        f" {len(excess) - 1} cycles, by up to {excess[1:].max()} iterations.",
        control="Cycles are the hard case, since a walk on them never spreads. On the worm, a"
        f" slower walk with d = {_SLOWER_D} needs {slower}, which is"
        + (
            " also within the count, so the worm is no test of it."
            if slower <= bound
            else " beyond the count."
        ),
    )
    report.equation(r"P_{i+1}=d\,P_i A+(1-d)\,P_0,\qquad p=\frac{\ln n}{-\ln d}")
    caption = (
        f"Iterations until every node's flow is within 1/n, at d = {_D}. The paper names no norm"
        " here; its Section 5 uses the 1-norm, and equation 5 starts from P₀ = δ_u."
    )
    report.table("iterations", counts, caption)


def _mean_length(**walk: Any) -> float:
    """How far along a long cycle a walk ends, on average."""
    row = coordinates(_ring(_RING), [0], **walk).values[0]
    return float(row @ np.arange(_RING))


def _equation_error(graph: Graph, k: int, d: float) -> float:
    """How far the two iterative equations end from the coordinates of mean length k."""
    step = transitions(graph.links).toarray()
    source = np.eye(graph.node_count)
    damped = source
    for _ in range(int(np.log(_TIE**2) / np.log(d))):
        damped = d * damped @ step + (1 - d) * source
    damped = damped / damped.sum(axis=1, keepdims=True)
    fixed = np.linalg.matrix_power(step, k)
    return max(
        np.abs(damped - coordinates(graph, k=k).values).max(),
        np.abs(fixed - coordinates(graph, k=k, model="fixed").values).max(),
    )


def _loses_walks(graph: Graph) -> bool:
    return bool(coordinates(graph, k=4, model="fixed").masses.min() < 1 - _TIE)


def _measured_rows(seed: int, damping: Callable[[int], float]) -> Mapping[str, tuple[str, bool]]:
    rng = np.random.default_rng(seed)
    graphs = [Graph.from_scipy(links.astype(float)) for links in random_links(_GRAPHS, rng)]
    dampings = np.array([damping(k) for k in _LENGTHS])
    damped = np.array([_mean_length(d=d) for d in dampings])
    fixed = np.array([_mean_length(k=k, model="fixed") for k in _LENGTHS])
    parameter_gap = np.abs(damped - fixed).max()
    length_gap = np.abs([fixed - _LENGTHS, damped - dampings / (1 - dampings)]).max()
    raw = sum(_loses_walks(graph) for graph in graphs)
    smoothed = sum(_loses_walks(graph.smoothed()) for graph in graphs)
    placed = sum(coordinates(graph).masses.min() > 0 for graph in graphs)
    error = max(_equation_error(graph, 4, damping(4)) for graph in graphs)
    ratio = max(
        iterations(_ring(size), damping(k)) / (k * np.log(size))
        for size in _CYCLES[:2]
        for k in _LENGTHS
    )
    return {
        "parameter": (f"the two go equally far, to {parameter_gap:.0e}", parameter_gap < _TIE),
        "to be used with": (
            f"of {_GRAPHS} random graphs, {raw} lose fixed walks, and {smoothed} once smoothed;"
            f" damping places every node of {placed}",
            raw > 0 and smoothed == 0 and placed == _GRAPHS,
        ),
        "iterative equation": (f"they give the coordinates, to {error:.0e}", error < _TIE),
        "iterations": (f"at most {ratio:.2f} k ln n on cycles", ratio <= _ORDER_CONSTANT),
        "average length": (f"as stated, to {length_gap:.0e}", length_gap < _TIE),
    }


# The fixed model's entry in each row of Table 1, and the damping model's.
_TABLE_1 = {
    "parameter": ("k = d/(1 − d)", "d = k/(k + 1)"),
    "to be used with": ("smoothed graphs", "any graph"),
    "iterative equation": ("P ← PA", "P ← dPA + (1 − d)P₀"),
    "iterations": ("k", "O(k ln n)"),
    "average length": ("k", "d/(1 − d)"),
    "complexity": ("km", "O(km ln n)"),
}


def table_1(seed: int, damping: Callable[[int], float] = lambda k: k / (k + 1)) -> pd.DataFrame:
    """The paper's Table 1, with what is measured for each row that can be measured."""
    table = pd.DataFrame.from_dict(_TABLE_1, orient="index").set_axis(["fixed", "damping"], axis=1)
    measured = _measured_rows(seed, damping)
    texts = {row: text for row, (text, _) in measured.items()}
    verdicts = {row: "yes" if holds else "no" for row, (_, holds) in measured.items()}
    table["measured"] = pd.Series(texts | {"complexity": "the iterations times the m links"})
    table["holds"] = pd.Series(verdicts | {"complexity": "follows"})
    return table.rename_axis("row")


def _table_claim(table: pd.DataFrame) -> Claim:
    held = int((table["holds"] == "yes").sum())
    failed = int((table["holds"] == "no").sum())
    return Claim.judged(
        "Table 1: the fixed and the damping model",
        "the table",
        f"{held} of {held + failed} measured rows",
        failed == 0,
        f"equalities hold to 1e-9, and iterations are at most {_ORDER_CONSTANT} k ln n",
    )


def table_1_claim(table: pd.DataFrame, seed: int) -> Claim:
    """The whole table as one claim."""
    control = _table_claim(table_1(seed, lambda k: 1 - 1 / k))
    return _table_claim(table).controlled("d = 1 − 1/k", control)


def table_1_section(report: Report, table: pd.DataFrame) -> None:
    """Show the paper's table beside the measurements."""
    report.section(
        "Does the paper's Table 1 sum up the two models rightly?",
        f"It holds in {_table_claim(table).computed}. Its last row follows from the others.",
    )
    report.table(
        "table-1", table, f"The paper's table, measured at k = {_listed(np.array(_LENGTHS))}."
    )
