"""Runs an XML file through the standard library's streaming parser, with entities refused."""

import codecs
from collections.abc import Callable
from xml.parsers import expat

from ...core import InputError
from ..io.files import File
from ..tables.delimited import decode

Tag = dict[str, str]  # the XML attributes of an element

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_NUMBER_TYPES = {"int", "integer", "long", "short", "byte", "float", "double"}


def parse_xml(
    file: File,
    encoding: str,
    start: Callable[[str, Tag], None],
    end: Callable[[str], None],
    text: Callable[[str], None],
) -> None:
    """Call `start` and `end` for each element, and `text` for what stands between the tags.

    An InputError that they raise is given the file's name and the line.
    """
    # The file's own declaration gives its encoding, unless the user or a byte-order mark does.
    is_overruled = encoding != "utf-8" or file.content.startswith(_BYTE_ORDER_MARKS)
    document = decode(file, encoding) if is_overruled else file.content
    parser = expat.ParserCreate(intern=None)  # looking each name up costs more than it saves
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = _refuse_entities
    parser.SkippedEntityHandler = _refuse_entities
    try:
        parser.Parse(document.lstrip(), True)
    except InputError as error:
        cause = str(error)
    except KeyError as error:
        cause = f"an element lacks its attribute {error}"
    except (expat.ExpatError, ValueError, LookupError) as error:
        cause = f"this XML is damaged, or its encoding must be set ({error})"
    else:
        return
    raise InputError(f"{file.name}, line {parser.CurrentLineNumber}: {cause}")


def _refuse_entities(*_: object) -> None:
    raise InputError("XML with entities of its own is not read")


def local_name(element: str) -> str:
    """An element's name without the prefix of its namespace."""
    return element.rpartition(":")[2]


def declared_type(name: str) -> type:
    """The Python type for an attribute's type in GraphML or GEXF."""
    if name.lower() in _NUMBER_TYPES:
        return float
    return bool if name.lower() == "boolean" else str
