"""The text, figures and tables that only the connectome study has."""

import pandas as pd

from ...core.wording import counted
from ...data import published
from ...report import Report, plot_rank_plane
from ...report.plots.style import literal
from ..sections.annotations import preparation_note
from ..sections.rankings import leaders_baseline, who_leads
from .claims import RECIPES_SEARCHED, talk_entries, talk_table
from .results import BUILDER_DEFAULTS, TOP, Ranked, Variants, leaders

_DIRECTIONS = {
    "reversed": "from the postsynaptic to the presynaptic cell, against the signal",
    "signal": "from the presynaptic to the postsynaptic cell, with the signal",
}
_WEIGHTS = {
    "presence": "A chemical synapse and a gap junction each count 0 or 1, however large",
    "counts": "Links have the file's own weights",
}


def rankings_section(report: Report, main: Ranked) -> None:
    """Show the leading cells, beside the talk's if the animal is the worm."""
    table = leaders(main.ranks)
    finding = who_leads(main.ranks)
    if main.animal.is_worm:
        talk = published.worm_table()
        matches = talk_entries(main.ranks)
        finding = f"{matches} of the {talk.size} entries of the talk's table come out. {finding}"
        columns = []
        for ranking in talk:
            columns += [table[ranking], talk[ranking].rename(f"{ranking} (talk)")]
        table = pd.concat(columns, axis=1)
    report.summary = finding
    if main.animal.is_worm:
        report.summary += " The recipe was found by a search for that table."
    report.section("Which cells lead?", finding, control=leaders_baseline(main.graph, main.ranks))
    report.table("leaders", table, "The first cells of each ranking.")
    if main.animal.is_worm:
        report.note(
            "The talk does not say how it built its network. The recipe that gives its table was"
            f" found by a search of {RECIPES_SEARCHED:,} variants, with that table as the target."
            " So a match recovers the talk's method, and is no independent test of its biology."
        )
        caption = "Each entry of the talk's table, beside the computed one."
        report.table("talk-table", talk_table(main.ranks), caption, rows=3)
    report.table("rankings", main.ranks, "Every cell's scores and ranks.", rows=5)
    preparation_note(report, main.graph)


def recipe_in_words(main: Ranked) -> str:
    """How the network was built, and its size."""
    recipe = main.animal.recipe
    graph = main.graph
    loops = "kept" if recipe["loops"] else "dropped"
    text = (
        f"{counted(graph.node_count, 'cell')} and {counted(graph.link_count, 'link')}, at"
        f" α = {main.alpha}. The surfer moves {_DIRECTIONS[recipe['direction']]}."
        f" {_WEIGHTS[recipe['weights']]}. Self links are {loops}."
    )
    if "min_weight" in recipe:
        text += f" Links that weigh less than {recipe['min_weight']:g} in the file are left out."
    is_grouped = main.animal.preparation.group_by is not None
    cell_count = (
        int(graph.attributes["members"].to_numpy().sum()) if is_grouped else graph.node_count
    )
    left_out = len(main.animal.wiring.labels) - cell_count
    if left_out:
        text += f" Only neurons are kept, which leaves out {counted(left_out, 'cell')}."
    return text


def recipes_section(report: Report, kappas: pd.Series) -> None:
    """Explain why the same worm has another κ where it is built by the defaults."""
    report.section(
        "Does κ depend on how the network is built?",
        f"κ is {kappas.iloc[0]:.3f} by this page's recipe, and {kappas[BUILDER_DEFAULTS]:.3f} by"
        " the builder's defaults, which the other studies and the commands use.",
        control="The wiring is the same throughout, so any difference is the recipe's alone.",
    )
    report.note(
        "The talk's recipe counts a connection as present or absent. The defaults weigh it by its"
        " synapses, and keep self links. They also follow the signal, but the direction cannot"
        " change κ: it only swaps P and P*."
    )
    report.table("recipes", kappas, "κ of one wiring diagram, built in four ways.")


def direction_section(report: Report, main: Ranked) -> None:
    """Show what changes if the surfer moves the other way."""
    other = "signal" if main.animal.recipe["direction"] == "reversed" else "reversed"
    is_worm = main.animal.is_worm
    finding = (
        f"If the surfer moves {_DIRECTIONS[other]}, PageRank and CheiRank trade places, and"
        f" {main.reversed_ranks.index[0]} leads PageRank."
    )
    if is_worm:
        finding += (
            f" Then {talk_entries(main.reversed_ranks)} of the talk's entries come out, against"
            f" {talk_entries(main.ranks)} above."
        )
    control = "None is needed: CheiRank is the PageRank of the reversed network, so this is exact."
    report.section("Does the direction of the links matter?", finding, control=control)
    if is_worm:
        report.note(
            "The talk does not state its direction; its table comes out with the reversed one."
            " connectome.build follows the signal unless told otherwise."
        )
    caption = f"The leaders in the {other} direction."
    report.table("other-direction", leaders(main.reversed_ranks), caption, rows=5)


def variants_section(report: Report, main: Ranked, variants: Variants) -> None:
    """Show how far other weights and other inputs move the ranking."""
    for name, cause in variants.failures.items():
        report.note(f"{name} cannot be compared with the first input: {cause}.")
    if not variants.ranks:
        return
    summary = variants.summary
    if main.animal.is_worm:
        summary = summary.assign(talk_entries=list(map(talk_entries, variants.ranks.values())))
    sentences = []
    for name, row in summary.to_dict("index").items():
        sentence = (
            f"With {name}, PageRank moves by ζ = {row['zeta_P']:.2f} and keeps"
            f" {row['top_20_overlap']:.0%} of its top {TOP}"
        )
        if "talk_entries" in row:
            sentence += f"; {row['talk_entries']} of the talk's entries come out"
        sentences.append(f"{sentence}.")
    control = (
        f"An unrelated ranking would give ζ near 1, and keep {min(TOP / len(main.ranks), 1):.0%} of"
        f" the top {TOP}. There is one network of each kind, so this is a description."
    )
    report.section("Would other weights or animals agree?", " ".join(sentences), control=control)
    report.terms({"ζ": "A distance between rankings: 0 if equal, and about 1 if unrelated."})
    caption = "PageRank K in each variant, against K above, on the cells that both have."
    with report.panels("variants", caption, len(summary), size=(4, 3.9)) as panels:
        for ax, (name, table) in zip(panels, variants.ranks.items(), strict=True):
            names = ("$K$", f"$K$, {literal(name, 36)}")
            plot_rank_plane(
                main.ranks["pagerank"], table["pagerank"], names=names, labelled=0, log=False, ax=ax
            )
    report.table("variants", summary, "ζ is 0 for equal rankings, and about 1 for unrelated ones.")
