"""The Google matrix of a nervous system: by default C. elegans, as in Kandiah's talk."""

from collections.abc import Sequence
from typing import Any, Unpack

import pandas as pd

from .. import data
from ..builders.connectome import Direction, Sex, Synapses, Weights, Wiring
from ..builders.io.files import short_names
from ..builders.tables.links import spelling_keys
from ..builders.tables.options import TableKeywords
from ..core import Graph, InputError, compare, correlator, rank_table
from ..core.wording import counted
from ..data.loading import Input, inputs_for
from ..report import Claim, Report, plot_rank_plane
from ..report.plots.style import literal
from .sections.rankings import (
    decay_section,
    history_section,
    matrix_section,
    plane_section,
    who_leads,
)
from .sections.spectra import hidden_links_section, null_samples, null_section, spectrum_section

_RANKS = {"PageRank": "K", "CheiRank": "K_star", "2DRank": "K2"}
_COMMAND_INTERNEURONS = [
    pair + side for pair in ("AVA", "AVB", "AVD", "AVE", "PVC") for side in "LR"
]
_TALK_RECIPE: dict[str, Any] = {
    "synapses": "both",
    "weights": "presence",
    "direction": "reversed",
    "loops": False,
}
_BUILDER_DEFAULTS: dict[str, Any] = {
    "synapses": "both",
    "weights": "counts",
    "direction": "signal",
    "loops": True,
}
_DIRECTIONS = {
    "reversed": "from the postsynaptic to the presynaptic cell, against the signal",
    "signal": "from the presynaptic to the postsynaptic cell, with the signal",
}
_WEIGHTS = {
    "presence": "A chemical synapse and a gap junction each count 0 or 1, however large",
    "counts": "Links have the file's own weights",
}


def run(
    inputs: Input | Sequence[Input] = (),
    *,
    alpha: float = 0.85,
    synapses: Synapses | None = None,
    weights: Weights | None = None,
    direction: Direction | None = None,
    sex: Sex | None = None,
    samples: int | None = None,
    seed: int = 0,
    **table: Unpack[TableKeywords],
) -> Report:
    """Rank the cells of the first input, and compare the other inputs with it.

    If the first input is C. elegans, the talk's claims are tested, and the defaults are the recipe
    that gives its table: neurons only, presence (but a stored network keeps its weights), the
    reversed direction, and no self links. Another animal gets the defaults of `connectome.build`,
    and no claims. A dataset's declared options go over these defaults.
    With no inputs, the data are Varshney's, compared with Cook's. `samples` is the number of
    rewired networks: by default 100, or fewer for a large network.
    """
    datasets = inputs_for("connectome", inputs or ["varshney-2011", "cook-2019-hermaphrodite"])
    reading: dict[str, Any] = {**table, **({"sex": sex} if sex else {})}
    found = [data.wiring(dataset, **reading) for dataset in datasets]
    names = short_names(dataset.name for dataset in datasets)
    source, wiring = names[0], found[0]
    typed = {"synapses": synapses, "weights": weights, "direction": direction}
    is_worm = _is_worm(wiring)
    defaults = _TALK_RECIPE if is_worm else _BUILDER_DEFAULTS
    recipes: list[dict[str, Any]] = [
        defaults
        | ({"weights": "counts"} if wiring.is_stored else {})
        | {key: value for key, value in each.options.items() if key in (*defaults, "neurons")}
        | {key: value for key, value in typed.items() if value}
        for each in datasets
    ]
    recipe = recipes[0]
    graph = _network(wiring, recipe)
    ranks = rank_table(graph, alpha=alpha)

    samples = samples or null_samples(graph)
    parameters = recipe | {"alpha": alpha, "samples": samples}
    report = Report(f"Connectome: {source}", parameters=parameters, seeds={"rewiring": seed})
    report.cite(data.published.TALK)
    report.uses(source, graph)
    _rankings_section(report, ranks, is_worm)
    left_out = len(wiring.labels) - graph.node_count
    report.note(
        f"{counted(graph.node_count, 'cell')} and {counted(graph.link_count, 'link')}, at"
        f" α = {alpha}. The surfer"
        f" moves {_DIRECTIONS[recipe['direction']]}. {_WEIGHTS[recipe['weights']]}. Self links"
        + (" are kept." if recipe["loops"] else " are dropped.")
        + f" Only neurons are kept, which leaves out {counted(left_out, 'cell')}." * bool(left_out)
    )
    matrix_section(report, graph, ranks)
    decay_section(report, ranks)
    plane_section(report, ranks, graph.attributes.get("class"))
    _direction_section(
        report, ranks, rank_table(graph.reversed(), alpha=alpha), recipe["direction"], is_worm
    )

    other_weights = "counts" if recipe["weights"] == "presence" else "presence"
    variants = {
        f"weights as {other_weights}": _network(wiring, recipe | {"weights": other_weights})
    }
    variants |= dict(zip(names[1:], map(_network, found[1:], recipes[1:]), strict=True))
    _variants_section(report, ranks, variants, alpha, is_worm)
    spectrum_section(report, graph, ranks)
    null_section(report, graph, alpha=alpha, samples=samples, seed=seed)
    cells = graph.labels if is_worm else graph.labels[:0]
    command = cells[spelling_keys(cells).isin(_COMMAND_INTERNEURONS)].tolist()
    if len(command) > 1:
        hidden_links_section(report, graph, sorted(command), "the command interneurons", alpha)
    else:
        hidden_links_section(
            report, graph, list(ranks.index[:10]), "the first cells by PageRank", alpha
        )
    if not inputs:
        stages = ["L1", "L1", "L1", "L1", "L2", "L3", "adult", "adult"]
        worms = {
            f"{n} ({stage})": _network(data.wiring(f"witvliet-2021-{n}"), recipe)
            for n, stage in enumerate(stages, 1)
        }
        for name, worm in worms.items():
            report.uses(f"Witvliet {name}", worm)
        history_section(report, worms, "Witvliet's eight brains, from birth to adulthood", alpha)
    return report


