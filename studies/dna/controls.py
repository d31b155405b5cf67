"""Each input's controls: its two halves, Markov sequences like them, and shuffled elements."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ...builders.dna.encoding import BREAK
from ...builders.dna.network import build
from ...builders.dna.records import read_records
from ...core import Distribution, Graph, InputError, as_scores, element_distribution, shuffled
from ...core.rankings.comparison import zeta_of_ranks
from ...core.rankings.ties import mean_ranks
from ..sections.chance import prediction_deviations
from .markov import expected_frequencies, markov_codes, short_word_counts
from .measures import Measures, measure, second_modulus

MARKOV_SEQUENCES = 5
SHUFFLES = 2
# The controls take no more letters than this, so that a whole genome's cost no more than a locus's.
MOST_LETTERS = 4_000_000
# The chance of a false discovery, which is shared among the inputs or their pairs.
LEVEL = 0.05
_BLOCK = 20_000
_FEWEST_BLOCKS = 10
_LETTERS = np.frombuffer(b"ACGTN", np.uint8)


@dataclass(frozen=True, eq=False)
class Controls:
    """The `halves` are empty if the input is a stream, or too short to be parted."""

    halves: list[Measures]
    markov: list[Measures]
    # The elements of S in the first half, if there is one, and in a Markov sequence as long.
    elements: dict[str, Distribution]
    # |λ₂| of that Markov sequence with its elements shuffled.
    shuffled_markov: float
    # The words' frequencies in an endless Markov sequence, which no seed can change.
    markov_scores: pd.Series

    @property
    def half_ranks(self) -> list[np.ndarray]:
        return [mean_ranks(each.frequency.to_numpy(float)) for each in self.halves]

    @property
    def zeta_of_halves(self) -> float:
        return float(zeta_of_ranks(*self.half_ranks)) if self.halves else np.nan

    def markov_mean(self, quantity: str) -> float:
        return float(np.mean([getattr(each, quantity) for each in self.markov]))


def controls_of(graph: Graph, files: Sequence[Any], seed: int) -> Controls:
    """Measure the controls of a network. Without `files` to read again, it gets no halves."""
    options = graph.provenance["options"]
    length = options["word_length"]
    halves = _halves(files, options) if files else []
    like = halves or [graph]
    frequency = np.mean([each.attributes["frequency"] for each in like], axis=0)
    # The Markov sequence must yield as many pairs when it is counted in the same way.
    stride = length if options["offsets"] == "frame" else 1
    strands = 2 if options["both_strands"] else 1
    pairs = int(np.clip(frequency.sum() * stride / strands, stride, MOST_LETTERS))
    counts = short_word_counts(frequency, length)
    rng = np.random.default_rng(seed)
    markov = [
        _network(markov_codes(counts, pairs, length, rng), options) for _ in range(MARKOV_SEQUENCES)
    ]
    expected = expected_frequencies(graph.attributes["frequency"].to_numpy(), length)
    return Controls(
        [measure(each) for each in halves],
        [measure(each) for each in markov],
        {"sequence": _elements(like[0]), "Markov": _elements(markov[0])},
        second_modulus(shuffled(markov[0], seed=seed)),
        as_scores(pd.Series(expected, graph.labels)),
    )


def shuffled_moduli(graph: Graph, seed: int) -> list[float]:
    """|λ₂| of the talk's random matrix model, in `SHUFFLES` draws."""
    return [second_modulus(shuffled(graph, seed=seed + draw)) for draw in range(SHUFFLES)]


def _elements(graph: Graph) -> Distribution:
    """The elements without a fitted tail: a power law fits a Markov sequence's as readily."""
    return replace(element_distribution(graph), tail=None)


def _network(codes: np.ndarray, options: Mapping[str, Any]) -> Graph:
    from Bio.Seq import Seq

    letters = _LETTERS[np.minimum(codes, BREAK)].tobytes()
    return build(Seq(letters), progress=False, **options)


def _first_codes(files: Sequence[Any], skip_masked: bool) -> Iterator[np.ndarray]:
    """The input's first letters, with a break after each record and one for each run of N."""
    room = MOST_LETTERS
    for record in read_records(files, skip_masked=skip_masked, progress=False):
        codes = np.append(record.codes, np.uint8(BREAK))
        is_base = codes < BREAK
        codes = codes[is_base | np.roll(is_base, 1)][:room]
        yield codes
        room -= len(codes)
        if not room:
            return


def _halves(files: Sequence[Any], options: Mapping[str, Any]) -> list[Graph]:
    """Deal blocks of the sequence in turn into two halves, and build the network of each."""
    codes = np.concatenate(list(_first_codes(files, options["skip_masked"])))
    blocks = np.array_split(codes, 2 * max(len(codes) // (2 * _BLOCK), _FEWEST_BLOCKS // 2))
    ended = [np.append(block, np.uint8(BREAK)) for block in blocks]
    try:
        return [_network(np.concatenate(ended[start::2]), options) for start in (0, 1)]
    except InputError:  # A half holds no pair of words.
        return []


def against_markov(controls: Mapping[str, Controls], quantity: str) -> pd.DataFrame:
    """A row an input: a quantity in each half and in the Markov sequences, and the verdict.

    An input stands out if both halves lie above the limit that one more Markov sequence would
    pass with a chance of `LEVEL`, divided by the number of inputs (Student's prediction limit).
    """
    deviations = prediction_deviations(MARKOV_SEQUENCES, LEVEL / len(controls))
    rows = {}
    for name, each in controls.items():
        null = np.array([getattr(markov, quantity) for markov in each.markov])
        halves = [getattr(half, quantity) for half in each.halves] or [np.nan, np.nan]
        limit = null.mean() + deviations * null.std(ddof=1)
        rows[name] = {
            "first half": halves[0],
            "second half": halves[1],
            "Markov mean": null.mean(),
            "Markov limit": limit,
            "stands out": bool(np.min(halves) > limit and not np.isclose(np.min(halves), limit)),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("species")
