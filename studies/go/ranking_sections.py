"""What the rankings of the moves show, beside those of random networks."""

from collections.abc import Sequence

from ...core import Graph
from ...core.graphs.annotated import annotated
from ...report import Report, plot_decay, plot_plaquettes, plot_rank_plane
from ..sections.annotations import node_classes, preparation_note
from .analysis import Analysis
from .chance import PAIRED, Draws
from .collection import NETWORKS
from .rankings import Networks, seen_classes


def decay_section(
    report: Report, real: Analysis, controls: Sequence[Analysis], described: dict[str, Graph]
) -> None:
    """Show the decay and the K-K* plane of each network."""
    networks = real.networks
    main = networks.main
    chance = Draws.of(control.networks.exponents_apart for control in controls)
    kappas = Draws.of(control.networks.summary["kappa"][main] for control in controls)
    row = networks.summary.loc[main]
    report.section(
        "Do PageRank and CheiRank decay alike?",
        f"In network {main}, β is {row['beta_P']:.2f} for P and {row['beta_P_star']:.2f} for P*,"
        f" over ranks 1 to {row['fitted_to_rank']:,.0f}, and κ is {row['kappa']:.1f}. In the"
        f" networks with enough games, the two β differ by at most {networks.exponents_apart:.3f}."
        " A likeness is no evidence about the order of play: a move starts about as many links as"
        " it ends, so both rankings follow frequency.",
        control=f"In {len(controls)} copies with the {PAIRED}, that largest difference is"
        f" {chance:.3f}, and κ is {kappas:.1f}.",
    )
    report.equation(r"P(K) \propto K^{-\beta}, \qquad \kappa = N \sum_i P_i P^*_i - 1")
    report.terms(
        {
            "Decay exponent β": "How fast a score falls with its rank.",
            "Correlator κ": "It is 0 if P and P* are unrelated. It also grows as both gather on a"
            " few moves, so it does not measure how well the ranks agree. Spearman's ρ does.",
        }
    )
    for graph in described.values():
        preparation_note(report, graph)
    _draw_rankings(report, networks, described)
    report.table("networks", networks.summary, "The last column is on the classes that were seen.")
    for name, ranks in networks.ranks.items():
        seen = seen_classes(ranks)
        if name in described:
            seen = annotated(seen, described[name].attributes)
        report.table(f"rankings-{name}", seen, f"The seen classes of network {name}.", rows=2)


def _draw_rankings(report: Report, networks: Networks, described: dict[str, Graph]) -> None:
    caption = "Frequency, PageRank and CheiRank, each against its own rank."
    with report.panels("decay", caption, len(NETWORKS)) as panels:
        for ax, (name, ranks) in zip(panels, networks.ranks.items(), strict=True):
            curves = {
                "P": ranks["pagerank"],
                "P*": ranks["cheirank"],
                "frequency": ranks["frequency"] / ranks["frequency"].sum(),
            }
            plot_decay(curves, ax=ax).set_title(f"network {name}")
    caption = "The K-K* plane of the classes that were seen."
    with report.panels("planes", caption, len(NETWORKS), size=(3.3, 3.2)) as panels:
        for ax, (name, ranks) in zip(panels, networks.ranks.items(), strict=True):
            seen = seen_classes(ranks)
            colours = node_classes(described[name]) if name in described else None
            plot_rank_plane(seen["pagerank"], seen["cheirank"], groups=colours, labelled=0, ax=ax)
            ax.set_title(f"{name}: κ = {networks.summary.at[name, 'kappa']:.1f}")


def top_moves_section(report: Report, real: Analysis, controls: Sequence[Analysis]) -> None:
    """Draw the leading moves of each ranking."""
    top = real.top
    chance = {title: Draws.of(each.top.shared[title] for each in controls) for title in top.shared}
    report.section(
        "Are the top moves just the most frequent ones?",
        f"In network {top.network}, PageRank shares {top.shared['PageRank']} of its top"
        f" {top.count} with plain frequency, and CheiRank {top.shared['CheiRank']}. A likeness to"
        " frequency is no evidence about the order of play, since it needs only the counts.",
        control=f"In {len(controls)} copies with the {PAIRED}, PageRank shares"
        f" {chance['PageRank']:.0f}, and CheiRank {chance['CheiRank']:.0f}.",
    )
    caption = "In reading order. The mover is black and plays at the cross; a dot marks atari."
    with report.panels("top-moves", caption, len(top.orders), across=1, size=(8, 2.7)) as panels:
        for ax, (title, order) in zip(panels, top.orders.items(), strict=True):
            plot_plaquettes(list(order), ax=ax).set_title(title)