def _is_worm(wiring: Wiring) -> bool:
    known = spelling_keys(data.worm_neurons().index)
    return len(wiring.labels) < 2000 and bool(
        spelling_keys(wiring.labels).isin(known).sum() >= max(100, len(wiring.labels) / 2)
    )


def _network(wiring: Wiring, recipe: dict[str, Any]) -> Graph:
    neurons = data.worm_neurons() if _is_worm(wiring) else None
    return wiring.to_graph(**dict[str, Any](neurons=neurons) | recipe)


def _leaders(ranks: pd.DataFrame) -> pd.DataFrame:
    """The first 20 cells of each ranking, laid out as the talk's table."""
    leaders = pd.DataFrame({name: ranks[k].nsmallest(20).index for name, k in _RANKS.items()})
    return leaders.set_axis(pd.RangeIndex(1, len(leaders) + 1, name="rank"))


def _agreement(ranks: pd.DataFrame) -> pd.DataFrame:
    """Which entries of the talk's table these rankings have."""
    talk = data.published.worm_table()
    return _leaders(ranks).reindex(talk.index).apply(spelling_keys) == talk.apply(spelling_keys)


def _rankings_section(report: Report, ranks: pd.DataFrame, is_worm: bool) -> None:
    leaders = _leaders(ranks)
    finding = who_leads(ranks)
    if is_worm:
        talk = data.published.worm_table()
        entries = [(f"{name} {rank}", rank, name) for name in talk for rank in talk.index]
        agree = _agreement(ranks)
        found = agree.to_numpy().sum()
        finding = f"{found} of the {talk.size} entries of the talk's table come out. {finding}"
        report.add_claims(
            Claim.judged(
                claim,
                talk.at[k, name],
                leaders.at[k, name],
                bool(agree.at[k, name]),
                "the same neuron",
            )
            for claim, k, name in entries
        )
        columns = [
            column
            for name in talk
            for column in (leaders[name], talk[name].rename(f"{name} (talk)"))
        ]
        leaders = pd.concat(columns, axis=1)
    report.section("PageRank, CheiRank and 2DRank", finding)
    report.table("leaders", leaders, "The first cells of each ranking.")
    report.table("rankings", ranks, "Every cell's scores and ranks.", rows=5)


def _direction_section(
    report: Report, ranks: pd.DataFrame, turned: pd.DataFrame, direction: Direction, is_worm: bool
) -> None:
    other = "signal" if direction == "reversed" else "reversed"
    finding = (
        f"If the surfer moves {_DIRECTIONS[other]}, PageRank and CheiRank trade places, and"
        f" {turned.index[0]} leads PageRank."
    )
    if is_worm:
        matches = [int(_agreement(table).to_numpy().sum()) for table in (turned, ranks)]
        finding += f" Then {matches[0]} of the talk's entries come out, against {matches[1]} above."
    report.section("The direction of the links", finding)
    if is_worm:
        report.note(
            "The talk does not state its direction; its table comes out with the reversed one."
            " connectome.build follows the signal unless told otherwise."
        )
    report.table(
        "other-direction", _leaders(turned), f"The leaders in the {other} direction.", rows=5
    )


def _variants_section(
    report: Report, ranks: pd.DataFrame, variants: dict[str, Graph], alpha: float, is_worm: bool
) -> None:
    spelling = dict(zip(spelling_keys(ranks.index), ranks.index, strict=True)) if is_worm else {}
    tables, rows = {}, {}
    for name, graph in variants.items():
        report.uses(name, graph)
        table = rank_table(graph, alpha=alpha)
        if spelling:
            table = table.set_axis(list(map(spelling.get, spelling_keys(table.index), table.index)))
        try:
            page = compare({0: ranks["pagerank"], 1: table["pagerank"]}, top=20)
            chei = compare({0: ranks["cheirank"], 1: table["cheirank"]}, top=20)
        except InputError as error:
            report.note(f"{name} cannot be compared with the first input: {error}.")
            continue
        tables[name] = table
        rows[name] = {
            "shared_cells": len(page.ranks),
            "zeta_P": page.zeta.iat[0, 1],
            "zeta_P_star": chei.zeta.iat[0, 1],
            "top_20_overlap": page.overlap.iat[0, 1],
            "kappa": correlator(table["pagerank"], table["cheirank"]),
        } | ({"talk_entries": int(_agreement(table).to_numpy().sum())} if is_worm else {})
    if not rows:
        return
    report.section(
        "How far the ranking moves",
        " ".join(
            f"With {name}, PageRank moves by ζ = {row['zeta_P']:.2f} and keeps"
            f" {row['top_20_overlap']:.0%} of its top 20"
            + (f"; {row['talk_entries']} of the talk's entries come out." if is_worm else ".")
            for name, row in rows.items()
        ),
    )
    caption = "PageRank K in each variant, against K above, on the cells that both have."
    with report.panels("variants", caption, len(tables), size=(4, 3.9)) as panels:
        for ax, (name, table) in zip(panels, tables.items(), strict=True):
            names = ("$K$", f"$K$, {literal(name, 36)}")
            plot_rank_plane(
                ranks["pagerank"], table["pagerank"], names=names, labelled=0, log=False, ax=ax
            )
    summary = pd.DataFrame.from_dict(rows, orient="index").rename_axis("variant")
    report.table("variants", summary, "ζ is 0 for equal rankings, and about 1 for unrelated ones.")
