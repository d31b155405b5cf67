"""Phrases that several sections of the DNA study share."""

from collections.abc import Iterable

import pandas as pd

from ...core.wording import counted
from .controls import LEVEL, MARKOV_SEQUENCES


def span(values: Iterable[float], form: str = ".3f") -> str:
    """The least and the greatest value, as in `0.120 to 0.340`."""
    known = pd.Series(list(values), dtype=float).dropna()
    if known.empty:
        return "not measured"
    low = format(known.min(), form)
    high = format(known.max(), form)
    return low if low == high else f"{low} to {high}"


def markov_answer(table: pd.DataFrame) -> str:
    """Say how many inputs stand out in a table of `against_markov`."""
    standing_out = table["stands out"].sum()
    if standing_out:
        return f"Yes, in {standing_out} of {counted(len(table), 'input')}."
    return "There is no evidence of it."


def markov_control(table: pd.DataFrame, symbol: str) -> str:
    """State the null model, the uncertainty and the rule behind a table of `against_markov`."""
    difference = (table["first half"] - table["second half"]).abs()
    text = (
        f"Markov sequences give {symbol} = {span(table['Markov mean'])}, in the mean of"
        f" {MARKOV_SEQUENCES} for each input."
    )
    if difference.notna().any():
        text += (
            f" An input's two halves differ by up to {difference.max():.3f}. Both halves must"
            f" exceed the limit that a Markov sequence passes with a chance of {LEVEL:.0%}, divided"
            " by the number of inputs."
        )
    if difference.isna().any():
        untested = counted(difference.isna().sum(), "input")
        text += f" For {untested} there is no test: it is a stream, or too short to halve."
    return text
