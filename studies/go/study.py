"""Networks of Go moves, as in Kandiah's talk."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd

from ... import data
from ...builders import go
from ...builders.go.games import Games
from ...core import Graph, InputError, correlator, decay, rank_table
from ...core.wording import counted
from ...data.loading import Input, files_of, inputs_for, shared_options
from ...report import Claim, Report, plot_decay, plot_plaquettes, plot_rank_plane
from .extensions import (
    Build,
    groups_section,
    move_communities_section,
    prediction_section,
    years_section,
)
from .spectra import spectra_section

_NAMES = {1: "I", 2: "II", 3: "III"}
# Below this, most classes of network III are seen once or twice, and its spectrum is of accidents.
_GAMES_FOR_NETWORK_3 = 10_000
_GAMES_FOR_CLAIMS = 200


def run(
    inputs: Input | Games | Sequence[Input] = (),
    *,
    threshold: float | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    **options: Any,
) -> Report:
    """Analyse the inputs as one collection, by default the bundled title games.

    `threshold` sets the communities' by hand. `options` go to `go.build`.
    """
    datasets = [] if isinstance(inputs, Games) else inputs_for("go", inputs or "title-games")
    options = shared_options(datasets) | options
    report = Report(
        "Networks of Go moves", parameters=options | {"threshold": threshold}, seeds={"all": seed}
    )

    def taken(function: Callable[..., Any]) -> dict[str, Any]:
        return {key: options.pop(key) for key in signature(function).parameters if key in options}

    reading, files = taken(go.read_games), [path for each in datasets for path in files_of(each)]
    games = (
        inputs if isinstance(inputs, Games) else go.read_games(files, executor=executor, **reading)
    )
    games = games.filter(**taken(games.filter))
    options.pop("network", None)
    if not len(games):
        raise InputError("no game meets the filters")
    build: Build = partial(go.build, **options)
    graphs = {name: build(games, network=number) for number, name in _NAMES.items()}
    for source in (
        data.published.TALK,
        *(dataset.citation for dataset in datasets if dataset.citation),
    ):
        report.cite(source)
    for name, graph in graphs.items():
        report.uses(name, graph)
    ranks = {name: rank_table(graph).join(graph.attributes) for name, graph in graphs.items()}
    main = 3 if len(games) >= _GAMES_FOR_NETWORK_3 else 2

    _rankings(report, games, graphs, ranks, enough=main == 3)
    _top_moves(report, ranks, _NAMES[main])
    found = spectra_section(report, graphs, ranks[_NAMES[main]], _NAMES[main])
    rng = np.random.default_rng(seed)
    move_communities_section(
        report,
        games,
        partial(build, network=main),
        graphs[_NAMES[main]],
        found,
        ranks[_NAMES[main]],
        threshold,
        rng,
    )
    del found
    prediction_section(report, games, build, rng)
    groups_section(report, games, build, rng, whole="moves" not in options)
    years_section(report, games, build)
    if len(games) < _GAMES_FOR_CLAIMS:
        needs = f"{_GAMES_FOR_CLAIMS} games"
        report.claims = [Claim.untested(c.claim, c.published, needs) for c in report.claims]
    report.claims[:0] = [
        Claim.equal(f"Classes of network {name}", data.published.PLAQUETTES[name], graph.node_count)
        for name, graph in graphs.items()
    ]
    return report


def _rankings(
    report: Report,
    games: Games,
    graphs: dict[str, Graph],
    ranks: dict[str, pd.DataFrame],
    enough: bool,
) -> None:
    rows = {}
    for name, table in ranks.items():
        seen = table[table["frequency"] > 0]
        last = max(min(len(seen) // 2, 1000), 2)
        rows[name] = {
            "classes": len(table),
            "seen": len(seen),
            "links": graphs[name].link_count,
            "kappa": correlator(table["pagerank"], table["cheirank"]),
            "beta_P": decay(table["pagerank"], last=last).exponent,
            "beta_P_star": decay(table["cheirank"], last=last).exponent,
            "fitted_to_rank": last,
            "spearman_P_P_star": seen[["K", "K_star"]].corr("spearman").iat[0, 1],
        }
    summary = pd.DataFrame.from_dict(rows, orient="index").rename_axis("network")
    report.section(
        "Three networks",
        f"{counted(len(games), 'game')} with {counted(games.move_count, 'move')}: they use "
        + ", ".join(
            f"{row['seen']:,} of the {row['classes']:,} classes of network {name}"
            for name, row in rows.items()
        )
        + ".",
    )
    if games.skipped:
        report.note(
            "Games left out: "
            + "; ".join(f"{cause}, {len(names):,}" for cause, names in games.skipped.items())
            + ". provenance.json names them."
        )
    if not enough:
        report.note(
            "There are too few games for network III, which needs about"
            f" {_GAMES_FOR_NETWORK_3:,}. Its figures are mostly noise, and network II"
            " stands in for it below."
        )
    with report.panels(
        "decay", "Frequency, PageRank and CheiRank, each against its own rank.", 3
    ) as panels:
        for ax, (name, table) in zip(panels, ranks.items(), strict=True):
            curves = {
                "frequency": table["frequency"] / table["frequency"].sum(),
                "P": table["pagerank"],
                "P*": table["cheirank"],
            }
            plot_decay(curves, ax=ax).set_title(f"network {name}")
    with report.panels(
        "planes", "The K-K* plane of the classes that were seen.", 3, size=(3.3, 3.2)
    ) as panels:
        for ax, (name, table) in zip(panels, ranks.items(), strict=True):
            seen = table[table["frequency"] > 0]
            plot_rank_plane(seen["pagerank"], seen["cheirank"], labelled=0, ax=ax).set_title(
                f"{name}: κ = {rows[name]['kappa']:.1f}"
            )
    report.table("networks", summary, "The last column is on the classes that were seen.")
    for name, table in ranks.items():
        report.table(
            f"rankings-{name}",
            table[table["frequency"] > 0],
            f"The seen classes of network {name}.",
            rows=2,
        )

    trusted = summary if enough else summary.drop("III")
    apart, agreement = (
        (trusted["beta_P"] - trusted["beta_P_star"]).abs().max(),
        summary["spearman_P_P_star"],
    )
    weaker = "The symmetry is weaker in the largest network"
    report.add_claims(
        [
            Claim.judged(
                "PageRank and CheiRank decay alike",
                "a symmetry",
                f"β differs by at most {apart:.3f}",
                apart < 0.1,
                "β differs by less than 0.1 in each network with enough games",
            ),
            Claim.judged(
                weaker,
                "weaker",
                "ρ of K and K*: " + ", ".join(f"{rho:.3f}" for rho in agreement),
                agreement["III"] < agreement.drop("III").min(),
                "ρ is least in network III",
            )
            if enough
            else Claim.untested(weaker, "weaker", f"{_GAMES_FOR_NETWORK_3:,} games"),
        ]
    )


def _top_moves(report: Report, ranks: dict[str, pd.DataFrame], name: str) -> None:
    table = ranks[name].query("frequency > 0")
    count = min(len(table), 30)
    orders = {
        title: table[column].nlargest(30).index
        for title, column in (
            ("frequency", "frequency"),
            ("PageRank", "pagerank"),
            ("CheiRank", "cheirank"),
        )
    }
    shared = {
        title: len(order.intersection(orders["frequency"]))
        for title, order in orders.items()
        if title != "frequency"
    }
    report.section(
        "The top moves",
        f"In network {name}, PageRank shares {shared['PageRank']} of its top {count} with"
        f" plain frequency, and CheiRank {shared['CheiRank']}.",
    )
    with report.panels(
        "top-moves",
        "In reading order. The mover is black and plays at the cross; a dot marks atari.",
        3,
        across=1,
        size=(8, 2.7),
    ) as panels:
        for ax, (title, order) in zip(panels, orders.items(), strict=True):
            plot_plaquettes(list(order), ax=ax).set_title(title)
    holds = min(shared.values()) >= count / 2 and not any(
        orders[title].equals(orders["frequency"]) for title in shared
    )
    rule = "each shares half or more of the top 30, and not in the same order"
    report.add_claims(
        [
            Claim.judged(
                "The rankings are like frequency, but not the same",
                "similar",
                f"{shared['PageRank']} and {shared['CheiRank']} of {count}",
                holds,
                rule,
            )
        ]
    )
