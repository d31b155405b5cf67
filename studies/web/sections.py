"""The questions that the study asks of a crawl."""

import numpy as np
import pandas as pd

from ...core.wording import counted
from ...report import Report, plot_rank_plane
from ..sections.annotations import node_classes, preparation_note
from . import figures
from .claims import NEAR_ONE, keeps_to_bound
from .measures import (
    ASYMMETRY,
    FALSE_ALARMS,
    GROUPS,
    KAPPA,
    PERSISTENCE,
    class_sizes,
    half_exponents,
    has_core_and_subspaces,
    stands_out,
)
from .results import Crawl
from .surfer import TIMED_STEPS

_LEADERS = 10
_RANK_COLUMNS = {
    "pagerank": "PageRank P",
    "cheirank": "CheiRank P*",
    "K_star": "K*",
    "K2": "2DRank",
}


def crawl_sections(report: Report, crawl: Crawl) -> None:
    _leaders_section(report, crawl)
    _traps_section(report, crawl)
    _gap_section(report, crawl)
    _convergence_section(report, crawl)
    _limit_section(report, crawl)
    _decay_section(report, crawl)
    _plane_section(report, crawl)
    _controls_table(report, crawl)


def _tested_section(report: Report, crawl: Crawl, name: str, question: str, answer: str) -> None:
    """Start a section whose statistic is set against the rewired copies."""
    test = crawl.tests[name]
    is_discovery = stands_out(name, test)
    if is_discovery:
        side = "more" if test.observed > test.mean else "less"
        answer += f" That is {side} than the pages' numbers of links alone would give."
    else:
        answer += " There is no evidence of structure beyond the pages' numbers of links."
    control = (
        f"{len(test.samples)} rewired copies give {test.mean:.3g} ± {test.std:.2g} for {name}."
    )
    report.section(question, answer, control=control, discovery=is_discovery)


def _leaders_section(report: Report, crawl: Crawl) -> None:
    graph = crawl.graph
    ranks = crawl.rankings.ranks
    incoming = pd.Series(graph.links.count_nonzero(axis=0), graph.labels)
    leaders = ranks["K"].nsmallest(_LEADERS).index
    most_linked = incoming.nlargest(_LEADERS, keep="all").index
    report.section(
        "Which pages lead the crawl?",
        f"The largest PageRank is {ranks['pagerank'].max():.3g}, that of {leaders[0]}. The"
        f" largest CheiRank is {ranks['cheirank'].max():.3g}, that of {ranks['K_star'].idxmin()}.",
        control=f"Counting the links to each page finds {leaders.isin(most_linked).sum()} of the"
        f" first {len(leaders)} by PageRank.",
    )
    report.terms(
        {
            "CheiRank P*, K*": "PageRank and rank with every link reversed. It favours pages that"
            " lead to many others, such as an index.",
            "2DRank": "The order by the worse of K and K*.",
            "Rewired copy": "The crawl with the targets of its links swapped at random. Every"
            " page keeps its numbers of links, in and out.",
        }
    )
    preparation_note(report, graph)
    table = ranks.rename(columns=_RANK_COLUMNS)
    report.table("rankings", table, "Every page's scores. Ties go by order.", rows=_LEADERS)


def _traps_section(report: Report, crawl: Crawl) -> None:
    graph = crawl.graph
    dangling = int((graph.links.count_nonzero(axis=1) == 0).sum())
    sizes = class_sizes(crawl.parts)
    is_trap = sizes < graph.node_count
    whole = "" if is_trap.all() else ", which is the whole crawl"
    _tested_section(
        report,
        crawl,
        GROUPS,
        "Does the crawl have traps?",
        f"{'Yes' if dangling or is_trap.any() else 'No'}. It has"
        f" {counted(dangling, 'dangling node')} and {counted(len(sizes), 'closed class')}{whole},"
        f" and {counted(int(crawl.tests[GROUPS].observed), 'dangling group')}.",
    )
    report.terms(
        {
            "Closed class": "Pages that all lead to each other, with no way out. Each class gives S"
            " an eigenvalue 1. It counts as a dangling group unless it is one page that links to"
            " itself, or most of the crawl."
        }
    )
    if len(sizes):
        table = pd.DataFrame({"pages": sizes, "period": crawl.parts.periods})
        caption = "The closed classes. One of period p gives S the p-th roots of 1."
        report.table("closed-classes", table, caption, rows=5)


