"""The phrases that open a file in UCINET's DL language, up to `DATA:`."""

import re
from dataclasses import dataclass

from ...core import InputError
from .numbered import declared_size

# A word ends at a blank, a comma or an equals sign, unless it is in quotes.
_WORD = re.compile(r""""([^"\n]*)"|'([^'\n]*)'(?![^\s,=])|([^\s,=]+)""")
_DATA = re.compile(r"(?i)\bdata[ \t]*:|\n[ \t]*data[ \t]*(?=\n)")
_AXIS = r"(?:\b(row|col|column|matrix|level)s?[ \t]+)?"
_EMBEDDED = re.compile(rf"(?i){_AXIS}\blab(?:els?)?[\s:=]+embed(?:ded)?\b:?")
_LABELS = re.compile(rf"(?i){_AXIS}\blab(?:els?)?[ \t]*(?::|(?<=s)(?=\n))")
_SETTING = re.compile(
    r"(?i)\b(?:(n[rcml]?)[ \t=,]+(\d+)\b|(format)\s*[=:\s]\s*(\w+)"
    r"|(diag)(?:onal)?\s*[=:\s]\s*(present|absent|yes|no)\b)"
)
_AXES = {"col": "column", "level": "matrix"}
_SHORT_LAYOUTS = {
    "fm": "fullmatrix",
    "full": "fullmatrix",
    "uh": "upperhalf",
    "lh": "lowerhalf",
    "bm": "blockmatrix",
    "el": "edgelist",
    "nl": "nodelist",
    "rl": "ranklist",
    "ea": "edgearray",
}


@dataclass(frozen=True)
class Header:
    """What a DL file declares. An axis is `row`, `column` or `matrix`."""

    height: int
    width: int
    levels: int
    layout: str  # such as `edgelist`, without its digit
    variant: str  # the layout's ending: `1`, `2`, `1b` or nothing
    sized_by_axis: bool  # by NR and NC, and not by N
    has_diagonal: bool
    labels: dict[str, list[str]]  # by axis
    embedded: set[str]  # the axes whose labels stand in the data
    unknown: list[str]


def split_words(text: str) -> list[str]:
    """Cut text into words, and take off their quotes."""
    return ["".join(groups) for groups in _WORD.findall(text)]


def read_header(file_name: str, text: str) -> tuple[Header, int]:
    """Give the header, and the position in the text at which the data begin."""
    data = _DATA.search(text)
    if not data:
        raise InputError(
            f"{file_name}: this UCINET DL file has no 'DATA:'; if it names a DATAFILE, put that"
            " file's content below a line 'DATA:'"
        )
    head = text[: data.start()]
    embedded = {axis for word in _EMBEDDED.findall(head) for axis in _axes(word)}
    settings = {}
    for groups in _SETTING.findall(head):
        name, value = filter(None, groups)
        settings[name.lower()] = value.lower()
    opening, *lists = _LABELS.split(_SETTING.sub(" ", _EMBEDDED.sub(" ", head)))
    unknown = split_words(re.sub(r"(?im)^[ \t]*[#%].*|\bdl\b:?", "", opening))
    if "embedded" in map(str.lower, unknown):
        embedded |= {"row", "column"}
        unknown = [word for word in unknown if word.lower() != "embedded"]

    sizes = _sizes(file_name, settings)
    labels = {
        axis: _labels(file_name, names, axis, sizes[axis])
        for word, names in zip(lists[::2], lists[1::2], strict=True)
        for axis in _axes(word)
        if names.strip()
    }
    format = settings.get("format", "fullmatrix")
    layout = re.sub(r"\d.*", "", format)
    header = Header(
        height=sizes["row"],
        width=sizes["column"],
        levels=sizes["matrix"],
        layout=_SHORT_LAYOUTS.get(layout, layout),
        variant=format.removeprefix(layout),
        sized_by_axis="nr" in settings or "nc" in settings,
        has_diagonal=settings.get("diag") not in ("absent", "no"),
        labels=labels,
        embedded=embedded,
        unknown=unknown,
    )
    return header, data.end()


def _axes(word: str | None) -> list[str]:
    return [_AXES.get(word.lower(), word.lower())] if word else ["row", "column"]


def _sizes(file_name: str, settings: dict[str, str]) -> dict[str, int]:
    declared = {
        "row": settings.get("nr", settings.get("n", "0")),
        "column": settings.get("nc", settings.get("n", "0")),
        "matrix": settings.get("nm", settings.get("nl", "1")),
    }
    sizes = {axis: declared_size(file_name, count) for axis, count in declared.items()}
    if not all(sizes.values()):
        raise InputError(f"{file_name}: a UCINET DL file must give N, or NR and NC, above zero")
    return sizes


def _labels(file_name: str, text: str, axis: str, size: int) -> list[str]:
    """Labels are words. Those with blanks and no quotes are told apart by lines or commas."""
    words = split_words(text)
    if len(words) <= size:
        return words
    for separator in ("\n", "[\n,]"):
        names = [name.strip(' \t,"') for name in re.split(separator, text) if name.strip()]
        if len(names) == size:
            return names
    raise InputError(f"{file_name}: it has {len(words):,} {axis} labels, but declares {size:,}")
