"""Weights as people write them: 0.5, 0,5, 1 200, 1,200.5, $50 or 12%."""

import re
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute

from ...core import InputError
from .links import SHEET_ERROR, UNCOMPUTED

compute: Any = pyarrow.compute

_UNITS = "$€£¥%"  # spreadsheets save cells as they show them
_NUMBER = re.compile(
    rf"([{_UNITS[:-1]}] ?)?[-+−]?(\d[\d.,' \xa0\u202f]*|[.,]\d+)([eE][-+]?\d+)?[{_UNITS}]?"
)
_GROUPING = re.compile(r"(?<=\d)[' \xa0\u202f](?=\d{3}(?!\d))")
# So many numbers with three digits after a comma, beside whole ones, cannot be fractions.
_CONVINCING_THOUSANDS = 30


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def read_number(cell: str, decimal: str) -> float | None:
    """The cell's value if `decimal` is the decimal mark, and the other mark groups thousands."""
    scale = 100 if cell.endswith("%") else 1
    cell = _GROUPING.sub("", cell.strip(_UNITS).strip()).replace("−", "-")
    thousands = "," if decimal == "." else "."
    if thousands in cell:
        if not re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}([{thousands}]\d{{3}})+([{decimal}]\d*)?", cell):
            return None
        cell = cell.replace(thousands, "")
    try:
        return None if "_" in cell else float(cell.replace(decimal, ".")) / scale
    except ValueError:
        return None


def decimal_mark(texts: Collection[str]) -> str | None:
    """The decimal mark that the numbers among these cells show, if they show one."""
    marked = [text for text in texts if ("," in text or "." in text) and is_number(text)]
    marks = [mark for mark in ".," if all(read_number(text, mark) is not None for text in marked)]
    if len(marks) == 1:
        return marks[0]
    whole_lengths = {len(text) for text in texts if text.isdecimal()}
    is_grouped = sum("," in text for text in marked) >= _CONVINCING_THOUSANDS
    return "." if marks and is_grouped and max(whole_lengths, default=0) == 3 else None


def _why_no_number(text: str) -> str:
    if text == UNCOMPUTED:
        return "a formula was never computed; open the workbook in a spreadsheet, and save it"
    if re.fullmatch(SHEET_ERROR, text):
        return f"the weight is the error value {text}"
    return f"the weight {text!r} is not a number" if text else "the weight is missing"


def parse_weights(
    cells: pa.ChunkedArray,
    error: Callable[[int, str], InputError],
    *,
    decimal: str | None,
    separator: str,
) -> np.ndarray:
    """Finite weights, none negative. `error(index, cause)` places a bad one."""
    try:
        # Semicolons suggest a locale in which 1.200 is twelve hundred.
        plain = decimal == "." or (decimal is None and separator != ";")
        weights = cells.cast(pa.float64()).to_numpy() if plain else None
    except pa.ArrowInvalid:
        weights = None
    if weights is None:
        weights = _parse_written(cells, error, decimal)
    if not (good := (weights >= 0) & (weights < np.inf)).all():
        index = int(good.argmin())
        raise error(index, f"the weight is {cells[index]}; weights must be finite and not negative")
    return weights


def _parse_written(
    cells: pa.ChunkedArray, error: Callable[[int, str], InputError], decimal: str | None
) -> np.ndarray:
    distinct = cells.unique()
    codes = compute.index_in(cells, distinct).to_numpy()
    texts = distinct.to_pylist()

    def fault(code: int, cause: str) -> InputError:
        return error(int((codes == code).argmax()), cause)

    currencies = [set(text) & set(_UNITS[:-1]) for text in texts]
    if len(used := set().union(*currencies)) > 1:
        last = max(next(n for n, own in enumerate(currencies) if mark in own) for mark in used)
        raise fault(last, f"the weights mix the currencies {' and '.join(sorted(used))}")
    decimal = decimal or decimal_mark(texts)
    readings = [[read_number(text, mark) for text in texts] for mark in decimal or ".,"]
    whole = [reading for reading in readings if None not in reading]
    if not whole:
        code = min(readings, key=lambda reading: reading.count(None)).index(None)
        raise fault(code, _why_no_number(texts[code]))
    for code, (one, other) in enumerate(zip(whole[0], whole[-1], strict=True)):
        if one != other and is_number(texts[code]):
            raise fault(
                code, f"{texts[code]!r} may mean {one:g} or {other:g}; set decimal to '.' or ','"
            )
    return np.array(whole[0], float)[codes]