def _known_eigenvalues(crawl: Crawl) -> np.ndarray:
    """The computed eigenvalues, after those on the unit circle if only the core's were sought."""
    if not crawl.is_core_spectrum:
        return crawl.spectrum.values
    roots = [np.exp(2j * np.pi * np.arange(period) / period) for period in crawl.parts.periods]
    return np.concatenate([*roots, crawl.spectrum.values])


def _gap_section(report: Report, crawl: Crawl) -> None:
    values = _known_eigenvalues(crawl)
    moduli = np.abs(values)
    if len(values) > 1:
        second = min(moduli[1], 1.0)
        answer = (
            f"{'Yes' if second <= NEAR_ONE else 'Little or none'}: |λ₂| is {second:.4f}, so damping"
            f" takes the gap from {1 - second:.3g} to {1 - crawl.alpha * second:.3g}."
        )
    else:
        answer = "No second eigenvalue was found."
    answer += (
        f" A disturbance keeps ρ = {crawl.tests[PERSISTENCE].observed:.3f} of its size a step."
    )
    _tested_section(report, crawl, PERSISTENCE, "Is there a gap without damping?", answer)
    report.terms(
        {
            "Gap": "1 − |λ₂|. G has the eigenvalue 1, and α times each other eigenvalue of S.",
            "Persistence ρ": "The factor by which a random change of the scores shrinks in a step"
            f" of S, over steps {TIMED_STEPS} to {2 * TIMED_STEPS}. It estimates |λ₂| cheaply."
            " Self links are dropped for it, since rewiring cannot open their traps.",
            "Core": "The pages that lead to a dangling node, and so to every page. The others form"
            " the invariant subspaces, which the surfer of S never leaves.",
        }
    )
    found = crawl.spectrum.values
    caption = "The eigenvalues of S, and the gap that damping opens below the first."
    if crawl.is_core_spectrum:
        caption += (
            f" Shown are the closed classes' {crawl.parts.periods.sum():,} on the unit circle and"
            f" {len(found)} of the core's, the largest. The subspaces' others are left out."
        )
    if not crawl.spectrum.complete:
        caption += " The spectrum is partial: the next eigenvalue did not converge."
    is_whole = len(found) == crawl.graph.node_count
    shaded = 0.0 if is_whole else float(moduli.min(initial=1.0))
    with report.figure("spectrum", caption, panels=(1, 2), size=(9, 4.4)) as (disc, falling):
        figures.draw_spectrum(crawl, values, shaded, disc)
        figures.draw_moduli(moduli, crawl.alpha, falling)
    table = pd.DataFrame(
        {"real": np.real(found), "imaginary": np.imag(found), "modulus": np.abs(found)}
    )
    whose = "the core" if crawl.is_core_spectrum else "S"
    report.table("eigenvalues", table, f"The computed eigenvalues of {whose}.", rows=3)


def _convergence_section(report: Report, crawl: Crawl) -> None:
    damped = crawl.damped_changes
    undamped = crawl.undamped_changes
    beyond = int((~keeps_to_bound(undamped, crawl.alpha)).sum())
    outcome = "keep to the same bound, so this crawl does not need damping to converge"
    if beyond:
        outcome = f"break that bound in {counted(beyond, 'step')}"
    report.section(
        "Does damping make the iteration converge?",
        f"It always does, since the change in step t is at most 2αᵗ. At α = {crawl.alpha:g} the"
        f" scores change by {damped[-1]:.1g} in step {len(damped)}.",
        control=f"Without damping they change by {undamped[-1]:.1g} in step {len(undamped)}, and"
        f" {outcome}. With damping the bound is a theorem: it holds for every network, and says"
        " nothing of this one.",
    )
    caption = "The crawl's iteration, from equal scores."
    with report.figure("convergence", caption, size=(6.4, 3.4)) as ax:
        figures.draw_changes(damped, undamped, crawl.alpha, ax)


