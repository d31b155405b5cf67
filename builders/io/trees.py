"""Reads a tree from a file."""

import codecs

from ...core import InputError
from ...core.trees.parsing import parse_newick
from ...core.trees.tree import Tree
from .files import read_file
from .opening import FilePath


def read_tree(path: FilePath) -> Tree:
    """Read one tree from a file in the Newick format.

    Parameters
    ----------
    path
        The file, compressed or not.

    Returns
    -------
    Tree
        The tree, as `parse_newick` gives it.

    Raises
    ------
    InputError
        If the file does not hold exactly one tree, or two leaves have one name.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("apes.newick").write_text("((human,chimp),gorilla);")
    >>> read_tree("apes.newick")
    <Tree: 3 leaves>
    """
    file = read_file(path)
    content = file.content
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return parse_newick(content.decode("utf-16" if is_wide else "utf-8-sig", "replace"))
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
