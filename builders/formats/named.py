"""The table of formats that have a grammar of their own, and how each is recognised."""

import re
from dataclasses import dataclass, replace
from importlib import import_module

import numpy as np
import webencodings

from ..dna.recognition import sequence_format
from ..io.files import File
from ..tables.links import LinkTable
from ..tables.options import TableOptions

_HEAD_BYTES = 2**16  # enough to pass the longest opening comments
_COMMENTS = r"\s*+(?:[#%].*\n\s*+)*+"
_XML_PROLOGUE = r"(?s)\s*+(?=<).*?"
_GML_HEADER = rf'(?:(?:Creator|Version)\b(?:\s*"[^"]*"|.*){_COMMENTS}|\w+[ \t]+"[^"]*"\s*+)*+'
_TITLE = r"(?:.*\n\s*+){0,20}?"  # lines of text that are not marked as comments


@dataclass(frozen=True)
class Format:
    """A format's module in this folder, and what marks a file as one of its kind.

    The module has `read(file, options) -> LinkTable`, and is imported only when it is needed.
    `opening` is a pattern for the start of the text, in any letter case. `suffix` is for a format
    whose content has no mark.
    """

    module: str
    opening: str | None = None
    suffix: str | None = None


FORMATS = {
    "matlab": Format("matlab", r"MATLAB \d\.\d MAT-file"),
    "mtx": Format("matrix_market", r"\s*+(?:[#%].*\n\s*+)*?%++ ?MatrixMarket\s+(matrix|vector)"),
    "pajek": Format("pajek", rf"{_COMMENTS}(\*(Vertices|Network)\b|{_TITLE}\*Vertices[ \t]+\d)"),
    "ucinet": Format("ucinet", _COMMENTS + r"DL[\s,:]+(N[RCM]?[ =]+\d|(FORMAT|LABELS|TITLE)\b)"),
    "sif": Format("sif", suffix=".sif"),
    "graphml": Format("graphml", _XML_PROLOGUE + r"<(\w+:)?graphml\b"),
    "gexf": Format("gexf", _XML_PROLOGUE + r"<(\w+:)?gexf\b"),
    "json": Format("node_link", r'\s*(\{\s*"|\[\s*\{\s*"(data|group|source|nodes|directed)")'),
    "gml": Format("gml", _COMMENTS + _GML_HEADER + r"graph\s*\["),
}


def named_format(file: File) -> str | None:
    """Name the file's format, or return None if it is in none of these. Content outranks suffix.

    The formats of sequences are named too. They hold no links, so are not for `read_format`.
    """
    if sequences := sequence_format(file.content):
        return sequences
    head = webencodings.decode(file.content[:_HEAD_BYTES], "utf-8")[0].replace("\r", "\n")
    for name, format in FORMATS.items():
        if format.opening and re.match(format.opening, head, re.IGNORECASE):
            return name
    for name, format in FORMATS.items():
        if format.suffix in file.suffixes:
            return name
    return None


def read_format(file: File, format: str, options: TableOptions) -> LinkTable:
    """Read a file in the format that `named_format` gave."""
    reader = import_module(f".{FORMATS[format].module}", __package__)
    links = reader.read(file, options)
    return links if options.weight else replace(links, weights=np.ones(len(links.weights)))