def _limit_section(report: Report, crawl: Crawl) -> None:
    question = "Where does PageRank go as α approaches 1?"
    first = crawl.limit.iloc[0]
    last = crawl.limit.iloc[-1]
    core = len(crawl.parts.core)
    if has_core_and_subspaces(crawl.parts):
        report.section(
            question,
            f"The core has {core:,} of the {crawl.graph.node_count:,} pages. Its share of PageRank"
            f" goes from {first['P in the core']:.3g} at 1 − α = {first['1 − α']:g} to"
            f" {last['P in the core']:.3g} at {last['1 − α']:g}.",
            control="In a rewired copy without self links, the core's share ends at"
            f" {crawl.rewired_core_share:.3g}. One closed class is enough to drain a core, so this"
            " follows from the traps, and is no further finding.",
        )
        with report.figure("limit", "PageRank as jumps become rare.", size=(6.4, 3.4)) as ax:
            figures.draw_limit(crawl.limit, ax)
    else:
        reason = "Every page is in the core" if core else "With no dangling node there is no core"
        report.section(
            question,
            f"{reason}, so PageRank cannot drain out of it. The largest P goes from"
            f" {first['largest P']:.3g} to {last['largest P']:.3g}.",
        )
    report.table("limit", crawl.limit, "PageRank for ever smaller chances 1 − α of a jump.")


def _decay_section(report: Report, crawl: Crawl) -> None:
    question = "How fast does PageRank fall with rank?"
    web = crawl.rankings
    if not web.page_fit:
        report.section(question, "The crawl has too few pages to fit a decay.")
        return
    _tested_section(
        report,
        crawl,
        ASYMMETRY,
        question,
        f"β is {web.beta:.3f} here, against {crawl.others['DNA'].beta:.3f} in DNA. For CheiRank,"
        f" β* is {web.beta_star:.3f}, so β − β* is {web.asymmetry:.3f}.",
    )
    report.equation(r"P(K) \sim 1/K^{\beta}, \qquad P^*(K^*) \sim 1/{K^*}^{\beta^*}")
    early, late = half_exponents(web.ranks["pagerank"], web.page_fit)
    report.note(
        "Each exponent is the slope of a straight line on logarithmic axes, and does not show that"
        f" the curve is a power law. The crawl's β is {early:.2f} in the first half of that line"
        f" and {late:.2f} in the second: take the difference as its uncertainty."
    )
    if abs(web.asymmetry) < abs(early - late):
        report.note("β − β* is smaller than that, so it may change with the ranks that are fitted.")
    systems = {"The crawl": web, **crawl.others}
    caption = "PageRank and CheiRank against their ranks. The fits are dashed."
    with report.panels("decay", caption, len(systems), size=(3.2, 3.8)) as panels:
        for ax, (name, found) in zip(panels, systems.items(), strict=True):
            figures.draw_decay(name, found, ax)
    rows = [
        (name, found.beta, found.beta_star, fit.first, fit.last, fit.r_squared)
        for name, found in (systems | {"The crawl, links scattered": crawl.scattered}).items()
        if (fit := found.page_fit)
    ]
    table = pd.DataFrame(rows, columns=["network", "β", "β*", "from rank", "to rank", "R² of β"])
    report.table("decay", table, "The fitted exponents.")


def _plane_section(report: Report, crawl: Crawl) -> None:
    ranks = crawl.rankings.ranks
    question = "Do the pages that receive links also give them?"
    kappa = crawl.rankings.kappa
    lean = "more" if kappa > 0 else "no more"
    answer = f"The two scores fall together {lean} than unrelated ones would: κ is {kappa:.4g}."
    _tested_section(report, crawl, KAPPA, question, answer)
    report.equation(r"\kappa = N \sum_i P_i P^*_i - 1")
    report.terms(
        {
            "Correlator κ": "It is 0 if P and P* are unrelated. It also grows when both sit on few"
            " pages, so compare it only with rewired copies."
        }
    )
    with report.figure("plane", "Each page's two ranks.", size=(6.4, 5)) as ax:
        groups = node_classes(crawl.graph)
        plot_rank_plane(ranks["pagerank"], ranks["cheirank"], groups=groups, labelled=0, ax=ax)


def _controls_table(report: Report, crawl: Crawl) -> None:
    rows = [
        (name, test.observed, test.mean, test.std, "yes" if stands_out(name, test) else "no")
        for name, test in crawl.tests.items()
    ]
    columns = ["statistic", "crawl", "mean of rewired", "standard deviation", "stands out"]
    report.table(
        "null",
        pd.DataFrame(rows, columns=columns),
        "All the tests. A value stands out if it is outside Student's prediction interval for a"
        f" rewired copy, at {FALSE_ALARMS:.0%} for the {len(rows)} together. A larger crawl gets"
        " fewer copies, and so a wider interval.",
    )
