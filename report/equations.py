"""Sets an equation as MathML, which browsers show without any script."""

import html
import re
from xml.etree import ElementTree

from ..core import InputError

# These attributes could make a part of the equation a link, or restyle the page.
_UNSAFE_ATTRIBUTES = ("href", "style", "src", "class", "id")
# The converter writes its symbols as references, even inside a tree.
_REFERENCE = re.compile(r"&#x[0-9A-Fa-f]+;")
# It passes on what it does not know as if that were the name of a variable.
_NOT_UNDERSTOOD = re.compile(r"\\[A-Za-z]+|&")


def mathml(latex: str) -> str:
    """The markup of a displayed equation. Text inside it stays text."""
    from latex2mathml.converter import convert_to_element

    try:
        # Only the converter's tree tells markup from text: its string escapes nothing.
        root = convert_to_element(latex, display="block")
    except Exception as error:  # The converter's errors have no common class.
        raise InputError(f"{latex!r} cannot be set as an equation") from error
    for element in root.iter():
        element.text = _REFERENCE.sub(lambda found: html.unescape(found[0]), element.text or "")
        if element.tag == "mi" and _NOT_UNDERSTOOD.fullmatch(element.text):
            raise InputError(f"{latex!r} cannot be set as an equation, because of {element.text}")
        for name in _UNSAFE_ATTRIBUTES:
            element.attrib.pop(name, None)
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)
