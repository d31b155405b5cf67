"""Phrases that the sections of several studies share."""

from collections.abc import Iterable


def series(items: Iterable[object], last_word: str = "and") -> str:
    """The items as a sentence lists them, such as `a, b and c`. There must be at least one."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {last_word} {last}" if others else last
