"""What the connectome study computes."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from ...builders.tables.links import spelling_keys
from ...core import Graph, InputError, compare, correlator, rank_table
from .animals import Animal, variant_networks

# The talk's table lists this many cells of each ranking.
TOP = 20
BUILDER_DEFAULTS = "the builder's defaults"
_RANK_COLUMNS = {"PageRank": "K", "CheiRank": "K_star", "2DRank": "K2"}
_COMMAND_INTERNEURONS = [
    pair + side for pair in ("AVA", "AVB", "AVD", "AVE", "PVC") for side in "LR"
]


@dataclass(frozen=True, eq=False)
class Ranked:
    """An animal's network, with its rank table and that of the reversed network."""

    animal: Animal
    alpha: float
    graph: Graph
    ranks: pd.DataFrame
    reversed_ranks: pd.DataFrame


@dataclass(frozen=True, eq=False)
class Variants:
    """Other networks set against the main one. `failures` says why some could not be."""

    ranks: dict[str, pd.DataFrame]
    summary: pd.DataFrame
    failures: dict[str, str]


def rank_cells(animal: Animal, alpha: float) -> Ranked:
    """Build the animal's network, and rank its cells in both directions."""
    graph = animal.network()
    ranks = rank_table(graph, alpha=alpha)
    return Ranked(animal, alpha, graph, ranks, rank_table(graph.reversed(), alpha=alpha))


def leaders(ranks: pd.DataFrame) -> pd.DataFrame:
    """The first cells of each ranking, laid out as the talk's table."""
    table = pd.DataFrame(
        {name: ranks[column].nsmallest(TOP).index for name, column in _RANK_COLUMNS.items()}
    )
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="rank"))


def kappa_by_recipe(main: Ranked) -> pd.Series:
    """κ of the same wiring as the study builds it, reversed, reweighted and by the defaults."""
    networks = {
        "this page's recipe": main.graph,
        "the other direction": main.graph.reversed(),
        **variant_networks(main.animal, []),
        BUILDER_DEFAULTS: main.animal.wiring.to_graph(),
    }
    tables = {name: rank_table(graph, alpha=main.alpha) for name, graph in networks.items()}
    kappas = {name: correlator(each["pagerank"], each["cheirank"]) for name, each in tables.items()}
    return pd.Series(kappas, name="kappa").rename_axis("recipe")


def compare_variants(main: Ranked, networks: Mapping[str, Graph]) -> Variants:
    """Measure how far each network's rankings are from the main ones, on the cells of both."""
    tables = {}
    rows = {}
    failures = {}
    for name, graph in networks.items():
        table = rank_table(graph, alpha=main.alpha)
        if main.animal.is_worm:
            table = _respelled(table, main.ranks.index)
        try:
            page = compare({0: main.ranks["pagerank"], 1: table["pagerank"]}, top=TOP)
            chei = compare({0: main.ranks["cheirank"], 1: table["cheirank"]}, top=TOP)
        except InputError as error:
            failures[name] = str(error)
            continue
        tables[name] = table
        rows[name] = {
            "shared_cells": len(page.ranks),
            "zeta_P": page.zeta.iat[0, 1],
            "zeta_P_star": chei.zeta.iat[0, 1],
            "top_20_overlap": page.overlap.iat[0, 1],
            "kappa": correlator(table["pagerank"], table["cheirank"]),
        }
    summary = pd.DataFrame.from_dict(rows, orient="index").rename_axis("variant")
    return Variants(tables, summary, failures)


def _respelled(table: pd.DataFrame, cells: pd.Index) -> pd.DataFrame:
    """The table with its neurons spelled as in `cells`, since sources write VA1 or VA01."""
    spelling = dict(zip(spelling_keys(cells), cells, strict=True))
    return table.set_axis(list(map(spelling.get, spelling_keys(table.index), table.index)))


def key_cells(main: Ranked) -> tuple[list, str]:
    """The cells among which to look for hidden links, and a phrase that describes them."""
    if main.animal.is_worm:
        cells = main.graph.labels
        command = cells[spelling_keys(cells).isin(_COMMAND_INTERNEURONS)].tolist()
        if len(command) > 1:
            return sorted(command), "the command interneurons"
    return list(main.ranks.index[: len(_COMMAND_INTERNEURONS)]), "the first cells by PageRank"
