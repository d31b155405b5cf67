"""Draws how a stretch of DNA gives a link between two words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .style import COLOURS, axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The heights of the letters and of the two nodes under them. A letter is one unit wide.
_LETTERS_AT = 2.0
_NODES_AT = 0.0
_NODE_OFFSET = 0.22  # Each node is this share of the width from the middle.
_TYPE: dict[str, Any] = {"family": "monospace", "size": 14, "ha": "center", "va": "center"}


def plot_dna_link(letters: str, start: int, word_length: int, *, ax: Axes | None = None) -> Axes:
    """Draw a sequence, the two consecutive words from `start` on, and the arrow between them."""
    from matplotlib.patches import Rectangle

    ax = axes(ax)
    for place, letter in enumerate(letters):
        in_a_word = start <= place < start + 2 * word_length
        ax.text(place + 0.5, _LETTERS_AT, letter, color="black" if in_a_word else "0.55", **_TYPE)
    nodes = []
    for number, (symbol, side) in enumerate((("j", -1), ("i", 1))):
        left = start + number * word_length
        colour = COLOURS[number]
        middle = left + word_length / 2
        ax.add_patch(
            Rectangle((left, _LETTERS_AT - 0.35), word_length, 0.75, color=colour, alpha=0.25, lw=0)
        )
        ax.text(middle, _LETTERS_AT + 0.55, f"word ${symbol}$", ha="center", color=colour)
        across = start + word_length + side * _NODE_OFFSET * len(letters)
        ax.plot([middle, across], [_LETTERS_AT - 0.35, _NODES_AT], ":", color=colour)
        frame = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": colour}
        word = letters[left : left + word_length]
        nodes.append(ax.text(across, _NODES_AT, word, bbox=frame, **_TYPE))
    arrow = {"arrowstyle": "-|>", "color": "black", "shrinkA": 9, "shrinkB": 9}
    ax.annotate("", (0, 0.5), (1, 0.5), xycoords=nodes[1], textcoords=nodes[0], arrowprops=arrow)
    ax.text(start + word_length, _NODES_AT + 0.25, "$A_{ij} + 1$", ha="center")
    ax.set(xlim=(0, len(letters)), ylim=(_NODES_AT - 0.6, _LETTERS_AT + 1))
    ax.set_axis_off()
    return ax
