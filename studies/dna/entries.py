"""The talk's tables of words and of ζ, entry by entry, each beside its controls."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from ...core import compare
from ...data import published
from .species import Species

ZETA_TOLERANCE = 0.05


class _End(NamedTuple):
    """One end of the ranking: `least` of a list's ten words must be `within` so many ranks."""

    name: str
    lists: Mapping[str, str]
    within: int
    least: int


# The last words are so rare that their order is mostly noise, so they get more room.
_ENDS = (_End("first", published.FIRST_WORDS, 10, 7), _End("last", published.LAST_WORDS, 50, 9))
WORDS_RULE = (
    "a list has "
    + " or ".join(f"{end.least} of its words among our {end.name} {end.within}" for end in _ENDS)
    + ", and by their mean rank it lies nearer to that end than any other species' list"
)
_WORD_COLUMNS = [
    "species", "end", "published", "computed", "words found", "best list", "agrees",
    "Markov words found", "Markov agrees", "wrong species that agree",
]  # fmt: skip
_ZETA_COLUMNS = [
    "first", "second", "published", "computed", "agrees", "Markov ζ", "Markov agrees",
    "wrong species' ζ", "wrong species agree",
]  # fmt: skip


class _Match(NamedTuple):
    found: int
    best: list[str]  # The species whose lists lie nearest to this end: several, if they tie.
    agrees: bool


def _match(scores: pd.Series, code: str, end: _End) -> _Match:
    """Take a ranking for that of the species `code`, and apply the rule to its list."""
    ranks = scores.rank(ascending=end.name == "last")
    mean_ranks = {each: ranks[words.split()].mean() for each, words in end.lists.items()}
    best = [each for each, rank in mean_ranks.items() if rank == min(mean_ranks.values())]
    found = int((ranks[end.lists[code].split()] <= end.within).sum())
    return _Match(found, best, found >= end.least and best == [code])


def word_entries(known: Mapping[str, Species], inputs: Mapping[str, Species]) -> pd.DataFrame:
    """A row for each list of ten words whose species is `known`, by the talk's code.

    Each of the other `inputs` is tried as the wrong species.
    """
    rows = []
    for code in filter(known.__contains__, published.SPECIES):
        species = known[code]
        for end in _ENDS:
            ours = _match(species.ranking.scores, code, end)
            markov = _match(species.controls.markov_scores, code, end)
            impostors = [
                name
                for name, each in inputs.items()
                if each is not species and _match(each.ranking.scores, code, end).agrees
            ]
            order = species.order if end.name == "first" else species.order[::-1]
            best = " and ".join(published.SPECIES[each] for each in ours.best)
            entry = (published.SPECIES[code], end.name, end.lists[code], " ".join(order[:10]))
            controls = (markov.found, markov.agrees, ", ".join(impostors))
            rows.append((*entry, ours.found, best, ours.agrees, *controls))
    return pd.DataFrame(rows, columns=_WORD_COLUMNS)


def is_evidence(words: pd.DataFrame) -> pd.Series:
    """Which of the `word_entries` agree, while both of their controls fail."""
    return words["agrees"] & ~words["Markov agrees"] & (words["wrong species that agree"] == "")


def zeta_entries(known: Mapping[str, Species]) -> pd.DataFrame:
    """A row for each pair of `known` species. For the wrong species, each takes the next's name."""
    if len(known) < 2:
        return pd.DataFrame(columns=_ZETA_COLUMNS)
    # The talk's ζ is over all words, also those that never occur.
    ours = compare({code: each.ranking for code, each in known.items()}, keep_unlinked=True).zeta
    markov = compare({code: each.controls.markov_scores for code, each in known.items()}).zeta
    codes = [code for code in published.SPECIES if code in known]
    next_name = dict(zip(codes, codes[1:] + codes[:1], strict=True))
    wrong = ours.rename(index=next_name, columns=next_name)
    rows = []
    for pair, printed in published.ZETA.items():
        if set(pair) <= set(known):
            row: list[object] = [*(published.SPECIES[code] for code in pair), printed]
            for table in (ours, markov, wrong):
                value = float(table[pair[0]][pair[1]])
                row += [value, abs(value - printed) <= ZETA_TOLERANCE * printed]
            rows.append(row)
    return pd.DataFrame(rows, columns=_ZETA_COLUMNS)
