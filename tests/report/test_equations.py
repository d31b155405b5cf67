from xml.etree import ElementTree

import pytest

from googlematrix.core import InputError
from googlematrix.report.equations import mathml


def test_a_fraction_is_set_with_its_symbols():
    root = ElementTree.fromstring(mathml(r"\frac{1-\alpha}{N} < 1"))
    above, below = root.find(".//{*}mfrac")
    assert ("".join(above.itertext()), "".join(below.itertext())) == ("1−α", "N")
    assert root.get("display") == "block"
    assert "".join(root.itertext()).endswith("<1")


@pytest.mark.parametrize("text", ["a<b", "R&D", "<mi>x</mi>", "<b>bold</b>", "<!--a-->", "&lt;"])
def test_text_stays_text(text):
    [element] = ElementTree.fromstring(mathml(rf"\text{{{text}}}")).findall(".//{*}mtext")
    assert (element.text, len(element)) == (text, 0)


def test_an_equation_holds_no_link():
    assert "href" not in mathml(r"\href{other.html}{x}")


@pytest.mark.parametrize("latex", ["", "x^", r"\left( x", r"\alhpa x", "a & b"])
def test_what_cannot_be_set_is_refused(latex):
    with pytest.raises(InputError, match="cannot be set as an equation"):
        mathml(latex)
