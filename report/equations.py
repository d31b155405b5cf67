"""Sets an equation as MathML, which browsers show without any script."""

from xml.etree import ElementTree

from ..core import InputError

# These attributes could make a part of the equation a link, or restyle the page.
_UNSAFE_ATTRIBUTES = ("href", "style", "src")


def mathml(latex: str) -> str:
    """The markup of a displayed equation. Text inside it stays text."""
    from latex2mathml.converter import convert

    try:
        markup = convert(latex, display="block")
        root = ElementTree.fromstring(markup)
    except Exception as error:  # The converter's errors have no common class.
        raise InputError(f"{latex!r} cannot be set as an equation") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        is_mathml = element.tag.startswith("m") and element.tag not in ("meta", "marquee")
        if not is_mathml:
            raise InputError(f"{latex!r} holds markup that is not mathematics")
        element.attrib = {
            name: value
            for name, value in element.attrib.items()
            if name not in _UNSAFE_ATTRIBUTES and not name.startswith("on")
        }
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)
