"""Numbers and users' text, as they go into sentences."""

import re


def counted(count: object, noun: str) -> str:
    """The count with its noun, as in `1 node`, `1,200 nodes` or `2 closed classes`."""
    if count == 1:
        return f"{count:,} {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def printable(text: object) -> str:
    """The text with control characters, which a terminal would obey, written out."""
    return "".join(
        character if character.isprintable() else repr(character).strip("'")
        for character in str(text)
    )


def plain_name(name: str) -> str:
    """A column's name without its case, blanks and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())
