"""Numbers and users' text, as they go into sentences."""

import re


def counted(count: object, noun: str) -> str:
    """`1 node`, `1,200 nodes`, `2 closed classes`."""
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def printable(text: object) -> str:
    """The text with control characters, which a terminal would obey, written out."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))


def plain_name(name: str) -> str:
    """A column's name without its case, blanks and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())
