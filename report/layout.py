"""Puts a report's blocks in the order in which they are read."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

Block = dict[str, Any]

_DEFINITIONS = ("terms", "equation")


@dataclass
class Layout:
    """What stands before the first section, the sections, and what differs from the paper."""

    opening: list[Block] = field(default_factory=list)
    sections: list[Block] = field(default_factory=list)
    differences: dict[str, str] = field(default_factory=dict)


def laid_out(blocks: list[Block]) -> Layout:
    """Number the figures and the tables, and give each section the blocks that follow it."""
    layout = Layout()
    counts: Counter[str] = Counter()
    current = layout.opening
    for block in blocks:
        kind = block["kind"]
        counts[kind] += 1
        if kind == "differences":
            layout.differences |= block["reasons"]
        elif kind == "section":
            current = []
            layout.sections.append(block | {"blocks": current})
        else:
            current.append(block | {"number": counts[kind]})
    for section in layout.sections:
        section["answer_at"] = _place_of_answer(section["blocks"])
    return layout


def _place_of_answer(blocks: list[Block]) -> int:
    """The answer follows the first definitions and their figure. Notes may rest on it."""
    for place, block in enumerate(blocks):
        if block["kind"] == "figure":
            return place + 1
        if block["kind"] not in _DEFINITIONS:
            return place
    return len(blocks)
