"""The answers that a saved page holds, since it has no server to ask."""

from ...core.progress import Progress
from ...core.wording import counted
from .answers import Answers
from .nodes import Json
from .panels import named_in_spectrum, plane_answer
from .views import MANY_LINKS, named_in_view

_MOST_VIEWS = 400  # With both directions, this many make a page of about 2 MB.
_VIEWS_AMONG_MANY_LINKS = 100  # There a view takes so long that fewer are saved.


def saved_answers(answers: Answers) -> Json:
    """The views from every node or from the leaders, in both directions, and the panels."""
    centres = _centres(answers)
    views: dict[bool, dict[int, Json]] = {False: {}, True: {}}
    named = []
    with Progress("Drawing", "maps", total=2 * len(centres)) as progress:
        for is_reversed, by_centre in views.items():
            for centre in centres:
                by_centre[centre] = answers.view(centre, answers.k, is_reversed, answers.count)
                named += named_in_view(by_centre[centre])
                progress.add(1)
    plane = plane_answer(answers.nodes)
    spectrum = answers.spectrum(False)
    reversed_spectrum = answers.spectrum(True)
    named += plane["nodes"] + named_in_spectrum(spectrum) + named_in_spectrum(reversed_spectrum)
    about = answers.about()
    about["note"] = f"{_contents(answers, len(centres))} {about['note']}".strip()
    return {
        "about": about,
        "described": answers.nodes.described(named),
        "views": views[False],
        "reversedViews": views[True],
        "plane": plane,
        "spectrum": spectrum,
        "reversedSpectrum": reversed_spectrum,
    }


def _centres(answers: Answers) -> list[int]:
    """The nodes of the first map, so that any first click works, and then the leaders."""
    graph = answers.graph
    is_slow = graph.link_count > MANY_LINKS and graph.node_count > _MOST_VIEWS
    most = _VIEWS_AMONG_MANY_LINKS if is_slow else _MOST_VIEWS
    first_map = answers.view(answers.start, answers.k, False, answers.count)["nodes"]
    centres = list(dict.fromkeys(first_map + answers.nodes.leaders(most)))
    return centres[: max(most, len(first_map))]


def _contents(answers: Answers, saved: int) -> str:
    size = answers.graph.node_count
    if saved == size:
        return f"This page holds the map around every node, at k = {answers.k:g}."
    return (
        f"This page holds the maps around {saved:,} of the {counted(size, 'node')}, at"
        f" k = {answers.k:g}: those on the first map, and the leaders by PageRank and CheiRank."
        " The command googlematrix explore shows them all."
    )
