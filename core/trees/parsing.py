"""Reads a tree in the Newick format.

Biopython's reader takes text with no tree in it for a leaf, and its trees recurse, which fails on
deep ones.
"""

import re
from collections import Counter

import numpy as np

from ..errors import InputError
from .tree import Tree

_TOKEN = re.compile(r"'(?:[^']|'')*'|\[[^\]]*\]|[(),:;]|[^()\[\]',:;]+|.", re.DOTALL)
# The kinds of token that may follow each kind. An inner node's label is a support value or a name.
_MAY_FOLLOW = {
    "start": ("(",),
    "(": ("(", "leaf"),
    ",": ("(", "leaf"),
    ")": ("label", ":", ",", ")", ";"),
    "leaf": (":", ",", ")"),
    "label": (":", ",", ")", ";"),
    ":": ("length",),
    "length": (",", ")", ";"),
    ";": (),
}
_KIND_OF_TEXT_AFTER = {":": "length", ")": "label"}


def parse_newick(text: str) -> Tree:
    """Read one tree from text in the Newick format.

    Parameters
    ----------
    text
        The tree. Comments in square brackets, and the labels of inner nodes, are left out.

    Returns
    -------
    Tree
        The tree. A branch with no length gets 1.

    Raises
    ------
    InputError
        If the text is not one tree, or two leaves have one name.

    Examples
    --------
    >>> parse_newick("(('E. coli (K-12)':0.1,b:0.2),c);").leaves
    ('E. coli (K-12)', 'b', 'c')
    """
    names: list[str] = []
    # Nodes are numbered as they end, which puts each before its parent.
    is_leaf: list[bool] = []
    parents: list[int] = []
    lengths: list[float] = []
    open_nodes: list[list[int]] = []
    previous = "start"
    for match in _TOKEN.finditer(text):
        token = match[0].strip()
        if not token or (token.startswith("[") and token.endswith("]")):
            continue
        is_mark = len(token) == 1 and token in "(),:;'[]"
        kind = token if is_mark else _KIND_OF_TEXT_AFTER.get(previous, "leaf")
        problem = f"this is not one Newick tree: {token[:30]!r} at character {match.start() + 1}"
        if kind not in _MAY_FOLLOW[previous] or (kind in ",)" and not open_nodes):
            raise InputError(problem)
        if kind == "(":
            open_nodes.append([])
        elif kind == "length":
            try:
                lengths[-1] = float(token)
            except ValueError:
                raise InputError(problem) from None
        elif kind in ("leaf", ")"):
            node = len(parents)
            if kind == "leaf":
                names.append(token[1:-1].replace("''", "'") if token[0] == "'" else token)
            else:
                for child in open_nodes.pop():
                    parents[child] = node
            if open_nodes:
                open_nodes[-1].append(node)
            is_leaf.append(kind == "leaf")
            parents.append(-1)
            lengths.append(1.0)
        previous = kind
    if open_nodes or not names:
        raise InputError("the Newick tree is empty or cut short")
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(f"two leaves are named {name!r}")
    leaves_first = np.argsort(~np.array(is_leaf), kind="stable")
    renumbered = np.argsort(leaves_first)[np.array(parents)[leaves_first]]
    renumbered[-1] = -1
    return Tree(
        tuple(names), renumbered, np.array(lengths)[leaves_first], np.full(len(parents), np.nan)
    )
